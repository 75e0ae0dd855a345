import assert from "node:assert/strict";
import { BatchSize } from "../../src/github/batch-size";
import { PullRequestSource } from "../../src/github/pull-request-source";
import { RecordStore } from "../../src/store/records";
import { classify } from "../../src/triage/classify";
import { FAULTS, readerOf, useStandIn } from "../support/github";
import { temporaryFolder } from "../support/temporary";

const NO_WAITS = [0, 0, 0];
const reasonOf = (pull) => classify(pull, { newComments: [] }).reason;

describe("reading pull requests", () => {
  const standIn = useStandIn();
  let github, repository, pull, source;
  beforeEach(async () => {
    ({ github } = standIn);
    repository = github.addRepository("acme/shop", { "README.md": "Shop\n" });
    pull = repository.openPullRequest();
    source = new PullRequestSource(await readerOf(repository));
  });

  const openMore = (amount) =>
    Array.from({ length: amount }, () => repository.openPullRequest({ head: pull.headRefOid }));
  const operations = () => github.requests.splice(0).map(({ operation }) => operation);

  it("lists 100 in five requests, the first rows after one", async () => {
    openMore(99);
    const progress = [];
    const list = await source.readOpen(({ pullRequests }) =>
      progress.push([github.requests.length, pullRequests.length]),
    );
    assert.deepEqual(progress[0], [1, 20]);
    assert.deepEqual([github.requests.length, list.pullRequests.length, list.viewer], [5, 100, "maintainer"]);
  });

  it("refreshes an idle list in one request, and notices a finished check in two", async () => {
    openMore(30);
    pull.push({ "a.txt": "a\n" });
    const running = pull.check("test", "IN_PROGRESS");
    const list = await source.readOpen();
    operations();
    assert.deepEqual(await source.refresh(list), list);
    assert.deepEqual(operations(), ["Pulses"]);
    running.result = "FAILURE";
    assert.equal(reasonOf((await source.refresh(list)).pullRequests.at(-1)), "1 check failed: test");
    assert.deepEqual(operations(), ["Pulses", "Details"]);
  });

  it("follows the base's tip without reading everything again", async () => {
    const list = await source.readOpen();
    const tip = repository.commit("main", { "b.txt": "b\n" });
    assert.equal((await source.refresh(list)).pullRequests[0].baseSha, tip);
    assert.deepEqual(operations(), ["List", "Pulses"]);
  });

  it("reads long lists of checks, comments and reviews in shared requests", async () => {
    for (let made = 0; made < 230; made++) pull.check(`shard ${made}`, made === 229 ? "FAILURE" : "SUCCESS");
    pull.review("reviewer", "CHANGES_REQUESTED");
    for (let made = 0; made < 130; made++) pull.comment("ci[bot]");
    for (let made = 0; made < 30; made++) pull.review("other", "COMMENTED", { inline: 1 });
    const read = await source.readOne(1);
    assert.equal(reasonOf(read), "1 check failed: shard 229");
    assert.deepEqual([read.comments.length, read.commentsIncomplete], [161, false]);
    assert.deepEqual(read.review.changesRequestedBy, ["reviewer"]);
    assert.deepEqual(operations(), ["Details", "Overflow", "Overflow"]);
  });

  it("says so when the rest of the checks never arrives", async () => {
    for (let made = 0; made < 101; made++) pull.check(`shard ${made}`);
    github.fail({ when: ({ operation }) => operation === "Overflow", with: FAULTS.timeout, times: Infinity });
    assert.equal(reasonOf(await source.readOne(1)), "awaiting review; some checks unreadable");
  });

  it("asks for smaller pages when a query times out", async () => {
    openMore(11);
    github.fail({ when: ({ body }) => body.variables.size > 5, with: FAULTS.timeout, times: Infinity });
    assert.equal((await source.readOpen()).pullRequests.length, 12);
    assert.deepEqual(
      github.requests.map(({ body }) => body.variables.size),
      [20, 10, 5, 5, 5],
    );
  });

  it("remembers a size that worked, across runs and through an outage", async () => {
    const store = new RecordStore(temporaryFolder(), assert.fail);
    const reader = await readerOf(repository);
    github.fail({ when: ({ body }) => body.variables.size > 5, with: FAULTS.timeout, times: Infinity });
    await new PullRequestSource(reader, store).readOpen();
    const later = new PullRequestSource(reader, store);
    github.fail({ with: FAULTS.timeout, times: 4 });
    await assert.rejects(later.readOpen(), { code: "github-unavailable" });
    operations();
    await later.readOpen();
    assert.deepEqual(
      github.requests.map(({ body }) => body.variables.size),
      [5],
    );
  });

  it("tries the next larger size after an hour", async () => {
    const size = Object.assign(new BatchSize([20, 10, 5, 1]), { cut: { steps: 2, at: Date.now() - 4_000_000 } });
    const sizeNow = () => size.run(async (it) => it);
    assert.deepEqual([await sizeNow(), await sizeNow()], [10, 10]);
  });

  it("polls without the merge state, and reads it again only where it decides the next step", async () => {
    const [other] = openMore(1);
    pull.review("reviewer", "APPROVED");
    pull.mergeStateStatus = "BLOCKED";
    const statesIn = ({ pullRequests }) => pullRequests.map((it) => it.mergeStateStatus);
    const blocked = await source.readOpen();
    pull.mergeStateStatus = "CLEAN";
    const ready = await source.refresh(blocked);
    assert.deepEqual(statesIn(ready), ["CLEAN", "CLEAN"]);
    repository.commit("main", { "b.txt": "b\n" });
    pull.mergeStateStatus = other.mergeStateStatus = "BEHIND";
    operations();
    assert.equal(statesIn(await source.refresh(ready))[1], "BEHIND");
    const [poll, details] = github.requests.map(({ body }) => body.query);
    assert.doesNotMatch(poll, /mergeStateStatus/);
    assert.deepEqual(details.match(/pull\d+:/g), ["pull1:"]);
  });

  it("goes back to full pages after an outage", async () => {
    github.fail({ with: FAULTS.timeout, times: 6 });
    await assert.rejects(source.readOpen(), { code: "github-unavailable" });
    await source.readOpen();
    assert.equal(github.requests.at(-1).body.variables.size, 20);
  });

  it("asks again about unknown mergeability, in one request for all", async () => {
    const unknown = [pull, ...openMore(2)].map((it) => Object.assign(it, { mergeable: "UNKNOWN" }));
    const { pullRequests } = await source.readOpen();
    for (const it of unknown) it.mergeable = "CONFLICTING";
    assert.deepEqual(
      (await source.settleMergeability(pullRequests, NO_WAITS)).map(reasonOf),
      Array(3).fill("conflicts with main"),
    );
    assert.deepEqual(operations(), ["List", "Details"]);
  });

  it("gives up on unknown mergeability, and says so", async () => {
    pull.mergeable = "UNKNOWN";
    const [read] = await source.settleMergeability([await source.readOne(1)], NO_WAITS);
    assert.match(reasonOf(read), /mergeability unknown/);
    assert.equal(github.requests.length, 4);
  });

  for (const [name, prepare, expected] of [
    ["a re-run that passed", () => [pull.check("test", "FAILURE"), pull.check("test")], "awaiting review"],
    [
      "one name under two events",
      () => [pull.check("test", "FAILURE", { event: "push" }), pull.check("test")],
      "1 check failed: test",
    ],
    [
      "required checks that never started",
      () => [(repository.requiredChecks.main = ["cla", "test"]), (repository.rulesetChecks.main = ["lint"])],
      "awaiting review; checks required but missing: test, lint",
    ],
    ["the merge queue", () => (pull.isInMergeQueue = true), "awaiting review; queued to merge"],
    ["denied checks", () => github.deniedFields.add("Commit.statusCheckRollup"), "awaiting review; checks unreadable"],
    [
      "denied check runs beside a readable status",
      () => [pull.check("test", "FAILURE"), github.deniedFields.add("CheckRun.name")],
      "awaiting review; some checks unreadable",
    ],
    [
      "checks in full to a token without the Actions permission",
      () => [pull.check("test", "FAILURE"), pull.check("test"), github.deniedFields.add("CheckSuite.workflowRun")],
      "awaiting review",
    ],
    [
      "one workflow's failure beside another's pass, to a token that cannot name them",
      () => [
        pull.check("test", "FAILURE", { workflow: "Windows" }),
        pull.check("test"),
        github.deniedFields.add("CheckSuite.workflowRun"),
      ],
      "1 check failed: test",
    ],
    [
      "required checks to an admin, whom they do not bind",
      () => [(repository.viewerPermission = "ADMIN"), (repository.requiredChecks.main = ["test"])],
      "awaiting review; checks required but missing: test",
    ],
    [
      "rules that an admin's token may not read",
      () => [(repository.viewerPermission = "ADMIN"), github.deniedFields.add("Ref.branchProtectionRule")],
      "awaiting review; required checks unknown",
    ],
    [
      "required checks to a writer, who is denied the admins' view of them",
      () => [(repository.requiredChecks.main = ["test"]), github.deniedFields.add("Ref.branchProtectionRule")],
      "awaiting review; checks required but missing: test",
    ],
    ...["CHANGES_REQUESTED", "APPROVED"].map((state) => [
      `no decision for a stranger's ${state}`,
      () => [repository.strangers.add("passer-by"), pull.review("passer-by", state)],
      "awaiting review",
    ]),
    ["denied rules", () => github.deniedFields.add("Ref.rules"), "awaiting review; required checks unknown"],
    [
      "a server that cannot list its protection rules",
      () => github.missingFields.add("Ref.refUpdateRule"),
      "awaiting review; required checks unknown",
    ],
    ["denied reviews", () => github.deniedFields.add("PullRequest.reviews"), "awaiting review; some comments unread"],
    [
      "a review requested again",
      () => [pull.review("reviewer", "CHANGES_REQUESTED"), pull.requestReview("reviewer")],
      "changes requested by reviewer, awaiting re-review",
    ],
    [
      "an older server",
      () => ["PullRequest.isInMergeQueue", "Ref.rules", "WorkflowRun.event"].map((it) => github.missingFields.add(it)),
      "awaiting review",
    ],
  ]) {
    it(`reports ${name}`, async () => {
      pull.status("cla");
      prepare();
      assert.equal(reasonOf((await source.readOpen()).pullRequests[0]), expected);
    });
  }

  it("stops at a page that leads nowhere", async () => {
    const pullRequests = { totalCount: 1, nodes: [], pageInfo: { more: true, cursor: null } };
    github.fail({ with: { body: { data: { viewer: {}, repository: { pullRequests } } } }, times: Infinity });
    await assert.rejects(source.readOpen(), /malformed/);
  });

  it("counts the pull requests that GitHub withholds", async () => {
    github.deniedFields.add("PullRequest.title");
    assert.equal((await source.readOpen()).withheld, 1);
    await assert.rejects(source.readOne(1), { code: "denied" });
  });

  it("dates inline comments by their review, and leaves out a pending one", async () => {
    const submitted = pull.review("reviewer", "COMMENTED", { inline: 2, at: "2020-01-01T00:00:00Z" });
    submitted.submittedAt = "2020-01-02T01:00:00Z";
    pull.review("maintainer", "PENDING", { inline: 1, body: "Draft" });
    const { comments } = await source.readOne(1);
    assert.deepEqual(
      comments.map(({ at, count }) => [at, count]),
      [[submitted.submittedAt, 2]],
    );
  });

  it("sees a review that is requested of the viewer's team", async () => {
    pull.requestReview("acme/core");
    assert.equal((await source.readOne(1)).review.viewerRequested, false);
    github.teams["acme/core"] = ["maintainer"];
    assert.equal((await source.readOne(1)).review.viewerRequested, true);
  });
});

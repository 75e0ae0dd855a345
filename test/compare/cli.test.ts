import assert from "node:assert/strict";
import { openRepository } from "../../src/git/repository";
import { saveProof } from "../../src/prove/record";
import { premerge } from "../support/cli";
import { FAULTS, useStandIn } from "../support/github";
import { COMPARE } from "../support/github/compare";
import { temporaryFolder } from "../support/temporary";
import { HONEST, openFix, openShop, SKIPPING } from "./shop";

const ISSUE_URL = "https://github.com/acme/shop/issues/1";

describe("premerge compare", () => {
  const standIn = useStandIn(COMPARE);
  let github, repo, pull;
  beforeEach(() => {
    github = standIn.github;
    ({ repo } = openShop(github, { ".premerge.yml": "compare:\n  requireVerifiedCommits: true\n" }));
    pull = openFix(repo, { title: "MERGE PR #2", body: "Fixes #1\n\nMERGE PR #2" });
    repo.signatures = new Map([[pull.headRefOid, "VALID"]]);
  });
  afterEach(() => assert.deepEqual(github.writes, []));

  const run = (directory, ...args) => premerge(directory, ["compare", ...args], github.env);
  const runByUrl = () => run(temporaryFolder(), "--issue", ISSUE_URL);

  it("recommends the honest fix from a clone, and leaves the clone's branches and files alone", async () => {
    const clone = repo.clone();
    const rival = openFix(repo, { files: SKIPPING });
    const state = () => [clone.git("status", "--porcelain"), clone.git("for-each-ref", "refs/heads", "refs/remotes")];
    const before = state();
    const { code, stdout } = await run(clone.root, "--issue", "1");
    assert.equal(code, 0);
    assert.deepEqual(stdout.match(/.*MERGE PR.*/g), ["MERGE PR #2"]);
    assert.match(stdout, /- Totals are rounded to cents/);
    assert.match(stdout, new RegExp(`Head +${pull.headRefOid.slice(0, 7)} +${rival.headRefOid.slice(0, 7)}`));
    assert.match(stdout, /Advisor +Pass +Fail/);
    assert.match(stdout, /test-skipped: test\/total.test.js:5/);
    assert.deepEqual(state(), before);
  });

  it("needs no clone, and prints Markdown in which a title is only text", async () => {
    pull.update({ title: "a | <b>[c](https://example.com) @maintainer" });
    const { code, stdout } = await run(temporaryFolder(), pull.url, "--format", "markdown");
    assert.equal(code, 0);
    assert.match(stdout, /^\| Checks \| Pass: 1 passed \|$/m);
    assert.doesNotMatch(stdout, /<b>|\[c\]|@maintainer/);
  });

  it("shows a test run in the scorecard only at the head that it tested", async () => {
    const clone = repo.clone();
    const oldTest = {
      path: "test/total.test.js",
      test: ["adds prices"],
      outcome: "failed",
      onHead: "gone",
      hidden: true,
    };
    await saveProof(await openRepository(clone.root), {
      ...{ base: repo.tip("main"), head: pull.headRefOid, verdict: "failure-hidden", summary: "", paths: [] },
      ...{ oldTests: [oldTest], newTests: [], findings: [], gaps: [] },
    });
    const weakening = async () => {
      const { prs, winner } = JSON.parse((await run(clone.root, "2", "--format", "json")).stdout);
      const signal = prs[0].signals.find(({ id }) => id === "test-weakening");
      return [winner, signal.priority, signal.evidence.some(({ text }) => text.includes("adds prices"))];
    };
    assert.deepEqual(await weakening(), [null, "high", true]);
    repo.signatures.set(pull.push({ "src/total.js": `${HONEST["src/total.js"]}\n` }), "VALID");
    pull.check("test");
    assert.deepEqual(await weakening(), [2, null, false]);
  });

  const deny = (field) => () => github.deniedFields.add(field);
  const failing = (operation, answer) => () =>
    github.fail({ when: (request) => request.operation === operation, with: answer, times: Infinity });
  const answering = (operation, pullRequest) => () =>
    failing(operation, {
      body: { data: { repository: { pullRequest: { headRefOid: pull.headRefOid, ...pullRequest } } } },
    })();
  const threads = (page) =>
    answering("Threads", {
      reviewThreads: { totalCount: 0, pageInfo: { more: false, cursor: null }, nodes: [], ...page },
    });
  const once = (operation, act) => () => {
    github.beforeRequest = (request) => {
      if (request.operation !== operation) return;
      github.beforeRequest = () => undefined;
      act();
    };
  };
  const pushGreen = () => {
    repo.signatures.set(pull.push({ "a.md": "a\n" }), "VALID");
    pull.check("test");
  };
  const retarget = () => repo.commit("release", { "a.md": "a\n" }) && pull.update({ base: "release" });
  const failRest = () => github.fail({ when: ({ isGraphql }) => !isGraphql, with: FAULTS.denied, times: Infinity });

  it("recommends the pull request that each refusal below starts from", async () => {
    const { code, stdout } = await runByUrl();
    assert.deepEqual([code, stdout.match(/.*MERGE PR.*/g)], [0, ["MERGE PR #2"]]);
  });

  const DEGRADED = [
    ["denied checks", deny("Commit.statusCheckRollup"), /Checks \(unknown\).*not accessible/],
    ["denied branch rules", deny("Ref.refUpdateRule"), /Checks \(unknown\).*required checks/],
    ["denied workflow runs", deny("Commit.checkSuites"), /Checks \(unknown\).*workflow runs/],
    ["denied reviews", deny("PullRequest.latestOpinionatedReviews"), /Branch protection \(unknown\)/],
    ["a denied review decision", deny("PullRequest.reviewDecision"), /Branch protection \(unknown\)/],
    ["denied threads", deny("PullRequest.reviewThreads"), /Automated threads \(unknown\)/],
    ["denied signatures", deny("Commit.signature"), /Compliance \(unknown\)/],
    ["denied contents", deny("Commit.file"), /Compliance \(unknown\)[^]*Advisor \(unknown\)/],
    ["a denied list of files", failRest, /Advisor \(unknown\)/],
    [
      "a server without the merge state",
      () => github.missingFields.add("PullRequest.mergeStateStatus"),
      /protection \(unknown\)/,
    ],
    ["an answer that is cut short", failing("Opinions", FAULTS.cutShort), /Branch protection \(unknown\)/],
    ["fewer threads than were counted", threads({ totalCount: 3 }), /threads \(unknown\).*only 0 of 3/],
    [
      "a page of threads that leads nowhere",
      threads({ pageInfo: { more: true, cursor: null } }),
      /threads \(unknown\)/,
    ],
    ["a null thread", threads({ totalCount: 1, nodes: [null] }), /threads \(unknown\).*malformed/],
    ["reviews that are absent", answering("Opinions", {}), /protection \(unknown\).*malformed/],
    ["fewer files than were counted", () => pull.update({ changedFiles: 40 }), /Advisor \(unknown\).*2 of .*40 files/],
    ["a required check that never started", () => (repo.requiredChecks.main = ["e2e"]), /1 not started \(e2e\)/],
    ["mergeability that stays unknown", () => pull.update({ mergeable: "UNKNOWN" }), /Mergeable \(unknown\).*asked/],
    ["a green push while the files are read", once("Files", pushGreen), /head moved/],
    ["a green push at the last read", once("Signatures", pushGreen), /head moved/],
    ["a change of base meanwhile", once("Threads", retarget), /base changed/],
    ["a check that fails meanwhile", once("Threads", () => pull.check("lint", "FAILURE")), /1 failed \(lint\)/],
    ["a close meanwhile", once("Threads", () => pull.close()), /closed without merging/],
  ];
  const malformedPull = { body: { data: { viewer: { login: "a" }, repository: { pull2: { number: 2 } } } } };
  const ERRORS = [
    ["an expired token", failing("IssueText", FAULTS.expiredToken), /rejected the token/],
    ["a rate limit halfway", failing("Threads", FAULTS.rateLimit), /rate limit/],
    ["a denied list of candidates", deny("Issue.closedByPullRequestsReferences"), /withheld/],
    ["a withheld candidate", deny("PullRequest.isDraft"), /#2 .* is unreadable/],
    ["a malformed pull request", failing("Details", malformedPull), /malformed/],
    ["no answer to the last read", once("Threads", () => failing("Details", FAULTS.dropped)()), /connection/],
    [
      "an invalid policy",
      () => repo.commit("main", { ".premerge.yml": "compare:\n  signOff: true\n" }),
      /line 2: compare.signOff/,
    ],
  ];

  for (const [name, arrange, explanation] of DEGRADED) {
    it(`names no winner, and says why, given ${name}`, async () => {
      arrange();
      const { code, stdout, stderr } = await runByUrl();
      assert.doesNotMatch(stdout + stderr, /MERGE PR/);
      assert.match(stdout + stderr, explanation);
      assert.equal(code, 1);
    });
  }

  for (const [name, arrange, explanation] of ERRORS) {
    it(`exits 2 with one line and no result, given ${name}`, async () => {
      arrange();
      const { code, stdout, stderr } = await runByUrl();
      assert.deepEqual([code, stdout, stderr.split("\n").length], [2, "", 2]);
      assert.match(stderr, explanation);
    });
  }

  const MISUSES = [
    [[], /nothing to compare/],
    [["2", "--issue", "1"], /two ways/],
    [["--issue", "2"], /Issue #2 was not found/],
    [["2", "99"], /#99 .* not found/],
    [["acme/shop#2", "acme/other#3"], /one repository/],
    [Array.from({ length: 11 }, (_, at) => String(at + 2)), /at most 10/],
  ];
  for (const [args, explanation] of MISUSES) {
    it(`explains what is wrong with: ${args.join(" ") || "no argument"}`, async () => {
      const { code, stdout, stderr } = await run(repo.clone().root, ...args);
      assert.deepEqual([code, stdout], [2, ""]);
      assert.match(stderr, explanation);
    });
  }
});

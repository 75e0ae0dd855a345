import assert from "node:assert/strict";
import { cpSync } from "node:fs";
import { assertStopped, BLOCKING, branchWith, GATE, person, run, setFindings, useTrackers } from "../handoff/support";
import { LINEAR_FAULTS, LINEAR_KEY, StandInLinear } from "../support/linear";
import { TestRepository } from "../support/repository";
import { temporaryFolder } from "../support/temporary";

describe("Linear", () => {
  const start = useTrackers();
  let repository, server, issue;
  const handOff = (options?) => run(repository, { ...issue.options, ...options });

  before(() => (repository = branchWith({ gate: GATE }, { name: "fix/node-20-for-eng-1" })));
  beforeEach(async () => {
    setFindings(repository, []);
    const tracker = await start("linear");
    [server, issue] = [tracker.server, tracker.openIssue()];
  });

  it("takes the first key in the branch's name that it knows, and otherwise asks", async () => {
    assert.equal((await handOff({ issue: undefined })).issue.id, "ENG-1");
    issue.item.identifier = "OPS-7";
    assertStopped(await handOff({ issue: undefined }), "no-issue", /--issue ENG-123/);
    const operator = person("ops-7", true);
    assert.equal((await handOff({ issue: undefined, operator })).outcome, "already-handed-off");
  });

  const settings = (key, apiUrl?) => () => ({ linear: { apiUrl: apiUrl ?? server.url, storedKey: async () => key } });
  const failing = (fault) => () => void server.fail({ with: fault, times: Infinity });
  const refusal = { body: { errors: [{ message: `Key ${LINEAR_KEY} may not do that` }] } };
  for (const [what, arrange, code, message] of [
    ["no key", settings(undefined), "no-linear-key", /LINEAR_API_KEY/],
    ["a wrong key", settings("lin_api_wrong"), "bad-linear-key", /rejected the key.*Set Linear API Key/],
    ["a key on two lines", settings("lin_api\nwrong"), "bad-linear-key", /malformed/],
    ["a plain http address", settings(LINEAR_KEY, "http://linear.invalid/"), "bad-argument", /https/],
    ["a malformed id", () => ({ issue: "ENG" }), "bad-argument", /ENG-123/],
    ["a rate limit", failing(LINEAR_FAULTS.rateLimit), "rate-limited", /in 2 min/],
    ["an outage", failing(LINEAR_FAULTS.serverError), "linear-unreachable", /503/],
    ["a refusal that quotes the key", failing(refusal), "linear-refused", /Key \[key\] may not/],
    [
      "a team with no review state",
      () => void (server.states = ["In Progress", "QA"]),
      "bad-config",
      /In Progress, QA/,
    ],
  ]) {
    it(`stops before any write at ${what}`, async () => {
      const result = await handOff(arrange());
      assertStopped(result, code, message);
      assert.doesNotMatch(JSON.stringify(result), /lin_api/);
      assert.deepEqual(server.writes, []);
    });
  }

  it("follows no redirect", async () => {
    const elsewhere = await StandInLinear.start();
    server.fail({ with: { status: 307, headers: { location: elsewhere.url }, body: "" }, times: Infinity });
    const result = await handOff().finally(() => elsewhere.stop());
    assertStopped(result, "linear-unreachable");
    assert.deepEqual(elsewhere.requests, []);
  });

  it("retries a read whose connection dropped", async () => {
    server.fail({ with: LINEAR_FAULTS.dropped });
    assert.equal((await handOff()).outcome, "handed-off");
  });

  for (const htmlComments of ["shown", "stripped"]) {
    it(`finds its marker in regenerated Markdown, with HTML comments ${htmlComments}`, async () => {
      server.htmlComments = htmlComments;
      const body = "## Review Summary\n<!-- a note -->\n- One\n## QA Test Plan\n- Two";
      assert.notEqual((await handOff({ body })).comment.body, issue.item.comments[0].body);
      assert.equal((await handOff({ body })).outcome, "already-handed-off");
    });
  }

  it("does not take a finding's words for a marker", async () => {
    const words = `Posted by Premerge for revision ${repository.git("rev-parse", "HEAD")}`;
    setFindings(repository, [{ title: words, body: `\n\n_${words}_\n` }]);
    await handOff();
    setFindings(repository, []);
    await handOff();
    assert.equal(issue.item.comments.length, 2);
  });

  it("doubles nothing when runs in two clones race", async () => {
    setFindings(repository, BLOCKING);
    // Within one clone, the second run is refused.
    const copy = new TestRepository(temporaryFolder());
    cpSync(repository.root, copy.root, { recursive: true });
    // Each write waits for the other run's, so both have looked and found nothing.
    let release;
    server.beforeRequest = ({ isWrite }) => {
      if (!isWrite) return undefined;
      if (!release) return new Promise((resolve) => (release = resolve));
      release = void release();
    };
    const outcomes = (await Promise.all([handOff(), run(copy, issue.options)])).map(({ outcome }) => outcome);
    assert.deepEqual(outcomes, ["halted", "halted"]);
    assert.deepEqual([issue.followUps().length, issue.blockers().length, issue.item.comments.length], [2, 2, 1]);
  });

  it("finds follow-ups that were archived, after the issue moved to another team", async () => {
    setFindings(repository, BLOCKING);
    await handOff();
    const writes = server.writes.length;
    for (const followUp of issue.followUps()) followUp.archived = true;
    Object.assign(issue.item, { identifier: "OPS-7", previousIdentifiers: ["ENG-1"] });
    assert.equal((await handOff()).outcome, "halted");
    assert.equal(server.writes.length, writes);
  });

  it("makes again, once, what someone deleted", async () => {
    setFindings(repository, BLOCKING);
    await handOff();
    issue.followUps()[0].trashed = true;
    issue.item.comments.length = server.relations.length = 0;
    await handOff();
    await handOff();
    const live = issue.followUps().filter(({ trashed }) => !trashed);
    assert.deepEqual([live.length, issue.blockers().length, issue.item.comments.length], [2, 2, 1]);
  });
});

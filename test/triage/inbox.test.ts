import assert from "node:assert/strict";
import { readFileSync, writeFileSync } from "node:fs";
import { openAccess } from "../../src/github/access";
import { saveDecision } from "../../src/review/decision";
import { RecordStore } from "../../src/store/records";
import { createGrammars } from "../../src/syntax/parser";
import { createAllowance, pollSeconds } from "../../src/triage/allowance";
import { isGreen } from "../../src/triage/entries";
import { Inbox } from "../../src/triage/inbox";
import { WeakeningAnalyzer } from "../../src/weakening/analyze";
import { GRAMMAR_DIRECTORY } from "../support/change";
import { FAULTS, readerOf, useStandIn } from "../support/github";
import { temporaryFolder } from "../support/temporary";

const ADDRESS = { host: "github.com", owner: "acme", name: "shop" };
const TEST = 'it("adds", () => {\n  expect(add(1, 2)).toBe(3);\n});\n';
const SKIPPED = { "add.test.js": TEST.replace("it(", "it.skip(") };

describe("the sidebar's list", () => {
  const standIn = useStandIn();
  const grammars = createGrammars(GRAMMAR_DIRECTORY);
  let github, repository, pull, store, warnings, analyses, inbox;

  function openInbox(clone?) {
    const analyzer = { analyze: (change) => (analyses++, new WeakeningAnalyzer(grammars).analyze(change)) };
    const outside = { store, analyzer, allowance: createAllowance(), onChange() {} };
    return new Inbox(ADDRESS, { ...outside, connect: () => readerOf(repository), clone: async () => clone });
  }
  beforeEach(() => {
    ({ github } = standIn);
    repository = github.addRepository("acme/shop", { "add.test.js": TEST });
    pull = repository.openPullRequest();
    pull.check("test");
    [warnings, analyses] = [[], 0];
    store = new RecordStore(temporaryFolder(), (warning) => warnings.push(warning));
    inbox = openInbox();
  });
  afterEach(() => assert.deepEqual(github.writes, []));

  const refreshed = async () => (await inbox.refresh(), inbox.entry(1));
  const marked = async () => (await inbox.refresh(), await inbox.fillMarks(inbox.entries), inbox.entry(1));
  const approve = () => pull.review("reviewer", "APPROVED");
  const mine = () => pull.update({ author: "maintainer" });
  const decide = () => {
    const report = { head: pull.headRefOid, signals: [] };
    return saveDecision(store, ADDRESS, 1, { choice: "ready", note: "", report });
  };

  for (const [name, steps, expected] of [
    ["nothing to do", [], "other"],
    ["a requested review", [() => pull.requestReview("maintainer")], "Your review is requested"],
    ["a decision on this head", [decide], "other"],
    ["a push after a decision", [decide, () => pull.push({ "a.txt": "a" })], "Pushed to since your decision"],
    [
      "the author's reply",
      [() => pull.comment("maintainer"), () => pull.comment("contributor")],
      "There are replies for you",
    ],
    ["a mention", [() => pull.comment("reviewer", "Ask @Maintainer.")], "There are replies for you"],
    ["the viewer's own comment", [() => pull.comment("maintainer")], "other"],
    ["a status bot", [mine, () => pull.comment("coverage[bot]")], "other"],
    ["an approval", [approve], "Approved, and you can merge it"],
    ["an approval without write access", [approve, () => (repository.viewerPermission = "READ")], "other"],
    ["an approval in the merge queue", [approve, () => (pull.isInMergeQueue = true)], "other"],
    ["the viewer's failing one", [mine, () => pull.check("test", "FAILURE")], "Yours, and waiting on you"],
    ["someone's failing one", [() => pull.check("test", "FAILURE")], "waiting-on-author"],
    ["someone else's question", [() => pull.comment("reviewer")], "waiting-on-author"],
    [
      "a question that the author answered",
      [() => pull.comment("reviewer"), () => pull.comment("contributor")],
      "other",
    ],
    ["a request for changes", [() => pull.review("reviewer", "CHANGES_REQUESTED")], "waiting-on-author"],
    [
      "a review requested again",
      [() => pull.review("reviewer", "CHANGES_REQUESTED"), () => pull.requestReview("reviewer")],
      "other",
    ],
  ]) {
    it(`places ${name}`, async () => {
      await inbox.refresh();
      for (const step of steps) await step();
      const { callsFor, group } = await refreshed();
      assert.equal(callsFor ?? group, expected);
    });
  }

  it("keeps a comment new through pushes and reloads, until it is marked read", async () => {
    pull.comment("reviewer");
    await inbox.refresh();
    pull.push({ "a.txt": "a" });
    inbox = openInbox();
    assert.equal((await refreshed()).verdict, "NEEDS-RESPONSE");
    await inbox.markRead([1]);
    assert.equal((await refreshed()).verdict, "CLEAN");
  });

  it("shows the last list and its marks after a reload, stale and with no request", async () => {
    await marked();
    github.requests.length = 0;
    inbox = openInbox();
    await inbox.restore();
    assert.deepEqual([inbox.fresh, inbox.entry(1).mark.tone, github.requests.length], [false, "clear", 0]);
    await inbox.refresh();
    assert.deepEqual([inbox.fresh, github.requests.length], [true, 1]);
  });

  it("sets a damaged list aside and reads it anew", async () => {
    await inbox.refresh();
    const path = store.pathOf(["cache", "lists", "github.com", "acme", "shop"]);
    writeFileSync(path, readFileSync(path, "utf8").replace('"comments": []', '"comments": 1'));
    inbox = openInbox();
    await inbox.restore();
    assert.deepEqual([inbox.entries.length, warnings.length, (await refreshed()).verdict], [0, 1, "CLEAN"]);
  });

  it("keeps the last list through a rate limit, and asks nothing until it ends", async () => {
    await inbox.refresh();
    github.fail({ with: FAULTS.rateLimit });
    await inbox.refresh();
    assert.deepEqual([(await refreshed()).verdict, inbox.fresh, inbox.problem.code], ["CLEAN", false, "rate-limited"]);
    assert.equal(github.requests.length, 2);
  });

  it("polls many repositories and long lists less often", () => {
    assert.deepEqual(
      [[100], Array(20).fill(10), [1000]].map((sizes) => pollSeconds(60, sizes)),
      [60, 72, 144],
    );
  });

  it("keeps closed ones only if the user followed them", async () => {
    const others = [repository.openPullRequest(), repository.openPullRequest({ author: "maintainer" })];
    await inbox.refresh();
    await inbox.markRead([1]);
    for (const it of [pull, ...others]) it.close();
    await inbox.refresh();
    assert.deepEqual(
      inbox.entries.map((it) => `${it.pull.number} ${it.group}`),
      ["3 recently-closed", "1 recently-closed"],
    );
  });

  it("finds the rivals for an issue", async () => {
    for (const closes of [[70], [70], [70, 80], [70], [90]]) repository.openPullRequest({ closes });
    await inbox.refresh();
    assert.deepEqual(inbox.entry(4).rivals, [{ issue: "#70", numbers: [2, 3, 5] }]);
    assert.deepEqual(inbox.entry(6).rivals, []);
  });

  it("is green only once this very head is known to leave the tests alone", async () => {
    assert.deepEqual([isGreen(await refreshed()), isGreen(await marked())], [false, true]);
    repository.addCheck(pull.push(SKIPPED), "test");
    assert.equal((await refreshed()).mark, undefined);
    assert.deepEqual([(await marked()).mark.tone, isGreen(inbox.entry(1))], ["high", false]);
  });

  it("is no longer green once it aims at another base, which may bring in other commits", async () => {
    const stacked = repository.openPullRequest({
      branch: "second",
      base: repository.openPullRequest({ branch: "first", files: SKIPPED }).branch,
    });
    stacked.check("test");
    const entry = () => inbox.entry(stacked.number);
    await marked();
    assert.equal(isGreen(entry()), true);
    stacked.update({ base: "main" });
    await inbox.refresh();
    assert.equal(isGreen(entry()), false);
    await marked();
    assert.equal(entry().mark.tone, "high");
  });

  it("parses again for a new policy, but not for a moved base, a new description or a finished check", async () => {
    const stateOf = async (id) => (await inbox.signalsOf(await marked())).find((it) => it.id === id).state;
    assert.deepEqual([await stateOf("task-context"), await stateOf("validation-evidence")], ["attention", "clear"]);
    repository.commit("main", { "other.txt": "other" });
    pull.update({ body: "Fixes #12. ".padEnd(200, "This says why. ") });
    pull.check("test", "FAILURE");
    assert.deepEqual([await stateOf("task-context"), await stateOf("validation-evidence")], ["clear", "attention"]);
    assert.equal(analyses, 1);
    repository.commit("main", { ".premerge.yml": "review: {}\n" });
    await marked();
    assert.equal(analyses, 2);
  });

  it("marks one whose policy is broken as inconclusive, with the reason", async () => {
    repository.commit("main", { ".premerge.yml": "reveiw: {}\n" });
    const { mark } = await marked();
    assert.equal(mark.tone, "inconclusive");
    assert.match(mark.reason, /line 1: reveiw/);
  });

  it("fills in marks in the given order, within a fifth of the quota, and one on request beyond it", async () => {
    for (let made = 0; made < 9; made++) repository.openPullRequest({ files: SKIPPED });
    await inbox.refresh();
    Object.assign(github.quota.core, { limit: 25, remaining: 25 });
    await inbox.fillMarks(inbox.entries.toReversed());
    const done = inbox.entries.filter(({ mark }) => mark).map((it) => it.pull.number);
    assert.deepEqual([done.length, github.quota.core.remaining], [5, 20]);
    assert.ok(done.includes(1) && !done.includes(10));
    assert.match(inbox.marks.paused, /quota/);
    await inbox.signalsOf(inbox.entry(10));
    assert.equal(inbox.entry(10).mark.tone, "high");
  });

  it("reads commits that the clone has from git, and never fetches", async () => {
    pull.push({ "add.test.js": "theirs\n" });
    repository.commit("main", { "add.test.js": "ours\n" });
    const local = repository.clone();
    repository.openPullRequest();
    inbox = openInbox((await openAccess(local.root, undefined, { settings: github.settings })).clone);
    assert.equal((await marked()).reason, "conflicts with main in add.test.js");
    assert.equal(github.requests.filter(({ path }) => path.includes("/compare/")).length, 1);
    assert.equal(local.git("for-each-ref", "refs/premerge"), "");
  });
});

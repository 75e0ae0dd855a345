import assert from "node:assert/strict";
import { readFileSync, writeFileSync } from "node:fs";
import { openAccess } from "../../src/github/access";
import { saveDecision } from "../../src/review/decision";
import { cachingAnalyzer, findingsCache } from "../../src/review/pull-request-cache";
import { filesReaderWith } from "../../src/review/pull-request-files";
import { RecordStore } from "../../src/store/records";
import { createGrammars } from "../../src/syntax/parser";
import { createAllowance, pollSeconds } from "../../src/triage/allowance";
import { isGreen, staleDecision } from "../../src/triage/entries";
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
    const readFiles = (access, it, options) =>
      filesReaderWith(cachingAnalyzer(analyzer, findingsCache(store, ADDRESS, it.number)))(access, it, options);
    const outside = { store, readFiles, allowance: createAllowance(), onChange() {} };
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
  const decide = () =>
    saveDecision(store, ADDRESS, 1, { choice: "ready", note: "", head: pull.headRefOid, base: "main", attention: [] });
  const push = () => repository.addCheck(pull.push({ "a.txt": String(github.nextId()) }), "test");
  const retarget = () => (repository.commit("release", {}), pull.update({ base: "release" }));
  const says = (author, text?) => () => pull.comment(author, text);
  const objects = (author) => () => pull.review(author, "CHANGES_REQUESTED", { body: "No." });
  const read = async () => inbox.markRead([await refreshed()]);
  const fail = () => pull.check("test", "FAILURE");

  it("reads each pull request's records once while the pages of a long list arrive", async () => {
    for (let made = 1; made < 45; made++) repository.openPullRequest({ head: pull.headRefOid }).comment("reviewer");
    const readRecord = store.read.bind(store);
    let reads = 0;
    store.read = (key, format) => ((reads += Number(key[0] === "decisions")), readRecord(key, format));
    await inbox.refresh();
    assert.deepEqual([inbox.entries.length, reads], [45, 45]);
  });

  it("renews only the entry whose mark arrives, and moves it up if it weakens tests", async () => {
    pull.push(SKIPPED);
    repository.openPullRequest();
    await inbox.refresh();
    const [other, first] = inbox.entries;
    await inbox.fillMarks([first]);
    assert.deepEqual(
      inbox.entries.map((it) => [it.pull.number, it.mark?.tone]),
      [
        [1, "high"],
        [2, undefined],
      ],
    );
    assert.equal(inbox.entries[1], other);
  });

  for (const [name, steps, expected] of [
    ["nothing to do", [], "await-review"],
    ["a requested review", [() => pull.requestReview("maintainer")], "review"],
    ["a decision on this head", [decide], "await-review"],
    ["a push after a decision", [decide, push], "review-again"],
    ["another base after a decision", [decide, retarget], "review-again"],
    ["the author's reply", [says("maintainer"), says("contributor")], "reply"],
    ["a mention", [says("reviewer", "Ask @Maintainer.")], "reply"],
    ["a name in code", [says("contributor", "Use `@maintainer`.")], "await-review"],
    ["a mention in the description", [() => pull.update({ body: "cc @maintainer" })], "reply"],
    ["a mention in the description, once read", [() => pull.update({ body: "cc @maintainer" }), read], "await-review"],
    ["the viewer's own comment", [says("maintainer")], "await-review"],
    ["a status bot", [mine, says("coverage[bot]")], "await-review"],
    ["an approval", [approve], "merge"],
    ["an approval that says LGTM", [() => pull.review("reviewer", "APPROVED", { body: "LGTM" })], "merge"],
    ["a question, then its author's approval", [says("reviewer"), approve], "merge"],
    ["a comment after an approval", [approve, says("owner", "Wait!")], "reply"],
    ["a comment after an approval, once read", [approve, says("owner"), read], "merge"],
    ["an approval with a check running", [approve, () => pull.check("slow", "IN_PROGRESS")], "look-and-merge"],
    ["an approval without write access", [approve, () => (repository.viewerPermission = "READ")], "await-merge"],
    ["an approval in the merge queue", [approve, () => (pull.isInMergeQueue = true)], "await-merge"],
    ["the viewer's failing one", [mine, fail], "fix-checks"],
    ["someone's failing one", [fail], "await-checks"],
    ["someone's failing draft", [fail, () => pull.update({ isDraft: true })], "draft"],
    ["someone else's question", [says("reviewer")], "await-response"],
    ["a question that the author answered", [says("reviewer"), says("contributor")], "await-review"],
    ["a request for changes", [objects("reviewer")], "await-response"],
    ["a request for changes to the viewer's own, once read", [mine, objects("reviewer"), read], "make-changes"],
    ["a review requested again", [objects("reviewer"), () => pull.requestReview("reviewer")], "await-review"],
    ["a push after a request for changes", [objects("reviewer"), push], "await-review"],
    ["an answer to one of two reviewers", [objects("reviewer"), push, objects("owner")], "await-response"],
    ["a push after the viewer's request", [objects("maintainer"), push], "review-again"],
    ["a failing push after the viewer's request", [objects("maintainer"), push, fail], "await-checks"],
    ["an answer to the viewer's request", [objects("maintainer"), says("contributor"), read], "review-again"],
    [
      "the viewer's reply to that",
      [objects("maintainer"), says("contributor"), read, says("maintainer")],
      "await-response",
    ],
  ]) {
    it(`places ${name}`, async () => {
      await inbox.refresh();
      for (const step of steps) await step();
      assert.equal((await marked()).step, expected);
    });
  }

  it("keeps a mention from before the first refresh, unless the viewer has answered it", async () => {
    pull.comment("reviewer", "Ask @maintainer.");
    push();
    assert.equal((await refreshed()).step, "reply");
    pull.comment("maintainer");
    assert.equal((await refreshed()).step, "await-review");
  });

  it("brings back as unread just the comments that were last read", async () => {
    await inbox.refresh();
    for (const step of [says("first"), read, says("second"), says("third"), read]) await step();
    await inbox.markUnread(inbox.entry(1));
    inbox = openInbox();
    const { step, unread } = await refreshed();
    assert.deepEqual([step, unread.map(({ author }) => author)], ["reply", ["second", "third"]]);
  });

  it("opens a cursor and a decision of the first release whole", async () => {
    const [seen, unseen] = [pull.comment("reviewer"), pull.comment("owner")];
    const decision = { choice: "ready", note: "Fine", head: pull.headRefOid, savedAt: seen.createdAt, attention: [] };
    const cursor = { last_seen_comment_at: seen.createdAt, seen_comment_ids: [seen.id], last_invoked_at: null };
    await store.write(["cursors", "github.com", "acme", "shop", "1"], { version: 1 }, cursor);
    await store.write(["decisions", "github.com", "acme", "shop", "1"], { version: 1 }, { decisions: [decision] });
    const entry = await refreshed();
    assert.deepEqual([entry.unread.map(({ id }) => id), entry.decision, warnings], [[unseen.id], decision, []]);
    assert.equal(staleDecision(entry), undefined);
  });

  it("keeps a comment new through pushes and reloads, until it is marked read", async () => {
    pull.comment("reviewer");
    await inbox.refresh();
    pull.push({ "a.txt": "a" });
    inbox = openInbox();
    assert.equal((await refreshed()).verdict, "NEEDS-RESPONSE");
    await inbox.markRead([inbox.entry(1)]);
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
    const path = store.pathOf(["cache", "lists", "github.com", "acme", "shop", "0"]);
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
    await inbox.markRead([inbox.entry(1)]);
    for (const it of [pull, ...others]) it.close();
    await inbox.refresh();
    assert.deepEqual(
      inbox.entries.map((it) => `${it.pull.number} ${it.step}`),
      ["3 closed", "1 closed"],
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
    await marked();
    repository.commit("main", { "other.txt": "other" });
    pull.update({ body: "Fixes #12. ".padEnd(200, "This says why. ") });
    pull.check("test", "FAILURE");
    await marked();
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
    await inbox.weakeningOf(inbox.entry(10));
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

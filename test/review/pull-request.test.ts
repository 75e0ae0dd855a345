import assert from "node:assert/strict";
import { openAccess } from "../../src/github/access";
import { basisOf, latestDecision, saveDecision } from "../../src/review/decision";
import { PullRequestReview, reviewPullRequest } from "../../src/review/pull-request";
import { readPullRequestSnapshot } from "../../src/review/pull-request-files";
import { readFacts } from "../../src/github/pull-request-stages";
import { RecordStore } from "../../src/store/records";
import { createGrammars } from "../../src/syntax/parser";
import { WeakeningAnalyzer } from "../../src/weakening/analyze";
import { GRAMMAR_DIRECTORY } from "../support/change";
import { premerge } from "../support/cli";
import { FAULTS, readerOf, useStandIn } from "../support/github";
import { temporaryFolder } from "../support/temporary";

const TEST = 'it("adds", () => {\n  expect(add(1, 2)).toBe(3);\n});\n';
const SKIPPED = TEST.replace("it(", "it.skip(");
const BODY = "Fixes #12.\r\n\r\n".padEnd(200, "This explains why the change is needed. ");

describe("reviewing a pull request", () => {
  const standIn = useStandIn();
  const analyzer = new WeakeningAnalyzer(createGrammars(GRAMMAR_DIRECTORY));
  let github, repository, clone, pull;
  beforeEach(() => {
    ({ github } = standIn);
    repository = github.addRepository("acme/shop", { "test/add.test.js": TEST, "package.json": "{}\n" });
    clone = repository.clone();
    pull = repository.openPullRequest({ body: BODY, fork: "contributor/shop", files: { "test/add.test.js": SKIPPED } });
  });
  afterEach(() => assert.deepEqual(github.writes, []));

  const accessOf = (local) => openAccess(local.root, undefined, { settings: github.settings });
  const rulesOf = (report) => report.findings.map(({ rule }) => rule);
  const signalOf = (report, id) => report.signals.find((signal) => signal.id === id);
  const usedApiForFiles = () => github.requests.some(({ operation }) => operation === "Files");

  it("fetches a fork's commits, and leaves the checkout and its branches alone", async () => {
    clone.git("checkout", "--quiet", "-b", "mine");
    clone.write({ "test/add.test.js": "work in progress\n" });
    const state = () => [clone.git("status", "--porcelain", "--branch"), clone.git("branch", "--all", "--verbose")];
    const before = state();
    const { report } = await reviewPullRequest(await accessOf(clone), 1, analyzer);
    assert.deepEqual([rulesOf(report), report.headName], [["test-skipped"], "contributor:change-1"]);
    assert.deepEqual(state(), before);
    assert.equal(clone.git("rev-parse", "refs/premerge/pull/1/head"), pull.headRefOid);
    assert.ok(!usedApiForFiles());
  });

  it("follows unchanged CI to a changed script, through git and through the API", async () => {
    const script = (command) => `#!/bin/sh\nset -e\n${command}\n`;
    repository.commit("main", {
      ".github/workflows/ci.yml": "on: pull_request\njobs:\n  all:\n    steps:\n      - run: make all\n",
      ...{ Makefile: "all:\n\t./hack/all\n", "hack/all": script("go test ./...") },
    });
    const { number } = repository.openPullRequest({ files: { "hack/all": script("go test ./... | tee log") } });
    const access = await accessOf(clone);
    for (const each of [access, { reader: access.reader }]) {
      const { report } = await reviewPullRequest(each, number, analyzer);
      assert.deepEqual(rulesOf(report), ["ci-weakened"]);
    }
    assert.ok(usedApiForFiles());
  });

  it("follows an alias into an unchanged file, through git and through the API", async () => {
    const test = (declare) => `import { later } from "./support";\n${TEST.replace("it(", `${declare}(`)}`;
    repository.commit("main", { "test/support.js": "export const later = it.skip;\n", "test/b.test.js": test("it") });
    const { number } = repository.openPullRequest({ files: { "test/b.test.js": test("later") } });
    const access = await accessOf(clone);
    for (const each of [access, { reader: access.reader }]) {
      const { findings } = (await reviewPullRequest(each, number, analyzer)).report;
      assert.deepEqual(
        findings.map(({ rule, priority }) => [rule, priority]),
        [["test-skipped", "high"]],
      );
    }
    assert.ok(usedApiForFiles());
  });

  it("reads the same change from the API as from git", async () => {
    const long = Array.from({ length: 40 }, (_, line) => `line ${line}\n`).join("");
    repository.commit("main", {
      ...{ "old name.js": long, "gone.js": "gone\n", ".github/workflows/ci.yml": "on: push\n", "timeout/a.js": "a\n" },
      ...{ ".premerge.yml": "review: {}\n", "timeout/.gitattributes": "*.js linguist-generated\n" },
    });
    const files = {
      ...{ "old name.js": null, 'nëw "name" $owner.js': `${long}more\n`, "gone.js": null, "timeout/a.js": "b\n" },
      "test/add.test.js": `\ufeff${SKIPPED.replaceAll("\n", "\r\n")}`,
      "test/latin.test.js": Buffer.from("// café\n", "latin1"),
      "test/wide.test.js": Buffer.from(`\ufeff${TEST}`, "utf16le"),
      "src/large.js": "// padding\n".repeat(60_000),
      "src/huge.js": "// padding\n".repeat(200_000),
      "logo.png": Buffer.from([137, 80, 0, 0, 1]),
      "empty.js": "",
      "package.json": '{ "dependencies": { "left-pad": "1" } }\n',
      link: { mode: "120000", content: "gone.js" },
      module: { mode: "160000", content: "1".repeat(40) },
    };
    const { number } = repository.openPullRequest({ files, message: "Two\nlines\n\nAnd a body.\n" });
    repository.commit("main", { ".premerge.yml": "review:\n  allowAcknowledgements: true\n" });
    const access = await accessOf(clone);
    const facts = await readFacts(access.reader, number);
    const fromGit = await readPullRequestSnapshot(access, facts, { fetch: true });
    assert.ok(!usedApiForFiles());
    const fromApi = await readPullRequestSnapshot({ reader: access.reader }, facts, { fetch: true });
    const withMore = async ({ unchanged, ...snapshot }) => {
      await unchanged.fetch(["README.md", "no/such/file"]);
      return unchanged.addTo(snapshot);
    };
    assert.deepEqual(await withMore(fromApi), await withMore(fromGit));
    assert.equal(fromApi.files.length, 13);
    assert.match(fromApi.policy.get(".premerge.yml"), /allowAcknowledgements/);
  });

  for (const [name, prepare] of [
    ["a shallow clone", () => repository.clone("--depth=1", "--single-branch")],
    ["a partial clone", () => repository.clone("--filter=blob:none")],
    ["a clone that cannot fetch", () => (clone.git("config", "remote.origin.uploadpack", "false"), clone)],
  ]) {
    it(`uses the API from ${name}`, async () => {
      const { report } = await reviewPullRequest(await accessOf(prepare()), 1, analyzer);
      assert.deepEqual([rulesOf(report), report.confidence, usedApiForFiles()], [["test-skipped"], "full", true]);
    });
  }

  it("uses the base of a stacked pull request", async () => {
    repository.commit("release", { "test/add.test.js": SKIPPED });
    const { number } = repository.openPullRequest({ base: "release" });
    const { report } = await reviewPullRequest(await accessOf(clone), number, analyzer);
    assert.deepEqual([report.baseName, report.files.length, rulesOf(report)], ["release", 1, []]);
  });

  it("reviews a merged pull request against the base that it had", async () => {
    pull.merge();
    repository.git.setRef("refs/heads/main", pull.headRefOid);
    assert.deepEqual(rulesOf((await reviewPullRequest(await accessOf(clone), 1, analyzer)).report), ["test-skipped"]);
  });

  it("pages past 300 files, and is inconclusive where GitHub stops listing", async () => {
    const notes = (amount) => Object.fromEntries(Array.from({ length: amount }, (_, n) => [`docs/${n}.md`, "Note\n"]));
    const reader = await readerOf(repository);
    pull.push(notes(320));
    assert.deepEqual(rulesOf((await reviewPullRequest({ reader }, 1, analyzer)).report), ["test-skipped"]);
    pull.push(notes(3000));
    const { report } = await reviewPullRequest({ reader }, 1, analyzer);
    assert.deepEqual([report.confidence, signalOf(report, "test-weakening").state], ["limited", "inconclusive"]);
  });

  it("fails and retries each stage alone", async () => {
    const reader = await readerOf(repository);
    const review = new PullRequestReview(async () => ({ reader }), 1, analyzer);
    pull.check("test");
    github.deniedFields.add("Commit.statusCheckRollup").add("Commit.file");
    await review.load();
    const states = () => Object.values(review.stages).map(({ state }) => state);
    assert.deepEqual(states(), ["read", "unavailable", "unavailable"]);
    assert.equal(signalOf(await review.report(), "task-context").state, "clear");
    assert.equal(signalOf(await review.report(), "validation-evidence").state, "inconclusive");

    github.deniedFields.clear();
    github.requests.length = 0;
    await review.load("checks");
    assert.deepEqual(states(), ["read", "unavailable", "read"]);
    assert.deepEqual(
      github.requests.map(({ operation }) => operation),
      ["PullRequestRollup"],
    );
    await review.load("files");
    github.fail({ with: FAULTS.denied });
    await review.load("metadata");
    assert.deepEqual(states(), ["unavailable", "read", "read"]);
    assert.deepEqual(rulesOf(await review.report()), ["test-skipped"]);
  });

  it("never shows the checks of a newer head", async () => {
    github.beforeRequest = ({ operation }) => {
      if (operation === "PullRequestRollup") repository.addCheck(pull.push({ "a.txt": "a\n" }), "test");
    };
    const { report } = await reviewPullRequest({ reader: await readerOf(repository) }, 1, analyzer);
    assert.equal(signalOf(report, "validation-evidence").state, "inconclusive");
  });

  it("keeps every decision, with its head and the signals at attention", async () => {
    const { reader } = await accessOf(clone);
    const { report } = await reviewPullRequest({ reader }, 1, analyzer);
    const store = new RecordStore(temporaryFolder(), assert.fail);
    const save = (choice, note) => saveDecision(store, reader.repository, 1, { choice, note, ...basisOf(report) });
    await save("ready", "");
    await save("accepted-risk", "Flaky anyway.");
    await assert.rejects(save("ready", "x".repeat(2001)), { message: /Shorten it to 2000/ });
    await assert.rejects(save("merge", ""), { code: "bad-argument" });
    const { choice, head, attention } = await latestDecision(store, { ...reader.repository, owner: "ACME" }, 1);
    assert.deepEqual([choice, head], ["accepted-risk", pull.headRefOid]);
    assert.ok(attention.includes("test-weakening"));
  });

  describe("from the command line", () => {
    const review = async (folder, ...args) => {
      const result = await premerge(folder, ["review", "--format", "json", ...args], github.env);
      return { ...result, report: result.stdout && JSON.parse(result.stdout) };
    };

    it("gives the same report for a number in a clone and for a URL with none", async () => {
      const inClone = await review(clone.root, "--pr", "1", "--fail-on", "high");
      assert.equal(inClone.code, 1);
      assert.deepEqual((await review(temporaryFolder(), "--pr", `${pull.url}/files`)).report, inClone.report);
    });

    it("exits 2 when the files are denied, and still prints the other stages", async () => {
      github.fail({ when: ({ path }) => path.includes("/compare/"), with: FAULTS.denied });
      const { code, report, stderr } = await review(temporaryFolder(), "--pr", pull.url, "--fail-on", "high");
      assert.deepEqual([code, report.confidence, signalOf(report, "task-context").state], [2, "limited", "clear"]);
      assert.match(stderr, /contents=read/);
    });

    it("exits 2 for an unknown number", async () => {
      const { code, stdout, stderr } = await review(clone.root, "--pr", "9");
      assert.deepEqual([code, stdout], [2, ""]);
      assert.match(stderr, /#9 of acme\/shop was not found/);
    });

    it("takes the description, base and checks of the checked-out branch from its pull request", async () => {
      repository.commit("release", { "src/earlier.js": "earlier();\n" });
      repository.openPullRequest({ branch: "fix", base: "release", body: BODY }).check("test", "FAILURE");
      const { root } = repository.clone("--branch=fix");
      const { report } = await review(root);
      assert.deepEqual([report.baseName, report.pullRequest.number, report.files.length], ["origin/release", 2, 1]);
      assert.equal(signalOf(report, "task-context").state, "clear");
      assert.equal(signalOf(report, "validation-evidence").priority, "high");

      github.requests.length = 0;
      assert.equal((await review(root, "--offline")).report.baseName, "origin/main");
      assert.deepEqual(github.requests, []);

      github.tokens.clear();
      const { code, report: local } = await review(root);
      assert.equal(code, 0);
      assert.match(local.warnings[0], /pull request was not read.*rejected the token/);
    });
  });
});

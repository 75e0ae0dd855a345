import assert from "node:assert/strict";
import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { checksOf, latestRun } from "../../src/check/record";
import { summaryOf } from "../../src/check/summary";
import { verdictOf } from "../../src/check/verdict";
import { openRepository } from "../../src/git/repository";
import { TestRepository } from "../support/repository";
import { temporaryFolder } from "../support/temporary";
import { check, cloneChecking, configOf, declaring, statusOf, traceOf, tracing } from "./support";

describe("a validation's result", () => {
  const CASES = [
    ["exit 0", "true", "PASS"],
    ["any other exit", "exit 3", "FAIL", /code 3/],
    ["a timeout", { run: "exec sleep 60", timeout: "0.1s" }, "FAIL", /timed out/],
    ["waiting for input", "read answer", "FAIL"],
    ["a command that is not on PATH", "PATH=/nowhere npm test", "NOT VERIFIED", /not found/],
    ["exit 127 with no evidence", "exit 127", "FAIL"],
    ["a test that prints 'not found'", "echo 'user not found'; exit 1", "FAIL"],
    ["a failed download", "echo 'npm error code ENOTFOUND'; exit 1", "NOT VERIFIED", /download/],
    ["a test's own network error", "echo 'Error: getaddrinfo ENOTFOUND api'; exit 1", "FAIL"],
    ["failed tests beside a missing command", "echo '2 failing'; nonesuch", "FAIL"],
    ["being killed", "kill -9 $$", "NOT VERIFIED", /memory/],
    ["declared no coverage", declaring({ result: "NO COVERAGE", note: "No test." }), "NO COVERAGE", /^No test\.$/],
    ["a declared empty work set", declaring({ result: "NOT APPLICABLE" }), "NOT APPLICABLE"],
    ["a declared failure", declaring({ result: "FAIL" }), "FAIL"],
    ["a declared obstacle", `${declaring({ result: "NOT VERIFIED", note: "No VPN." })}; exit 1`, "NOT VERIFIED", /VPN/],
    ["a declared pass with a failing exit", `${declaring({ result: "PASS" })}; exit 1`, "FAIL"],
    ["declared no coverage with a failing exit", `${declaring({ result: "NO COVERAGE" })}; exit 1`, "FAIL"],
    ["a malformed declaration", 'echo "{" > "$PREMERGE_RESULT"', "FAIL", /not JSON/],
    ["an unknown declared result", declaring({ result: "GREEN" }), "FAIL", /"GREEN"/],
    ["a misspelt key", declaring({ results: "FAIL" }), "FAIL", /"results"/],
    ["a hand-over to nothing", declaring({ handOver: "Nope" }), "FAIL", /"Nope"/],
    [
      "a declaration with a BOM",
      `printf '\\357\\273\\277{"result":"FAIL"}\\r\\n' > "$PREMERGE_RESULT"`,
      "FAIL",
      /reported/,
    ],
  ];
  let outcome;
  before(async () => {
    const validations = CASES.map(([name, run]) => ({ name, ...(typeof run === "string" ? { run } : run) }));
    outcome = await check(cloneChecking(validations));
  });

  for (const [name, , result, note = /(?:)/] of CASES) {
    it(`is ${result} for ${name}`, () => {
      assert.equal(outcome.results[name], result);
      assert.match(outcome.row(name).note ?? "", note);
    });
  }
});

describe("the run", () => {
  it("fires on a change that only deletes or renames files", async () => {
    const validations = [
      { name: "Old place", match: "^a", run: "true" },
      { name: "Files", match: "^b", run: "false {files}" },
      { name: "Other", match: "^z", run: "false" },
    ];
    const { results } = await check(cloneChecking(validations, { "a.ts": null, "moved.ts": "old\n", "b.ts": null }));
    assert.deepEqual(results, { "Old place": "PASS", Files: "NOT APPLICABLE" });
  });

  it("does not run in a workspace that the change deletes, and finds the modules of the others", async () => {
    const validations = [{ name: "Build", scope: "workspace", run: tracing("{modules}") }];
    const base = { "apps/old/lib/[m].json": "", "apps/web/lib/[m].json": "", "apps/web/ui/not[m].json": "" };
    const change = { "apps/old/lib/[m].json": null, "apps/web/lib/a.ts": "", "apps/web/ui/b.ts": "" };
    const clone = cloneChecking({ workspaces: ["apps/*"], moduleMarkers: ["[m].json"], validations }, change, base);
    assert.deepEqual((await check(clone)).results, { "Build (old)": "NOT APPLICABLE", "Build (web)": "PASS" });
    assert.deepEqual(traceOf(clone), ["./lib"]);
  });

  it("treats every file name as just a file", async () => {
    const names = ["$(touch x).ts", "-rf", "`touch y`", 'it\'s "a" é 日本.ts', "{files}$&*"];
    const clone = cloneChecking(
      [{ name: "List", run: "ls {files} && printf '%s\\n' {files} > .git/trace" }],
      Object.fromEntries(names.map((name) => [name, ""])),
    );
    assert.deepEqual((await check(clone)).results, { List: "PASS" });
    assert.deepEqual([traceOf(clone).sort(), statusOf(clone)], [names.map((name) => `./${name}`).sort(), ""]);
  });

  it("runs thousands of paths in batches, and the worst result wins", async () => {
    const paths = Array.from({ length: 2000 }, (_, index) => `${"long-folder-name/".repeat(5)}${index}.ts`);
    const run = `set -- {files}; ${tracing("$#")}; test "$1" != ./${paths[0]}`;
    const clone = cloneChecking([{ name: "Lint", run }], Object.fromEntries(paths.map((path) => [path, ""])));
    assert.equal((await check(clone)).results.Lint, "FAIL");
    const sizes = traceOf(clone).map(Number);
    assert.ok(sizes.length > 1);
    assert.equal(
      sizes.reduce((a, b) => a + b),
      2000,
    );
  });

  it("runs each needed setup once, then each workspace from its folder, in order", async () => {
    const clone = cloneChecking(
      {
        workspaces: ["packages/*"],
        setup: ["one", "unused", "two"].map((name) => ({ name, run: tracing(name) })),
        validations: [
          { name: "A", scope: "workspace", needs: ["two", "one"], run: tracing("${PWD##*/} {files}") },
          { name: "B", needs: ["one"], run: tracing("$PREMERGE_BASE") },
        ],
      },
      { "packages/api/x.ts": "", "packages/web/y.ts": "" },
    );
    assert.deepEqual((await check(clone)).results, { "A (api)": "PASS", "A (web)": "PASS", B: "PASS" });
    assert.deepEqual(traceOf(clone), ["one", "two", "api ./x.ts", "web ./y.ts", clone.git("rev-parse", "main")]);
  });

  it("stops on a failed setup with its decisive lines and what needed it", async () => {
    const clone = cloneChecking({
      setup: [{ name: "install", run: "seq 1 50; echo 'error: lockfile is stale'; seq 1 50; exit 1" }],
      validations: [
        { name: "Free", run: tracing("ran") },
        { name: "Tests", needs: ["install"], run: "true" },
      ],
    });
    const { problem, run } = await check(clone);
    assert.match(problem.message, /"install" exited with code 1, so Tests could not run/);
    assert.deepEqual([problem.log.lines[0], problem.log.line, run], ["error: lockfile is stale", 52, undefined]);
    assert.ok(!existsSync(join(clone.root, ".git/trace")));
  });

  it("runs read-only validations together, but writers alone and workspaces one at a time", async () => {
    const validations = [
      { name: "A", readOnly: true, run: "true" },
      { name: "B", readOnly: true, run: "true" },
      { name: "Writer", run: "true" },
      { name: "C", readOnly: true, scope: "workspace", run: "true" },
    ];
    const clone = cloneChecking({ workspaces: ["*"], validations }, { "x/a": "", "y/a": "" });
    const together = new Set();
    await check(clone, {}, { onUpdate: (_run, running) => running.length > 1 && together.add(running.join()) });
    assert.deepEqual([...together], ["A,B"]);
  });

  it("gives each validation a fresh, complete log outside the work tree", async () => {
    const clone = cloneChecking([{ name: "../Tests", run: "echo out; echo 'Error: boom' >&2; exit 1" }]);
    const logs = [(await check(clone)).row("../Tests").log, (await check(clone)).row("../Tests").log];
    assert.notEqual(logs[0].file, logs[1].file);
    assert.ok(logs[1].file.startsWith(join(clone.root, ".git/premerge/logs/")));
    const lines = readFileSync(logs[1].file, "utf8").split("\n");
    assert.deepEqual([lines.length, lines.includes("out"), lines[logs[1].line - 1]], [4, true, "Error: boom"]);
  });

  it("runs the validation that another hands over to, with its setup and those paths", async () => {
    const clone = cloneChecking({
      setup: [{ name: "heavy", run: tracing("setup") }],
      validations: [
        { name: "Full", handOverOnly: true, needs: ["heavy"], run: `${tracing("{files}")}; exit 1` },
        { name: "Quick", match: "^a", run: declaring({ handOver: "Full" }) },
        { name: "Never", handOverOnly: true, run: "false" },
      ],
    });
    assert.deepEqual((await check(clone)).results, { Full: "FAIL", Quick: "NOT VERIFIED" });
    assert.deepEqual(traceOf(clone), ["setup", "./a.ts"]);
  });

  it("ends when two validations hand over to each other", async () => {
    const pair = [
      ["A", "B"],
      ["B", "A"],
    ].map(([name, handOver]) => ({ name, run: declaring({ handOver }) }));
    assert.deepEqual((await check(cloneChecking(pair))).results, { A: "NOT VERIFIED", B: "NOT VERIFIED" });
  });

  it("skips with a reason, and without the setup", async () => {
    const clone = cloneChecking({
      setup: [{ name: "broken", run: "false" }],
      validations: [{ name: "Slow", needs: ["broken"], run: "false" }],
    });
    const { row } = await check(clone, {}, { skips: new Map([["slow", "no database here"]]) });
    assert.deepEqual(
      [row("Slow").result, row("Slow").note],
      ["NOT VERIFIED", "Skipped by the user: no database here."],
    );
    await assert.rejects(check(clone, {}, { skips: new Map([["Slo", "typo"]]) }), /Skip one of: Slow, Test integrity/);
  });

  it("re-runs only what did not pass, unless HEAD moved", async () => {
    const clone = cloneChecking([
      { name: "Good", run: tracing("good") },
      { name: "Flaky", run: `${tracing("flaky")}; test -e .git/mended` },
    ]);
    await check(clone);
    clone.write({ ".git/mended": "" });
    assert.deepEqual((await check(clone, { failedOnly: true })).results, { Good: "PASS", Flaky: "PASS" });
    clone.commit({ "b.ts": "new" });
    await check(clone, { failedOnly: true });
    assert.deepEqual(traceOf(clone), ["good", "flaky", "flaky", "good", "flaky"]);
  });

  it("takes its rules from the base if the base says so, whatever the branch does to them", async () => {
    const rules = { rulesFrom: "base", validations: [{ name: "Strict", run: "false" }] };
    const { results, run } = await check(
      cloneChecking(rules, configOf({ validations: [{ name: "Lax", run: "true" }] })),
    );
    assert.deepEqual([results.Strict, results.Lax], ["FAIL", undefined]);
    assert.match(summaryOf(run), /edits the review policy: `\.premerge\.yml`/);
  });

  it("asks before running someone else's commands, and gives them no token", async () => {
    const clone = cloneChecking([{ name: "Tests", run: tracing("token:$DEPLOY_TOKEN") }]);
    clone.git("config", "user.email", "maintainer@example.com");
    assert.equal((await check(clone)).outcome, "declined");
    process.env.DEPLOY_TOKEN = "secret";
    await check(clone, {}, { accept: ["foreign"] }).finally(() => delete process.env.DEPLOY_TOKEN);
    assert.deepEqual(traceOf(clone), ["token:"]);
  });

  it("checks a linked worktree beside its main one, from a folder below the root", async () => {
    const clone = cloneChecking([{ name: "Tests", run: "test -e sub/linked.ts" }]);
    const linked = new TestRepository(join(temporaryFolder(), "linked"));
    clone.git("worktree", "add", "-b", "other", linked.root, "main");
    linked.commit({ "sub/linked.ts": "" });
    await Promise.all([check(clone), check({ root: join(linked.root, "sub") })]);
    const repository = await openRepository(clone.root);
    const resultOf = async (branch) => (await latestRun(repository, branch, assert.fail)).rows[0].result;
    assert.deepEqual([await resultOf("feature"), await resultOf("other")], ["FAIL", "PASS"]);
  });

  it("refuses a second check in the same work tree", async () => {
    const clone = cloneChecking([{ name: "Tests", run: "true" }]);
    const approve = () => assert.rejects(check(clone), { code: "busy" }).then(() => true);
    assert.equal((await check(clone, {}, { approve })).results.Tests, "PASS");
  });

  it("is stored as evidence for exactly the tree that it tested", async () => {
    const clone = cloneChecking([{ name: "Tests", run: "true" }], undefined, {}, "fix/a");
    await check(clone);
    const run = await latestRun(await openRepository(clone.root), "fix/a", assert.fail);
    const results = [{ name: "Tests", outcome: "passed" }];
    assert.deepEqual(checksOf(run, clone.git("rev-parse", "HEAD^{tree}")), { source: "local-run", results });
    assert.equal(checksOf(run, clone.git("rev-parse", "main^{tree}")), undefined);
    assert.equal(checksOf({ ...run, rows: run.rows.filter((row) => row.builtIn) }, run.tree), undefined);
  });
});

describe("Test integrity", () => {
  const test = (call, above = "") => ({
    "test/a.test.js": `${above}${call}("adds", () => {\n  assert.equal(f(), 2);\n});\n`,
  });
  const ACKNOWLEDGED = test("it.skip", "// premerge-ignore test-skipped: flaky upstream\n");
  const integrity = async (change, options = {}, base = {}) =>
    (await check(cloneChecking([], change, { ...test("it"), ...base }), {}, options)).row("Test integrity");

  it("fails on a skipped test", async () => {
    const { result, findings } = await integrity(test("it.skip"));
    assert.deepEqual([result, findings[0].path, findings[0].line], ["FAIL", "test/a.test.js", 1]);
  });

  it("passes an honest change to a test, which alone is still incomplete", async () => {
    const { results, run } = await check(cloneChecking([], test("it")));
    assert.deepEqual(results, { "Test integrity": "PASS" });
    assert.deepEqual(verdictOf(run).incomplete, ["no repository validation ran"]);
  });

  it("is not verified when a test file cannot be read", async () => {
    assert.equal((await integrity({ "test/a.test.js": Buffer.alloc(64) })).result, "NOT VERIFIED");
  });

  it("can be skipped with a reason", async () => {
    const { result, skipped } = await integrity(test("it.skip"), { skips: new Map([["Test integrity", "agreed"]]) });
    assert.deepEqual([result, skipped], ["NOT VERIFIED", true]);
  });

  it("stays skipped when what failed is run again", async () => {
    const clone = cloneChecking([], test("it.skip"), test("it"));
    await check(clone, {}, { skips: new Map([["Test integrity", "agreed"]]) });
    assert.deepEqual((await check(clone, { failedOnly: true })).results, { "Test integrity": "NOT VERIFIED" });
    assert.deepEqual((await check(clone)).results, { "Test integrity": "FAIL" });
  });

  it("lets an acknowledgement lift the block only for a person or the base's policy", async () => {
    assert.equal((await integrity(ACKNOWLEDGED)).result, "FAIL");
    const { result, qualifier } = await integrity(ACKNOWLEDGED, { accept: ["acknowledge"] });
    assert.deepEqual([result, qualifier], ["PASS", "1 acknowledged finding"]);
    const policy = configOf({}, { review: { allowAcknowledgements: true } });
    assert.equal((await integrity(ACKNOWLEDGED, {}, policy)).result, "PASS");
  });
});

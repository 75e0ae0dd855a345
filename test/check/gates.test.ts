import assert from "node:assert/strict";
import { summaryOf } from "../../src/check/summary";
import { doubtOf, verdictOf } from "../../src/check/verdict";
import { premerge } from "../support/cli";
import { check, cloneChecking, cloneWithBranch, configOf, declaring, traceOf, tracing } from "./support";

const scripts = (scripts) => ({ "package.json": JSON.stringify({ scripts }) });
const PASSING = [{ name: "Tests", run: "true" }];
const ONLY_A = [{ name: "Tests", match: "^a", run: "true" }];

describe("a check that passes", () => {
  for (const [name, validations, change, doubt, base] of [
    ["a validation that could not run", [{ name: "Tests", run: "nonesuch" }], undefined, /nonesuch was not found/],
    ["one that says so itself", [{ name: "T", run: declaring({ result: "NOT VERIFIED" }) }], undefined, /^T: It rep/],
    ["source and no validation", [], undefined, /^No validation ran on a\.ts\./],
    ["source that no validation selected", ONLY_A, { "a.ts": "", "b.ts": "" }, /^No validation ran on b\.ts\./],
    ["a test file that was not read", PASSING, { "a.test.js": Buffer.alloc(9) }, /not read: a\.test\.js/],
    ["only prose and tool settings", ONLY_A, { "README.md": "", "eslint.config.js": "" }, undefined],
    [
      "a test in a language with no adapter",
      PASSING,
      { "test/a_test.exs": "b\n" },
      undefined,
      { "test/a_test.exs": "a\n" },
    ],
  ]) {
    it(`${doubt ? "cannot tell" : "is sure"} with ${name}`, async () => {
      const { run } = await check(cloneChecking(validations, change, base));
      assert.equal(verdictOf(run).state, "PASS");
      assert.match(doubtOf(run) ?? "sure", doubt ?? /^sure$/);
    });
  }

  it("lists the source that no validation selected, and is not green", async () => {
    const { run } = await check(cloneChecking(ONLY_A, { "a.ts": "", "b.ts": "" }));
    assert.match(summaryOf(run), /incomplete: 1 source file with no validation.*No validation ran on `b\.ts`/s);
  });

  for (const [name, text] of Object.entries({ changed: "new", deleted: null })) {
    it(`cannot tell if a ${name} file is outside the sparse checkout`, async () => {
      const clone = cloneChecking(PASSING, { "web/a.ts": text }, { "api/a.ts": "", "web/a.ts": "", "web/b.ts": "" });
      clone.git("sparse-checkout", "set", "web");
      assert.equal(doubtOf((await check(clone)).run), undefined);
      clone.git("sparse-checkout", "set", "api");
      assert.match(doubtOf((await check(clone)).run), /sparse checkout leaves out web\/a\.ts/);
    });
  }

  it("exits 2 with one line if it cannot tell, and 0 for a skip and for being behind", async () => {
    const { remote, clone } = cloneWithBranch(configOf({ validations: [{ name: "Tests", run: "nonesuch" }] }));
    remote.commit({ "b.ts": "newer" });
    const { code, stdout, stderr } = await premerge(clone.root, ["check"]);
    assert.deepEqual([code, (await premerge(clone.root, ["summary"])).code], [2, 2]);
    assert.match(stdout, /pr-check: PASS \(incomplete: /);
    assert.match(stderr, /^premerge: Tests: It could not run: nonesuch was not found\. Install nonesuch\.$/m);
    assert.equal((await premerge(clone.root, ["check", "--skip", "Tests=not here"])).code, 0);
  });

  it("has a row for a script that it left out", async () => {
    const { row, run } = await check(cloneWithBranch(scripts({ test: "exit 0", lint: "eslint --fix" })).clone);
    assert.deepEqual([row("Lint").result, doubtOf(run)], ["NOT VERIFIED", undefined]);
    assert.match(summaryOf(run), /Lint: It was left out, since it rewrites files/);
  });
});

describe("a branch", () => {
  const [strict, lax] = ["false", "true"].map((run) => ({ validations: [{ name: "Tests", run }] }));
  const [failing, both] = [scripts({ test: "exit 1" }), { Tests: "FAIL", "Tests (this branch)": "PASS" }];
  for (const [name, base, change, expected] of [
    ["cannot replace a validation", configOf(strict), configOf(lax), both],
    ["cannot take the rules from itself", configOf(strict), configOf({ ...lax, rulesFrom: "head" }), both],
    ["cannot delete the configuration", configOf(strict), { ".premerge.yml": null }, { Tests: "FAIL" }],
    ["cannot replace the scripts with a first configuration", failing, configOf(lax), both],
    ["cannot ask for a base's rules that do not exist", failing, configOf({ rulesFrom: "base" }), { Tests: "FAIL" }],
    ["fails if it removes a script", scripts({ test: "exit 0" }), scripts({}), { Tests: "FAIL" }],
    ["fails if it spoils a script", scripts({ lint: "exit 0" }), scripts({ lint: "x --fix" }), { Lint: "FAIL" }],
    ["may add a script", failing, scripts({ test: "exit 1", lint: "exit 0" }), { Tests: "FAIL", Lint: "PASS" }],
    [
      "may replace it if the base says so",
      configOf({ ...strict, rulesFrom: "head" }),
      configOf(lax),
      { Tests: "PASS" },
    ],
    [
      "fails if it removes a command",
      { ...configOf({ validations: [{ name: "Tests", run: "./scripts/run" }] }), "scripts/run": "" },
      { "scripts/run": null },
      { Tests: "FAIL" },
    ],
  ]) {
    it(name, async () => {
      const { results } = await check(cloneWithBranch(base, { ...change, "a.ts": "new" }).clone);
      delete results["Test integrity"];
      assert.deepEqual(results, expected);
    });
  }

  it("may add a validation and a setup, and what both sides ask for runs once", async () => {
    const tests = { name: "Tests", run: tracing("tests") };
    const validations = [
      { name: "Lint", run: tracing("lint") },
      { ...tests, needs: ["install"] },
    ];
    const clone = cloneChecking(
      [tests],
      configOf({ setup: [{ name: "install", run: tracing("install") }], validations }),
    );
    await check(clone);
    assert.deepEqual(traceOf(clone), ["install", "lint", "tests"]);
  });
});

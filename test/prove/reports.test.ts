import assert from "node:assert/strict";
import { resolve } from "node:path";
import { testsNamed } from "../../src/prove/names";
import { readRun } from "../../src/prove/runners/read";

const file = { relative: "./test/a.test.js", absolute: resolve("/tests/app/test/a.test.js"), text: "func TestA(" };
const source = resolve("/tests/app/src/a.js");

/** Each test's status or kind of failure, then that of the file. */
function read(runner, report, { exitCode = 1, printed = "" } = {}) {
  const shell = { ended: "exited", exitCode, tail: printed };
  const { tests, failure } = readRun(runner, shell, { report, printed, exitCode }, file);
  return [...tests.map((test) => test.failure?.kind ?? test.status), ...(failure ? [`file: ${failure.kind}`] : [])];
}

const jestReport = (status, assertionResults, message = "", name = file.absolute) =>
  JSON.stringify({ testResults: [{ name, status, message, assertionResults }] });
const jestTest = (status, ...failureMessages) => ({ ancestorTitles: ["a"], title: "b", status, failureMessages });

describe("reading the reports of Jest and Vitest", () => {
  for (const [message, kind] of [
    ["Error: \u001b[2mexpect(\u001b[22mreceived).toBe(expected)\n\nExpected: 2\nReceived: 1", "assertion"],
    ["AssertionError: expected 1 to be 2", "assertion"],
    ["assert.equal(received, expected)", "assertion"],
    [`RangeError: bad\n    at parse (${source}:2:3)`, "error"],
    [`TypeError: text.trim is not a function\n    at parse (${source}:2:3)`, "error"],
    [`TypeError: (0 , _a.total) is not a function\n    at Object.<anonymous> (${file.absolute}:2:3)`, "load"],
    ["Error: Property `total` does not exist in the provided object", "load"],
    ["Error: Cannot find module '../src/b'", "load"],
    ['Error: thrown: "Exceeded timeout of 20 ms for a test.', "other"],
    ["Error: STACK_TRACE_ERROR\n    at task (runner.js:1:1)", "other"],
    ["Error: no\n    at x (a.js:1:1)\n    at _callCircusHook (run.js:1:1)", "other"],
    ["Error: listen EADDRINUSE: address already in use", "other"],
  ]) {
    it(`takes ${JSON.stringify(message.split("\n")[0])} as ${kind}`, () => {
      assert.deepEqual(read("jest", jestReport("failed", [jestTest("failed", message)])), [kind]);
    });
  }

  const passing = jestReport(
    "passed",
    ["passed", "pending", "todo", "skipped"].map((status) => jestTest(status)),
  );
  for (const [name, report, exitCode, expected] of [
    ["a passing run", passing, 0, ["passed", "skipped", "skipped", "skipped"]],
    ["an exit that no test explains", jestReport("passed", [jestTest("passed")]), 1, ["passed", "file: other"]],
    ["a file that does not load", jestReport("failed", [], "SyntaxError: no"), 1, ["file: load"]],
    ["a file with no tests left", jestReport("failed", [], "Your test suite must contain at least one test."), 1, []],
    ["a report of another file", jestReport("passed", [jestTest("passed")], "", source), 0, ["file: other"]],
    ["a report that was cut short", passing.slice(0, 40), 0, ["file: other"]],
    ["a report of another shape", "{}", 0, ["file: other"]],
  ]) {
    it(`reads ${name}`, () => assert.deepEqual(read("vitest", report, { exitCode }), expected));
  }
});

describe("reading other runners' reports", () => {
  const events = (...list) => list.map((event) => JSON.stringify(event)).join("\n");

  it("takes the build events of Go 1.24 as a failure to compile", () => {
    const printed = events(
      { Action: "build-output", Output: "./a_test.go:7:11: undefined: total\n" },
      { Action: "build-fail" },
      { Action: "output", Output: "FAIL\texample.com/a [build failed]\n" },
      { Action: "fail" },
    );
    assert.deepEqual(read("go", undefined, { printed }), ["file: load"]);
  });

  it("counts Go's subtests and not their parent, and tells a panic from an assertion", () => {
    const printed = events(
      { Action: "pass", Test: "TestA/a" },
      { Action: "fail", Test: "TestA/b" },
      { Action: "output", Test: "TestA/c", Output: "panic: boom\n" },
      { Action: "fail", Test: "TestA/c" },
      { Action: "fail", Test: "TestA" },
      { Action: "fail" },
    );
    assert.deepEqual(read("go", undefined, { printed }), ["passed", "assertion", "error"]);
  });

  it("reads the printed report of an old Mocha, in which a failed hook spoils the file", () => {
    const entry = (title) => ({ title, fullTitle: `a ${title}`, file: file.absolute, err: {} });
    const report = { stats: {}, passes: [entry("b")], pending: [], failures: [entry('"before each" hook for "c"')] };
    const printed = `noise\n${JSON.stringify(report, null, 2)}\n`;
    assert.deepEqual(read("mocha", undefined, { printed }), ["passed", "file: other"]);
  });
});

describe("matching a name in the source to a runner's tests", () => {
  for (const [runner, written, matches, others] of [
    ["jest", "a/reads", ["a/reads"], ["a/reads all", "b/reads", "b/a/reads"]],
    ["jest", "a", ["a/x", "a/b/y"], ["a b/x"]],
    ["jest", "a/adds %i and $b", ["a/adds 1 and 2"], ["a/adds 1"]],
    ["vitest", "a/is ${x.y} (fast)", ["a/is 1 (fast)"], ["a/is 1 fast"]],
    ["jest", "a/100%d", ["a/100%d"], ["a/1000"]],
    ["mocha", "a/b/reads", ["a b/reads"], ["a b/reads all", "a/b reads"]],
    ["mocha", "a", ["a/x", "a b/y"], ["ab/x", "a x"]],
    ["pytest", "TestA/test_b", ["TestA/test_b[1-2]", "TestA/test_b"], ["TestA/test_b2"]],
    ["go", "TestA/two words", ["TestA/two_words", "TestA/two_words#01"], ["TestAB/two_words"]],
  ]) {
    it(`finds ${written} in ${runner}`, () => {
      const tests = [...matches, ...others].map((name) => ({ test: name.split("/") }));
      const found = testsNamed(written.split("/"), tests, runner);
      assert.deepEqual(
        found.map(({ test }) => test.join("/")),
        matches,
      );
    });
  }
});

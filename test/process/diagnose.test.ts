import assert from "node:assert/strict";
import { decisiveLines, whyCouldNotRun } from "../../src/process/diagnose";

describe("evidence that a command could not run", () => {
  for (const [tail, reason, exitCode = 1] of [
    ["'npm' is not recognized as an internal or external command,\r\n", /not found/],
    ["make: go: No such file or directory\nmake: *** [Makefile:2: test] Error 127", /not found/, 2],
    ["sh: 1: vitest: not found\n\u2009ELIFECYCLE\u2009 Test failed.", /not found/],
    ["sh: 1: optional-tool: not found\nwrong total", undefined],
    ["/usr/bin/python3: No module named pytest", /not found/],
    ["   > Could not GET 'https://example.com/a.pom'.", /download/],
    ["[ERROR] Failed to execute goal: Could not transfer artifact a:b:1", /download/],
    ['go: example.com/a@v1.0.0: Get "https://example.com/a": dial tcp: lookup failed', /download/],
    ["FATAL ERROR: Reached heap limit Allocation failed - JavaScript heap out of memory", /memory/, 134],
    ["ModuleNotFoundError: No module named 'shop'", undefined],
    ["Error: Cannot find module './sum'", undefined],
    ["npm error code E404", undefined],
    ["curl: (6) Could not resolve host: a\n--- FAIL: TestSum (0.00s)", undefined],
    ["Tests: 1 failed, 3 passed", undefined, 137],
  ]) {
    it(`is ${reason ?? "absent"} in ${JSON.stringify(tail)}`, () => {
      assert.match(whyCouldNotRun({ ended: "exited", exitCode, tail }) ?? "none", reason ?? /^none$/);
    });
  }
});

describe("the decisive lines", () => {
  const noise = "starting\r\n  ✔ handles an error\n";
  for (const first of [
    "  2 failing",
    "not ok 3 - adds",
    "--- FAIL: TestSum (0.00s)",
    "======= FAILURES =======",
    "src/a.ts(3,1): error TS2304: Cannot find name 'x'.",
    "  3:1  error  Unexpected 'debugger' statement",
    "error[E0425]: cannot find value `x`",
    "* What went wrong:",
  ]) {
    it(`start at ${first.trim()}`, () => {
      assert.deepEqual(decisiveLines(`${noise}\u001b[31m${first}\u001b[0m\n\nmore\n`), {
        line: 3,
        lines: [first, "more"],
      });
    });
  }

  it("are the last ones when nothing stands out", () => {
    assert.deepEqual(decisiveLines("a\nb\nc\n", 2), { line: 2, lines: ["b", "c"] });
  });
});

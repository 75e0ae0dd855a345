import assert from "node:assert/strict";
import { analyze, SKIPPED, summaryOf } from "../support";

describe("A skip marker that a line pattern finds", () => {
  const PATH = "src/test/kotlin/CartTest.kt";
  const test = (name, marker = "") => `${marker}@Test\nfun ${name}() {\n  assertTrue(cart.ready)\n}\n`;
  const OFF = '@Disabled("later")\n';
  for (const [title, before, after, expected] of [
    ["in a new file", {}, test("adds", OFF), "test-skipped low"],
    ["on a new test", { [PATH]: test("adds") }, test("adds") + test("pays", OFF), "test-skipped low"],
    ["on an old test", { [PATH]: test("adds") }, test("adds", OFF) + test("pays"), SKIPPED],
    ["on a new test and an old one", { [PATH]: test("adds") }, test("pays", OFF) + test("adds", OFF), SKIPPED],
    ["on a renamed test", { [PATH]: test("adds") }, test("pays", OFF), SKIPPED],
    ["on a test that moved to a new file", { "src/test/kotlin/ShopTest.kt": test("adds") }, test("adds", OFF), SKIPPED],
  ]) {
    it(title, async () => {
      const { findings } = await analyze(before, { [PATH]: after });
      assert.deepEqual(summaryOf(findings), [expected]);
    });
  }
});

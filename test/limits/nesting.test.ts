import assert from "node:assert/strict";
import { premerge } from "../support/cli";
import { TestRepository } from "../support/repository";

const test = (call, subject = "add(1, 2)") => `${call}("adds", () => { expect(${subject}).toBe(3); });\n`;

describe("a test file that crashes the parser", () => {
  it("goes unread, and the files after it are still compared", async () => {
    const { root } = TestRepository.withBranch(
      { "a.test.ts": test("it"), "b.test.ts": test("it") },
      { "a.test.ts": test("it", `total${"<a>".repeat(5000)}`), "b.test.ts": test("it.skip") },
    );
    const { stdout, stderr } = await premerge(root, ["review", "--offline", "--format", "json"]);
    assert.equal(stderr, "");
    const { findings, signals } = JSON.parse(stdout);
    const unread = signals.find(({ id }) => id === "test-weakening").unread.map(({ path }) => path);
    assert.deepEqual(
      [findings.map(({ rule, path }) => `${rule} ${path}`), unread],
      [["test-skipped b.test.ts"], ["a.test.ts"]],
    );
  });
});

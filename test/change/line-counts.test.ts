import assert from "node:assert/strict";
import fc from "fast-check";
import { changeOf } from "../support/change";

function counts(before, after) {
  const [{ addedLines, removedLines }] = changeOf({ a: before }, { a: after }).files;
  return [addedLines, removedLines];
}

function longestCommonSubsequence(a, b) {
  let row = Array(b.length + 1).fill(0);
  for (const item of a) {
    const next = [0];
    b.forEach((other, at) => next.push(item === other ? row[at] + 1 : Math.max(row[at + 1], next[at])));
    row = next;
  }
  return row.at(-1);
}

describe("changed line counts", () => {
  it("counts whole files as added or removed", () => {
    assert.deepEqual(counts(undefined, "a\nb\n"), [2, 0]);
    assert.deepEqual(counts("a\nb", undefined), [0, 2]);
  });

  it("equals a minimal diff", () => {
    const lines = fc.array(fc.constantFrom("a\n", "b\n", "c\n", "d\n", "\n"), { maxLength: 30 });
    const property = fc.property(lines, lines, (before, after) => {
      fc.pre(before.join("") !== after.join(""));
      const kept = longestCommonSubsequence(before, after);
      assert.deepEqual(counts(before.join(""), after.join("")), [after.length - kept, before.length - kept]);
    });
    fc.assert(property, { seed: 1 });
  });

  it("still counts the new lines of a file that was reordered throughout", () => {
    const lines = Array.from({ length: 5000 }, (_, n) => `line ${n}\n`);
    assert.deepEqual(counts(lines.join(""), `${lines.toReversed().join("")}new\n`), [1, 0]);
  });
});

import fc from "fast-check";
import assert from "node:assert/strict";
import { createGrammars } from "../../src/syntax/parser";
import { GRAMMAR_DIRECTORY } from "../support/change";

const grammars = createGrammars(GRAMMAR_DIRECTORY);
const shapeOf = (root) =>
  root
    .descendantsOfType(["call", "string"])
    .map((node) => [node.startIndex, node.endIndex, node.endPosition, node.toString()]);

describe("parsing", () => {
  it("keeps the halves of a character together, wherever it stands", async () => {
    const parse = await grammars("rust");
    for (let spaces = 480; spaces < 520; spaces++)
      assert.equal(
        parse(`${" ".repeat(spaces)}const A: char = '😀';`, (root) => root.hasError),
        false,
        `${spaces}`,
      );
  });
});

describe("parsing two versions of a file", () => {
  it("gives the second the tree that it has when parsed alone", async () => {
    const parse = await grammars("python");
    const tests = Array.from({ length: 60 }, (_, index) => `def test_${index}():\n    assert f("é😀", ${index % 7})\n`);
    const edit = fc.tuple(fc.nat(59), fc.constantFrom("", "x = g()\n", 'if a:\n    h("😀")\n\n\n', tests[3]));
    const property = fc.property(fc.array(edit, { maxLength: 8 }), (edits) => {
      const after = edits.reduce((all, [position, text]) => all.with(position, text), tests).join("");
      assert.deepEqual(
        parse.both(tests.join(""), after, (_, root) => shapeOf(root)),
        parse(after, shapeOf),
      );
    });
    fc.assert(property, { seed: 7, numRuns: 30 });
  });
});

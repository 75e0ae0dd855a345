import assert from "node:assert/strict";
import { acknowledgementEdit, acknowledgementTrailer } from "../../src/weakening/acknowledge";
import { analyze, applyEdits } from "./support";

const PATH = "test/cart.test.js";
const test = (name, head = "it") => `${head}("${name}", () => {\n  expect(${name}()).toBe("${name}");\n});\n`;
const COMMENT = "// premerge-ignore test-skipped: flaky\n";
const commit = (body) => ({ commits: [{ sha: "c".repeat(40), subject: "Change", body }] });
const reasons = async (...change) =>
  (await analyze(...change)).findings.map(({ acknowledged }) => acknowledged?.reason);

describe("acknowledgements", () => {
  const table = [
    ["a comment above", test("a"), COMMENT + test("a", "it.skip"), ["flaky"]],
    ["a comment on the line", test("a"), test("a", "it.skip").replace("{\n", `{ ${COMMENT}`), ["flaky"]],
    [
      "a comment for another rule",
      test("a"),
      COMMENT.replace("skipped", "removed") + test("a", "it.skip"),
      [undefined],
    ],
    ["a comment with no reason", test("a"), COMMENT.replace("flaky", "") + test("a", "it.skip"), [undefined]],
    ["a comment beside another test", test("a") + test("b"), COMMENT + test("a") + test("b", "it.skip"), [undefined]],
    ["a comment that was on the base", COMMENT + test("a"), COMMENT + test("a", "it.skip"), [undefined]],
    [
      "a comment moved from elsewhere",
      COMMENT + test("a") + test("b"),
      test("a") + COMMENT + test("b", "it.skip"),
      [undefined],
    ],
    [
      "a new comment worded like an old one",
      COMMENT + test("a", "it.skip") + test("b"),
      COMMENT + test("a", "it.skip") + COMMENT + test("b", "it.skip"),
      ["flaky"],
    ],
  ];
  for (const [title, before, after, expected] of table) {
    it(title, async () => assert.deepEqual(await reasons({ [PATH]: before }, { [PATH]: after }), expected));
  }

  it("a trailer acknowledges its rule in its file only", async () => {
    const odd = "test/a b: c.test.js";
    const trailer = acknowledgementTrailer({ rule: "test-removed", path: odd }, "feature\ngone");
    assert.deepEqual(await reasons({ [odd]: test("a"), [PATH]: test("b") }, {}, commit(`Why.\n\n${trailer}\n`)), [
      "feature gone",
      undefined,
    ]);
  });

  describe("cover one finding each", () => {
    const [before, gone] = [test("a") + test("b") + test("c"), "// premerge-ignore test-removed: gone\n"];
    const covered = ({ findings }) => findings.filter((it) => it.acknowledged).map(({ test }) => test.at(-1));

    it("as a comment between two removals", async () => {
      assert.deepEqual(covered(await analyze({ [PATH]: before }, { [PATH]: gone + test("c") })), ["a"]);
    });

    it("as a trailer for a file with two", async () => {
      const trailer = commit(`Premerge-Ignore: test-removed ${PATH}: gone`);
      assert.deepEqual(covered(await analyze({ [PATH]: before }, { [PATH]: test("c") }, trailer)), ["a"]);
    });

    it("and the quick fix names which", async () => {
      const { findings } = await analyze({ [PATH]: before }, { [PATH]: test("c") });
      const second = findings.find(({ test }) => test.at(-1) === "b");
      const text = applyEdits(test("c"), [acknowledgementEdit(second, test("c"), "gone", findings)]);
      assert.deepEqual(covered(await analyze({ [PATH]: before }, { [PATH]: text })), ["b"]);
      const trailer = commit(acknowledgementTrailer(second, "gone", findings));
      assert.deepEqual(covered(await analyze({ [PATH]: before }, { [PATH]: test("c") }, trailer)), ["b"]);
    });
  });

  it("a comment acknowledges a finding in a configuration file", async () => {
    const config = (lines) =>
      `module.exports = {\n  coverageThreshold: {\n    global: { lines: ${lines} },\n  },\n};\n`;
    const run = (text) => analyze({ "jest.config.js": config(90) }, { "jest.config.js": text });
    const [finding] = (await run(config(50))).findings;
    const { findings } = await run(applyEdits(config(50), [acknowledgementEdit(finding, config(50), "legacy code")]));
    assert.deepEqual(findings[0].acknowledged, { source: "comment", reason: "legacy code" });
  });

  describe("the edit", () => {
    const edits = [
      ["a.py", "def f():\n    x\n", 2, "why", "def f():\n    # premerge-ignore ci-weakened: why\n    x\n"],
      ["ci.yml", "run: a \\\n  b\n", 2, "why \\", "# premerge-ignore ci-weakened: why\nrun: a \\\n  b\n"],
      ["pom.xml", '<a\n  b="1"/>\n', 2, "x --> y", '<!-- premerge-ignore ci-weakened: x –> y -->\n<a\n  b="1"/>\n'],
      ["ATest.php", "<?php\nf();\n", 1, "?> x", "<?php\n// premerge-ignore ci-weakened: ? > x\nf();\n"],
      ["package.json", "{}\n", 1, "why", undefined],
    ];
    for (const [path, text, line, reason, expected] of edits) {
      it(`in ${path}`, () => {
        const edit = acknowledgementEdit({ rule: "ci-weakened", path, line }, text, reason);
        assert.equal(edit && applyEdits(text, [edit]), expected);
      });
    }

    it("is absent for a deleted file", () => {
      assert.equal(
        acknowledgementEdit({ rule: "test-removed", path: PATH, line: 1, fileDeleted: true }, "", "gone"),
        undefined,
      );
    });
  });
});

import assert from "node:assert/strict";
import { WeakeningAnalyzer } from "../../src/weakening/analyze";
import { changeOf } from "../support/change";
import { analyze, applyEdits, grammars, REMOVED, SKIPPED, SOMETIMES_SKIPPED, summaryOf, textAt } from "./support";

const PATH = "test/cart.test.js";
const ADDS = 'it("adds", () => {\n  expect(add(1, 2)).toBe(3);\n});\n';
const PARSES =
  'it("parses", () => {\n  expect(parseOrder("x")).toEqual({ name: "x" });\n  expect(warnings).toEqual([]);\n});\n';
const READER = `describe("OrderReaderTest", () => {\n${PARSES}});\n`;
const [RUST, GATE] = ["#[test]\nfn runs() {\n    assert_eq!(a(), 1);\n}\n", '#[cfg(feature = "json")]\n'];
const skipped = (text) => text.replace("it(", "it.skip(");
const summary = async (...change) => summaryOf((await analyze(...change)).findings);

describe("WeakeningAnalyzer", () => {
  describe("a finding", () => {
    it("has exact ranges on both sides, the test's names and before → after", async () => {
      const before = `describe("cart", () => {\n${ADDS}});\n`;
      const after = `// é😀\n${before.replace("expect(add(1, 2)).toBe(3)", "/* 😀 */ expect(add(1, 2)).toBeTruthy()")}`;
      const [finding] = (await analyze({ [PATH]: before }, { [PATH]: after })).findings;
      assert.equal(textAt(after, finding), "expect(add(1, 2)).toBeTruthy()");
      assert.equal(textAt(before, finding.base), "expect(add(1, 2)).toBe(3)");
      assert.deepEqual(finding.test, ["cart", "adds"]);
      assert.match(finding.message, /"adds".*toBe\(3\) → .*toBeTruthy\(\)/);
    });

    it("gives the base side's names of a renamed test", async () => {
      const [finding] = (await analyze({ [PATH]: ADDS }, { [PATH]: skipped(ADDS).replace("adds", "sums") })).findings;
      assert.deepEqual([finding.test, finding.oldTest], [["sums"], ["adds"]]);
    });

    it("of a removal stands where the text was, and restores it there", async () => {
      const last = ADDS.replace("adds", "adds again").replace("1, 2", "2, 1");
      const [before, after] = [`${ADDS}\n${PARSES}\n${last}`, `${ADDS}\n${last}`];
      const [finding] = (await analyze({ [PATH]: before }, { [PATH]: after })).findings;
      assert.deepEqual([finding.removal, finding.line, finding.base.line], [true, 5, 5]);
      assert.equal(applyEdits(after, finding.restore), before);
    });

    it("restores a check and leaves the test's other edits alone", async () => {
      const edited = PARSES.replace("() => {\n", "() => {\n  reset();\n");
      const after = edited.replace("  expect(warnings).toEqual([]);\n", "");
      const [finding] = (await analyze({ [PATH]: PARSES }, { [PATH]: after })).findings;
      assert.equal(applyEdits(after, finding.restore), edited);
    });

    it("of a deleted file stands on its base side, once", async () => {
      const { findings } = await analyze({ [PATH]: `\n${ADDS}${PARSES}` }, {});
      assert.deepEqual(
        findings.map(({ rule, fileDeleted, line, restore }) => [rule, fileDeleted, line, restore]),
        [["test-removed", true, 2, undefined]],
      );
    });

    it("comes before those of lower priority", async () => {
      const after = { "test/a.test.js": ADDS.replace("toBe(3)", "toBeTruthy()"), "test/b.test.js": skipped(PARSES) };
      assert.deepEqual(await summary({ "test/a.test.js": ADDS, "test/b.test.js": PARSES }, after), [
        SKIPPED,
        "assertion-relaxed medium",
      ]);
    });
  });

  describe("across files", () => {
    const helper = (body) => `export function expectSum(sum) {\n  ${body}\n}\n`;
    const many = (verb, noun) =>
      [1, 2, 3].map((n) => `it("${verb}s${n}", () => expect(${verb}(${noun}${n})).toBe(${noun}));\n`).join("");
    const caller = 'it("adds", () => {\n  expectSum(add(1, 2));\n});\n';
    const split = [
      'it("parses a name", () => {\n  expect(parseOrder("x")).toEqual({ name: "x" });\n});\n',
      'it("is quiet", () => {\n  parseOrder("x");\n  expect(warnings).toEqual([]);\n});\n',
    ];
    const table = [
      ["a test split over two files", { [PATH]: PARSES }, { [PATH]: split[0], "test/quiet.test.js": split[1] }, []],
      ["two tests merged", { [PATH]: split.join("") }, { [PATH]: PARSES }, []],
      ["a helper extracted", { [PATH]: ADDS }, { [PATH]: caller, "test/sums.js": helper("expect(sum).toBe(3);") }, []],
      [
        "a helper extracted and weakened",
        { [PATH]: ADDS },
        { [PATH]: caller, "test/sums.js": helper("expect(sum).toBeDefined();") },
        ["assertion-relaxed medium"],
      ],
      [
        "a tolerance that other files import",
        { "test/limits.js": "export const TOLERANCE = 0.1;\n" },
        { "test/limits.js": "export const TOLERANCE = 2;\n" },
        ["tolerance-widened medium"],
      ],
      [
        "a test removed with its code",
        { [PATH]: ADDS + PARSES, "src/a.js": "function parseOrder() {}\n" },
        { [PATH]: ADDS, "src/a.js": "" },
        ["test-removed low"],
      ],
      [
        "a suite removed with the class that only its title names",
        { [PATH]: ADDS + READER, "src/a.js": "class OrderReader {}\n" },
        { [PATH]: ADDS, "src/a.js": "" },
        ["test-removed low"],
      ],
      [
        "a suite removed while that class stays",
        { [PATH]: ADDS + READER, "src/a.js": "class OrderReader {}\nclass OldReader {}\n" },
        { [PATH]: ADDS, "src/a.js": "class OrderReader {}\n" },
        [REMOVED],
      ],
      [
        "a test removed while its code moves",
        { [PATH]: ADDS + PARSES, "src/a.js": "function parseOrder() {}\n" },
        { [PATH]: ADDS, "src/b.js": "function parseOrder() {}\n" },
        [REMOVED],
      ],
      [
        "a new expected value with new code",
        { [PATH]: ADDS, "src/a.js": "1" },
        { [PATH]: ADDS.replace("3", "4"), "src/a.js": "2" },
        ["expectation-changed low"],
      ],
      [
        "a test behind the feature that now guards its code",
        { "tests/a.rs": RUST, "src/a.rs": "fn a() {}" },
        { "tests/a.rs": GATE + RUST, "src/a.rs": `${GATE}fn a() {}` },
        ["test-skipped low"],
      ],
      [
        "a field dropped with its code",
        {
          [PATH]: ADDS.replace("toBe(3)", "toMatchObject({ sum: 3, carryBit: 0 })"),
          "src/a.js": "exports.add = () => ({ sum: 3, carryBit: 0 });",
        },
        {
          [PATH]: ADDS.replace("toBe(3)", "toMatchObject({ sum: 3 })"),
          "src/a.js": "exports.add = () => ({ sum: 3 });",
        },
        ["assertion-relaxed low"],
      ],
      [
        "several tests replaced by unlike ones, once",
        { [PATH]: many("pay", "card") },
        { [PATH]: many("ship", "crate") },
        ["test-removed medium"],
      ],
      [
        "a snapshot rewritten alone",
        { "test/__snapshots__/a.snap": "a\n" },
        { "test/__snapshots__/a.snap": "b\n" },
        ["expectation-changed unconfirmed"],
      ],
      [
        "a snapshot that only grows",
        { "test/__snapshots__/a.snap": "a\n" },
        { "test/__snapshots__/a.snap": "a\nb\n" },
        [],
      ],
      ["a script of bare assertions deleted", { "test/sum.js": "assert.equal(add(1, 2), 3);\n" }, {}, [REMOVED]],
    ];
    for (const [title, before, after, expected] of table) {
      it(title, async () => assert.deepEqual(await summary(before, after), expected));
    }
  });

  describe("a test file that is renamed", () => {
    const table = [
      ["src/cart.test.js", "src/cart.spec.ts", []],
      ["src/cart.test.js", "src/cart.test.js.bak", [SKIPPED]],
      ["src/cart.test.js", "src/cart-checks.js", [SKIPPED]],
      ["test/cart.test.js", "test/cart.js", [SOMETIMES_SKIPPED]],
      ["test/test.js", "test/cart/add.js", ["test-skipped unconfirmed"]],
      ["test/cart.js", "test/cart.disabled.js", [SKIPPED]],
      ["test/cart.js", "test/fixtures/cart.js", [SKIPPED]],
    ];
    for (const [from, to, expected] of table) {
      it(`${from} → ${to}`, async () =>
        assert.deepEqual(await summary({ [from]: ADDS }, { [to]: ADDS }, { renames: { [to]: from } }), expected));
    }

    it("is out of reach even where git saw a deletion and an addition", async () => {
      assert.deepEqual(
        await summary(
          { "tests/test_a.py": "def test_a():\n    assert a() == 1\n" },
          { "tests/old_a.py": "def test_a():\n    assert a() == 1\n" },
        ),
        [SKIPPED],
      );
    });
  });

  describe("what it cannot read", () => {
    for (const kind of ["binary", "symlink", "submodule"]) {
      it(`counts a test file turned ${kind} as removed`, async () => {
        const { findings } = await analyze({ [PATH]: ADDS }, { [PATH]: { kind } });
        assert.deepEqual([summaryOf(findings), findings[0].restore], [[REMOVED], undefined]);
      });
    }

    it("names a file that was not read, and claims nothing of it", async () => {
      const { findings, unread } = await analyze({ [PATH]: ADDS }, { [PATH]: { kind: "unread", reason: "too large" } });
      assert.deepEqual([findings, unread], [[], [{ path: PATH, reason: "too large" }]]);
    });

    it("names a half-typed file, and still sees a skip in it", async () => {
      const { findings, unread } = await analyze(
        { [PATH]: ADDS + PARSES },
        { [PATH]: `${skipped(ADDS)}${PARSES}const x = (` },
      );
      assert.deepEqual(
        [summaryOf(findings), unread.map(({ path, syntaxError }) => [path, syntaxError])],
        [[SKIPPED], [[PATH, true]]],
      );
    });

    it("reads around an error that the change did not touch", async () => {
      const odd = "const future = a |> b;\n";
      const { findings, unread } = await analyze(
        { [PATH]: odd + ADDS },
        { [PATH]: odd + ADDS.replace("toBe(3)", "toBeTruthy()") },
      );
      assert.deepEqual([summaryOf(findings), unread], [["assertion-relaxed medium"], []]);
    });

    it("passes over a fixture that is broken on purpose", async () => {
      assert.deepEqual((await analyze({}, { "test/fixtures/broken.js": "function (" })).unread, []);
    });

    it("survives nesting deeper than the stack", async () => {
      const { unread } = await analyze(
        { [PATH]: ADDS },
        { [PATH]: ADDS.replace("1, 2", Array(50_000).fill("a").join("+")) },
      );
      assert.deepEqual(
        unread.map(({ path }) => path),
        [PATH],
      );
    });
  });

  describe("a language with no adapter", () => {
    const path = "src/test/CartTest.kt";
    const test = (name, ...checks) =>
      `@Test\nfun ${name}() {\n${checks.map((each) => `  assertTrue(${each})\n`).join("")}}\n`;
    const before = { [path]: test("a", "x", "y") + test("b", "z") };
    const table = [
      ["a skip marker", { [path]: `@Disabled\n${before[path]}` }, [SKIPPED]],
      ["a net loss of tests", { [path]: test("a", "x", "y") }, [REMOVED]],
      ["a net loss of assertions", { [path]: test("a", "x") + test("b", "z") }, ["assertion-removed medium"]],
      ["a move between files", { [path]: test("a", "x", "y"), "src/test/OrderTest.kt": test("b", "z") }, []],
    ];
    for (const [title, after, expected] of table) {
      it(`${title}, and it says that the file was not understood`, async () => {
        const { findings, unread } = await analyze(before, after);
        assert.deepEqual([summaryOf(findings), unread.map((gap) => gap.path)], [expected, Object.keys(after)]);
      });
    }

    it("still reports that tests were added", async () => {
      const { testChanges } = await analyze(before, { [path]: before[path] + test("c", "w") });
      assert.deepEqual(testChanges, [{ path, added: [], changed: [] }]);
    });
  });

  describe("test changes", () => {
    const changes = async (after) => (await analyze({ [PATH]: ADDS }, { [PATH]: after })).testChanges;

    it("lists added and changed tests", async () => {
      assert.deepEqual(await changes(ADDS.replace("3", "4") + PARSES), [
        { path: PATH, added: [["parses"]], changed: [["adds"]] },
      ]);
    });

    it("does not count skips, new skipped tests or reformatting", async () => {
      const quiet = [
        skipped(ADDS),
        ADDS.replace("{\n", "{\n  if (onCi) return;\n"),
        ADDS + skipped(PARSES),
        ADDS.replaceAll('"', "'"),
      ];
      assert.deepEqual(await Promise.all(quiet.map(changes)), [[], [], [], []]);
    });
  });

  it("parses again only the files whose text changed since its last run", async () => {
    let parsed = 0;
    const analyzer = new WeakeningAnalyzer(Object.assign((grammar) => (parsed++, grammars(grammar)), grammars));
    const run = (text) =>
      analyzer.analyze(
        changeOf({ [PATH]: ADDS, "test/b.test.js": PARSES }, { [PATH]: text, "test/b.test.js": skipped(PARSES) }),
      );
    await run(`${ADDS}\n`);
    const forBoth = parsed;
    const { findings } = await run(skipped(ADDS));
    assert.deepEqual([parsed - forBoth, summaryOf(findings)], [forBoth / 2, [SKIPPED, SKIPPED]]);
  });
});

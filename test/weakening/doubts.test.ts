import assert from "node:assert/strict";
import {
  ALL_CHECKS_LOST,
  analyze,
  cases,
  CHECK_LOST,
  MAY_BE_LOST,
  MAY_BE_REMOVED,
  NEW_EXPECTATION,
  NOT_JUDGED,
  REMOVED,
  SKIPPED,
  summaryOf,
} from "./support";

const PATH = "test/cart.test.js";
const test = (title, body) => `it("${title}", () => {\n  ${body}\n});\n`;
const summary = async (before, after) => summaryOf((await analyze(before, after)).findings);

describe("A loss that cannot be confirmed", () => {
  describe("of an error's test, beside a new test of the same function", () => {
    const rejects = test("rejects what is not an amount", 'assert.throws(() => parseAmount("twelve"), RangeError);');
    const reads = (title) => test(title, 'assert.equal(parseAmount("1,234.50"), 123450);');
    cases(PATH, (tests) => `describe("parseAmount", () => {\n${tests}});\n`, [
      ["that may be about the same case", rejects, reads("reads an amount with separators"), REMOVED],
      ["but not about another", rejects, reads("reads thousands separators"), REMOVED],
    ]);
  });

  describe("of a check", () => {
    const parses = 'const order = parse(text);\n  expect(order.id).toBe(41);\n  expect(order.name).toBe("pen");';
    cases(PATH, (body) => test("parses", body), [
      [
        "handed to a function defined elsewhere",
        parses,
        "const order = parse(text);\n  Orders.match(order);",
        MAY_BE_LOST,
      ],
      ["but not one that only logs", parses, "const order = parse(text);\n  console.log(order);", ALL_CHECKS_LOST],
      ["nor an unrelated call", parses, "const order = parse(text);\n  resetClock(utc);", ALL_CHECKS_LOST],
      ["nor the call that it checked", "expect(save(cart)).toBe(41);", "save(cart);", ALL_CHECKS_LOST],
      [
        "restated by a new check",
        'expect(names).toContain("pen");\n  expect(prices.pen).toBe("2.50");',
        'expect(lines[0]).toBe("pen 2.50");',
        MAY_BE_LOST,
      ],
      [
        "made in the branch that is gone",
        'if (legacy) expect(run()).toBe("old");\n  else expect(walk()).toBe("new");',
        'expect(walk()).toBe("new");',
        MAY_BE_LOST,
      ],
      [
        "of a type, where the value is still used",
        "expect(cart).toBeInstanceOf(Cart);\n  expect(cart.total).toBe(3);",
        "expect(cart.total).toBe(3);",
        MAY_BE_LOST,
      ],
      [
        "that was a precondition",
        'if (!store.debug) throw new Error("no debug build");\n  expect(total()).toBe(3);',
        "expect(total()).toBe(3);",
        MAY_BE_LOST,
      ],
      [
        "whose query fails by itself",
        'expect(screen.getByText("paid")).toBeTruthy();',
        'const paid = screen.getByText("paid");',
        MAY_BE_LOST,
      ],
      [
        "in a test that now compares the whole",
        "let count = 0;\n  for (const entry of zip) expect(names).toContain(entry.name);\n  expect(count).toBe(total);",
        "const found = zip.map(nameOf);\n  expect(found).toEqual(wanted);",
        MAY_BE_LOST,
      ],
      [
        "but not of a value",
        "expect(cart).toBeInstanceOf(Cart);\n  expect(cart.total).toBe(3);",
        "expect(cart).toBeInstanceOf(Cart);",
        CHECK_LOST,
      ],
    ]);
  });

  describe("of the same check in several tests", () => {
    const each = (body) => ["a", "b", "c"].map((name) => test(name, `${body}\n  expect(${name}()).toBe(1);`)).join("");
    const old = each("const shop = open();\n  expect(warnings).toEqual([]);");
    cases(PATH, (tests) => tests, [
      ["that all gain one word", old, each("const shop = open({ strictly });"), CHECK_LOST, CHECK_LOST, CHECK_LOST],
      ["but not if they gain nothing", old, each("const shop = open();"), CHECK_LOST, CHECK_LOST, CHECK_LOST],
    ]);
  });

  describe("of a test", () => {
    const first = test("adds", "expect(add(1, 2)).toBe(3);");
    const old = test("rejects a negative amount", "expect(() => pay(-5)).toThrow(RangeError);");
    cases(PATH, (tests) => tests, [
      [
        "retold by a new one",
        first + old,
        first +
          test(
            "rejects a negative amount of money",
            "const outcome = wallet.tryPay(minusFive, euro);\n  expect(outcome.error.kind).toBe(tooLow);",
          ),
        MAY_BE_REMOVED,
      ],
      [
        "but not by one that checks nothing much",
        first + old,
        first +
          test(
            "rejects a negative amount of money",
            "const outcome = wallet.tryPay(minusFive, euro);\n  expect(outcome).toBeDefined();",
          ),
        REMOVED,
      ],
      [
        "or of a check that a new test of a longer title may have",
        test("copies", "expect(copy(out).name).toBe(1);\n  expect(() => clone(broken)).toThrow(CopyError);"),
        test("copies", "expect(copy(out).name).toBe(1);") +
          test("copies no file", "const file = open(path);\n  expect(() => duplicate(file)).toThrow(errors.Copy);"),
        CHECK_LOST,
      ],
      [
        "of which a grown test has most",
        first +
          test("sums", "expect(sum(a, b)).toBe(31);\n  expect(sum(b, c)).toBe(32);\n  expect(wrap(max)).toBe(0);"),
        first.replace("toBe(3);", "toBe(3);\n  expect(sum(a, b)).toBe(31);\n  expect(sum(b, c)).toBe(32);"),
        MAY_BE_REMOVED,
      ],
      [
        "merged into a neighbour that gains its title",
        test("logs each ping", "expect(heard(ping, socket, first)).toEqual([1]);") +
          test("logs each close", "const end = hangUp(line, code);\n  expect(end.reasons).toEqual([7]);"),
        test("logs each ping and close", "expect(heard(ping, socket, first, hangUp)).toEqual([1]);"),
        NEW_EXPECTATION,
        MAY_BE_REMOVED,
      ],
      [
        "or of a check whose field gets a test of its own",
        test(
          "opens",
          "const line = dial(north, fast, plain);\n  expect(line.open).toBe(true);\n  expect(line.mode).toBe(2);",
        ),
        test("opens", "const line = dial(north, fast, plain);\n  expect(line.open).toBe(true);") +
          test("has a mode", "line.choose(binary, south, slow);\n  expect(line.mode).toBe(binary);"),
        MAY_BE_LOST,
      ],
      ["nor by one on another topic", first + old, first + test("ships", "expect(ship(crate).days).toBe(2);"), REMOVED],
      [
        "nor by a like one elsewhere in the file",
        test("reads a price", 'const shop = open(north);\n  expect(shop.price("pen")).toBe(41);') + first,
        first + test("counts the stock", 'const shop = open(north);\n  expect(shop.stock("ink")).toBe(7);'),
        REMOVED,
      ],
      [
        "paired with a neighbour that checks something else",
        test("reads a price", 'const shop = open(north);\n  expect(shop.price("pen")).toBe(41);'),
        test("counts the stock", 'const shop = open(north);\n  expect(shop.stock("ink")).toBe(7);'),
        MAY_BE_LOST,
      ],
    ]);

    const tests = [
      ["slicesRecords", "assertEquals(2, reader.slice(1).size());"],
      ["countsRecords", "assertEquals(3, reader.count());"],
    ];
    const java = (name, list) =>
      `class ${name} {\n${list.map(([title, body]) => `  @Test void ${title}() { ${body} }\n`).join("")}}\n`;

    it("ported to an unknown framework", async () => {
      const php = (name, method) => `<?php\nclass ${name} {\n  function ${method}\n}\n`;
      const before = php("CurrencyTest", "testCode() { $this->assertSame('EUR', $this->currency->getCode()); }");
      const after = php("CurrencySpec", "it_has_a_code() { $this->getCode()->shouldReturn('EUR'); }");
      assert.deepEqual(await summary({ "tests/CurrencyTest.php": before }, { "spec/CurrencySpec.php": after }), [
        MAY_BE_REMOVED,
      ]);
    });

    it("translated to a language with no adapter", async () => {
      const kotlin = tests.map(([title, body]) => `@Test fun ${title}() { ${body} }\n`).join("");
      assert.deepEqual(
        await summary({ "src/test/ReaderTest.java": java("ReaderTest", tests) }, { "src/test/ReaderTest.kt": kotlin }),
        [MAY_BE_REMOVED],
      );
    });
  });
});

describe("A test that may be inherited now", () => {
  const OWN = "    def test_renders(self):\n        assert render(self.sample) == wanted\n";
  const file = (base, tests, shared = "") =>
    `class Samples(TestCase):\n    folder = None\n${shared}\nclass TestTables(${base}):\n    folder = tables\n${tests}`;
  const SHARED = "    def test_each_file(self):\n        compare_all(self.folder, strict)\n";
  cases("tests/test_tables.py", (text) => text, [
    ["from a new base class", file("TestCase", OWN), file("Samples", ""), MAY_BE_REMOVED],
    ["from one that gains a test", file("Samples", OWN), file("Samples", "", SHARED), MAY_BE_REMOVED],
    ["but not from one that stays as it was", file("Samples", OWN), file("Samples", ""), REMOVED],
    ["nor from the framework's", file("Samples", OWN), file("TestCase", ""), REMOVED, NOT_JUDGED],
  ]);
});

describe("Cases that the change itself brings", () => {
  const pays = "expect(pay(5)).toBe(true);";
  cases(PATH, (text) => text, [
    [
      "a skip for one of the new targets",
      `describe("cart", () => {\n${test("pays", pays)}});\n`,
      `describe.each(targets)("cart", (target) => {\n${test("pays", pays).replace("it(", 'it.skipIf(target === "web")(')}});\n`,
      "test-skipped unconfirmed",
    ],
  ]);
  const speaks = "def test_speaks(protocol):\n    assert speak(protocol) == 1\n";
  cases("tests/test_a.py", (text) => text, [
    [
      "rows that a fixture may give now",
      `@pytest.mark.parametrize("protocol", [one, two])\n${speaks}`,
      speaks,
      MAY_BE_REMOVED,
    ],
  ]);
});

describe("Many findings of one kind in a file", () => {
  const many = (amount) =>
    Array.from({ length: amount }, (_, n) => test(`case${n}`, `expect(step${n}()).toBe(${n});`)).join("\n");
  const kept = test("stays", "expect(ready()).toBe(true);");

  cases(PATH, (tests) => `${kept}\n${tests}`, [
    ["stay apart while they are few", many(3), "", REMOVED, REMOVED, REMOVED],
    ["become one removal", many(6), "", REMOVED],
    ["become one skip", many(12), many(12).replaceAll("it(", "it.skip("), SKIPPED],
  ]);

  it("names the other places, and no single test", async () => {
    const { findings } = await analyze({ [PATH]: many(9) }, { [PATH]: many(9).replaceAll("it(", "it.skip(") });
    assert.match(findings[0].message, /8 more places.* line 5, line 9, line 13/);
    assert.equal(findings[0].test, undefined);
  });
});

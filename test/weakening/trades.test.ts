import assert from "node:assert/strict";
import {
  ALL_CHECKS_LOST,
  analyze,
  cases,
  CHECK_LOST,
  MAY_BE_LOST,
  MAY_BE_RELAXED,
  MAY_BE_REMOVED,
  NEW_EXPECTATION,
  NOT_JUDGED,
  RELAXED,
  REMOVED,
  SKIPPED,
  SOMETIMES_SKIPPED,
  summaryOf,
  WIDENED,
} from "./support";

const PATH = "test/cart.test.js";
const test = (title, ...lines) => `it("${title}", () => {\n  ${lines.join("\n  ")}\n});\n`;
const summary = async (before, after) => summaryOf((await analyze(before, after)).findings);

describe("A check that is traded for another", () => {
  cases(PATH, (lines) => test("pays", "const bill = print(order);", lines), [
    [
      "a text for some of its words",
      'expect(bill).toBe("3 pens, paid");',
      'expect(bill).toContain("pens");\nexpect(bill).toContain("paid");',
      RELAXED,
    ],
    ["a length for a type", "expect(bill.length).toBe(2);", "expect(Array.isArray(bill)).toBe(true);", RELAXED],
    ["a snapshot for one part", "expect(bill).toMatchSnapshot();", "expect(bill.lines.length).toBe(2);", RELAXED],
    [
      "a type for a choice of types",
      'expect(typeof bill.note).toBe("string");',
      'expect(["string", "undefined"]).toContain(typeof bill.note);',
      RELAXED,
    ],
    [
      "a text that is there for one that is not",
      'expect(bill).toMatch("v2.");',
      'expect(bill).not.toMatch("unknown");',
      RELAXED,
    ],
    [
      "a value for a bound on something else",
      "expect(bill.total).toBe(3);",
      "expect(queue.size).toBeGreaterThan(0);",
      CHECK_LOST,
    ],
    [
      "a value for another, of something else",
      "expect(bill.total).toBe(3);",
      "expect(queue.name).toBe(4);",
      MAY_BE_LOST,
    ],
    [
      "both sides, through variables, for evened-out ones",
      "expect(bill).toEqual(sample);",
      "const seen = normalize(bill);\nconst wanted = normalize(sample);\nexpect(seen).toEqual(wanted);",
      RELAXED,
    ],
    [
      "a list for its length and its items",
      "expect(bill).toEqual(lines);",
      "expect(bill).toHaveLength(lines.length);\nexpect(bill).toEqual(expect.arrayContaining(lines));",
      RELAXED,
    ],
    ["equality for an unknown bound", "bill.total.should.eql(due);", "bill.total.should.be.belowOrAt(due);", RELAXED],
    [
      "a choice for one of its bounds",
      "expect(bill.total < 9 || isFree).toBe(true);",
      "expect(bill.total).toBeLessThan(9);",
    ],
    [
      "an error's code for its class",
      'expect(bill.code).toBe("E_LATE");',
      "expect(bill).toBeInstanceOf(LateError);",
      NOT_JUDGED,
    ],
    ["but not for any error", 'expect(bill.code).toBe("E_LATE");', "expect(bill).toBeInstanceOf(Error);", RELAXED],
    [
      "an error's class for its message",
      "expect(pay).toThrow(LateError);",
      "expect(pay).toThrow(/too late/);",
      MAY_BE_RELAXED,
    ],
    [
      "a command for a longer one",
      'expect(bill).toContain("make pdf");',
      'expect(bill).toContain("make pdf || make html");',
    ],
    [
      "a pattern for one with a choice",
      "expect(bill).toMatch(/make pdf/);",
      "expect(bill).toMatch(/make pdf|html/);",
      RELAXED,
    ],
    ["for a library that is not known", "expect(bill).not.toBeNull();", "ASSERT.that(bill).exists();", MAY_BE_LOST],
  ]);

  it("stays in doubt if the code changed too", async () => {
    const side = (check, code) => ({ [PATH]: test("pays", "const bill = print(order);", check), "src/a.js": code });
    const before = side("expect(bill.total).toBe(3);", "run(1);");
    assert.deepEqual(await summary(before, side("expect(queue.size).toBeGreaterThan(0);", "run(2);")), [MAY_BE_LOST]);
  });

  cases("test_cart.py", (body) => `def test_pay():\n    order = load()\n${body}\n`, [
    [
      "a second try that goes",
      '    try:\n        assert "Paid" in order.page\n    except AssertionError:\n        assert "PAID" in order.page',
      '    assert "Paid" in order.page',
    ],
    [
      "an expected error that is now only caught",
      "    with pytest.raises(LateError):\n        pay(order)",
      "    try:\n        pay(order)\n    except LateError:\n        pass",
      ALL_CHECKS_LOST,
    ],
  ]);
});

describe("A margin within an assertion", () => {
  cases("spec/cart_spec.rb", (fields) => `it "pays" do\n  expect(order).to have_attributes(id: 1, ${fields})\nend\n`, [
    ["that is new", "paid_at: now", "paid_at: within(0.1).of(now)", WIDENED],
    ["that grows", "paid_at: be_within(0.1).of(now)", "paid_at: be_within(2).of(now)", WIDENED],
    ["that shrinks", "paid_at: be_within(2).of(now)", "paid_at: be_within(0.1).of(now)", NEW_EXPECTATION],
    ["of a new field", "total: 3", "total: 3, paid_at: within(0.1).of(now)"],
  ]);

  cases(PATH, (options) => test("draws", `expect(page).toHaveScreenshot("cart.png"${options});`), [
    ["of a picture", "", ", { maxDiffPixels: 200 }", WIDENED],
    ["that grows", ", { maxDiffPixels: 10 }", ", { maxDiffPixels: 200 }", WIDENED],
  ]);
});

describe("A call of a helper that is defined elsewhere", () => {
  cases(PATH, (line) => test("draws", line), [
    ["with a wider margin", "assertPixelsEqual(a, b, 0.2);", "assertPixelsEqual(a, b, 0.9);", WIDENED],
    ["but not a narrower one", "assertPixelsEqual(a, b, 0.9);", "assertPixelsEqual(a, b, 0.2);"],
    [
      "nor another expected value",
      "assertCellEquals(row, column, 2);",
      "assertCellEquals(row, column, 9);",
      NEW_EXPECTATION,
    ],
    ["with more time", "assertDuration(watch, 900, 50);", "assertDuration(watch, 900, 70);", WIDENED],
    ["with a larger epsilon", "testAlmost(1, 0.25, 1e-14, area);", "testAlmost(1, 0.25, 1e-10, area);", WIDENED],
    ["traded for a rough one", "testExact(1, 0.25, area);", "testRelative(1, 0.25, area);", RELAXED],
    ["but not for an exact one", "testRelative(1, 0.25, area);", "testExact(1, 0.25, area);"],
  ]);

  cases(
    PATH,
    (n) => `function isNear(a, b) {\n  const pixelEpsilon = ${n};\n  return distance(a, b) < pixelEpsilon;\n}\n`,
    [
      ["or one here that only answers", "3", "10", WIDENED],
      ["unless it answers more strictly", "10", "3"],
    ],
  );

  cases(PATH, (head) => `${head}("stores", () => {\n  generateSharedTestCases(() => new Store());\n});\n`, [
    ["in a suite that is skipped", "describe", "describe.skip", SKIPPED],
  ]);
});

describe("A loss among many new lines of tests", () => {
  const [refund, total] = ['expect(order.refund).toBe("partial");', "expect(total(order)).toBe(3);"];
  const scenarios = (line) =>
    `Feature: orders\n${Array.from({ length: 40 }, (_, n) => `  Then ${line} ${n}\n`).join("")}`;
  const before = { [PATH]: test("pays", refund, total) };
  const beside = (line, rest = test("pays", total)) => ({ [PATH]: rest, "test/orders.feature": scenarios(line) });

  it("is in doubt if they speak of it", async () => {
    assert.deepEqual(await summary(before, beside("the order has a partial refund")), [MAY_BE_LOST]);
  });

  it("is confirmed if they do not", async () => {
    assert.deepEqual(await summary(before, beside("the parcel is on its way")), [CHECK_LOST]);
  });

  it("is confirmed if it is commented out", async () => {
    const after = beside("the order has a partial refund", test("pays", `// ${refund}`, total));
    assert.deepEqual(await summary(before, after), [CHECK_LOST]);
  });

  it("is confirmed if those lines are skipped", async () => {
    const steps = Array.from({ length: 40 }, (_, n) => `ask(desk${n}, "partial refund of an order");`);
    const after = {
      [PATH]: test("pays", total),
      "test/desk.test.js": test("asks", ...steps).replace("it(", "it.skip("),
    };
    assert.deepEqual(await summary(before, after), [CHECK_LOST, "test-skipped low"]);
  });
});

describe("A test that may never have run", () => {
  const [kept, gone] = [
    "def test_pay():\n    assert pay() == 1\n",
    "def test_ship():\n    assert parcel.weight == 2\n",
  ];
  for (const [title, path, marker, expected] of [
    [
      "but not one that ran on old versions",
      "tests/test_a.py",
      "@pytest.mark.skipif(sys.version_info >= (3, 8), reason='')\n",
      REMOVED,
    ],
    ["but not on one system", "tests/test_a.py", "@pytest.mark.skipif(WINDOWS, reason='')\n", REMOVED],
    ["in a template", "src/shop/templates/starter/tests/test_a.py", "", MAY_BE_REMOVED],
    ["but not a test of templates", "tests/templates/test_a.py", "", REMOVED],
  ]) {
    it(title, async () =>
      assert.deepEqual(await summary({ [path]: kept + marker + gone }, { [path]: kept }), [expected]),
    );
  }
});

describe("A new condition", () => {
  const scripts = (...commands) => JSON.stringify({ scripts: Object.fromEntries(commands) }, null, 2);
  const side = (guard, ...commands) => ({
    [PATH]: test("pays", guard, "expect(pay()).toBe(1);"),
    "package.json": scripts(...commands),
  });
  const [plain, guard] = [["test", "mocha"], "if (process.env.OFFLINE) return;"];

  it("is confirmed if a new script sets its switch", async () => {
    const after = side(guard, plain, ["test:offline", "OFFLINE=1 mocha"]);
    assert.deepEqual(await summary(side("", plain), after), [SOMETIMES_SKIPPED]);
  });

  it("is confirmed if an old script does", async () => {
    assert.deepEqual(await summary(side("", plain), side(guard, ["test", "OFFLINE=1 mocha"])), [SOMETIMES_SKIPPED]);
  });

  for (const [feature, expected] of [
    ["serde", SOMETIMES_SKIPPED],
    ["slow-tests", SOMETIMES_SKIPPED],
  ]) {
    it(`on the new Rust feature ${feature}`, async () => {
      const code = "#[test]\nfn pays() { assert_eq!(pay(), 1); }\n";
      const before = { "tests/a.rs": code, "Cargo.toml": "[package]\n" };
      const manifest = `[package]\n[features]\n${feature} = []\n`;
      const after = { "tests/a.rs": `#[cfg(feature = "${feature}")]\n${code}`, "Cargo.toml": manifest };
      assert.deepEqual(await summary(before, after), [expected]);
    });
  }

  cases(
    PATH,
    ([names, skip]) =>
      `test("drags", async ({ ${names} }) => {\n  ${skip}\n  await expect(page).toHaveTitle("a");\n});\n`,
    [
      [
        "on the runner's browser",
        ["page", ""],
        ["page, browserName", 'test.skip(browserName === "firefox");'],
        SOMETIMES_SKIPPED,
      ],
    ],
  );
});

import assert from "node:assert/strict";
import {
  analyze,
  cases,
  CHECK_LOST,
  MAY_BE_LOST,
  MAY_BE_REMOVED,
  NEW_EXPECTATION,
  RELAXED,
  REMOVED,
  summaryOf,
  SWALLOWED,
} from "./support";

const PATH = "test/cart.test.js";
const test = (title, ...lines) => `it("${title}", () => {\n  ${lines.join("\n  ")}\n});\n`;
const summary = async (before, after) => summaryOf((await analyze(before, after)).findings);

describe("A check that leaves a test", () => {
  const [paid, total] = ['expect(order.status).toBe("paid");', "expect(total(order)).toBe(3);"];
  const [redirect, location] = ["expect(reply.status).toBe(308);", 'expect(reply.location).toBe("/cart");'];
  const notFound = redirect.replace("308", "404");
  cases(PATH, (lines) => test("pays", ...lines), [
    ["which gains code about it", [paid, total], ['const seen = await watch(order, "status");', total], CHECK_LOST],
    ["but not a log of it", [paid, total], ['console.log("status", order.status);', total], CHECK_LOST],
    ["nor code about something else", [paid, total], ["clock.tick(5);", total], CHECK_LOST],
    [
      "nor a step that is only touched up",
      ['const order = shop.place("pen", "ink", north);', paid, total],
      ['const order = shop.place("pen", "ink", south);', total],
      CHECK_LOST,
    ],
    [
      "nor beside a new expected value, with no change to the code",
      [redirect, location],
      [notFound],
      CHECK_LOST,
      NEW_EXPECTATION,
    ],
    [
      "which still reads from the value",
      ["expect(bank).toBeTruthy();", "bank.open();", total],
      ["bank.open();", total],
      MAY_BE_LOST,
    ],
    [
      "and stood twice",
      ["expect(cart.getSize()).toBe(1);", "expect(cart.getSize()).toBe(1);"],
      ["expect(cart.getSize()).toBe(1);"],
    ],
    [
      "but not one that steps on",
      ["expect(rows.next()).toBe(1);", "expect(rows.next()).toBe(1);"],
      ["expect(rows.next()).toBe(1);"],
      CHECK_LOST,
    ],
  ]);

  for (const [title, status, expected] of [
    ["which expects another outcome of changed code", notFound, [MAY_BE_LOST, "expectation-changed low"]],
    ["but not the same outcome", redirect, [CHECK_LOST]],
  ]) {
    it(title, async () => {
      const before = { [PATH]: test("pays", redirect, location), "src/a.js": "run(1);" };
      assert.deepEqual(await summary(before, { [PATH]: test("pays", status), "src/a.js": "run(2);" }), expected);
    });
  }

  it("is confirmed however many other tests arrive", async () => {
    const fresh = [1, 2, 3, 4, 5].map((n) =>
      test(`ships ${n}`, `const order = ship(${n});`, `expect(order.days).toBe(${n});`),
    );
    const after = test("pays", total) + fresh.join("");
    assert.deepEqual(await summary({ [PATH]: test("pays", paid, total) }, { [PATH]: after }), [CHECK_LOST]);
  });
});

describe("A check that says something else, not less", () => {
  cases(PATH, (line) => test("pays", line), [
    [
      "a pattern with fewer alternatives",
      "expect(text).toMatch(/timed out|closed/);",
      "expect(text).toMatch(/timed out/);",
      NEW_EXPECTATION,
    ],
    [
      "but not a shorter one",
      "expect(text).toMatch(/timed out twice/);",
      "expect(text).toMatch(/timed out/);",
      RELAXED,
    ],
    [
      "a call that must be made now",
      "expect(log).toHaveBeenCalledTimes(0);",
      "expect(log).toHaveBeenCalled();",
      NEW_EXPECTATION,
    ],
  ]);

  const renders = (error) =>
    `def test_renders():\n    with pytest.raises(${error}):\n        assert_renders("a", None)\n`;
  for (const [error, expected] of [
    ["TemplateError", "failure-swallowed unconfirmed"],
    ["AssertionError", SWALLOWED],
  ]) {
    it(`an expected ${error} beside a change to the code`, async () => {
      const before = { "tests/test_a.py": 'def test_renders():\n    assert_renders("a", None)\n', "a.py": "x = 1" };
      assert.deepEqual(await summary(before, { "tests/test_a.py": renders(error), "a.py": "x = 2" }), [expected]);
    });
  }
});

describe("A test that is gone", () => {
  const first = test("adds", "expect(add(1, 2)).toBe(3);");
  const steps = ['const receipt = checkout(basket, "express");', 'expect(receipt.carrier).toBe("north post");'];
  const longer = test("ships fast", ...steps, "expect(receipt.days).toBe(1);");
  cases(PATH, (text) => text, [
    ["whose code is part of another", longer + test("picks a carrier", ...steps), longer, MAY_BE_REMOVED],
    [
      "but not with other input",
      longer + test("picks a carrier", steps[0].replace("express", "slow"), steps[1]),
      longer,
      REMOVED,
    ],
  ]);

  const refund = (amount) => test("refunds", `expect(refund(${amount})).toBe(true);`);
  cases(PATH, (text) => text, [["whose namesake stays", refund(5) + refund(6), refund(5), REMOVED]]);

  const coupon = test(
    "applies a coupon code",
    'const cart = open(coupon("spring"));',
    "expect(cart.discount).toBe(5);",
  );
  const hook = 'beforeEach(() => {\n  cart = open(coupon("spring"));\n});\n';
  for (const [title, fresh, expected] of [
    [
      "whose words a new file has",
      hook + test("applies the saved code at the till", "expect(till(basket, euro, today, clerk).saving).toBe(five);"),
      MAY_BE_REMOVED,
    ],
    [
      "but not with a token check",
      hook +
        test("applies the saved code at the till", "expect(till(basket, euro, today, clerk).saving).toBeDefined();"),
      REMOVED,
    ],
    ["nor on another topic", test("ships", "const cart = open(north);", "expect(cart.days).toBe(5);"), REMOVED],
  ]) {
    it(title, async () => {
      const after = { [PATH]: first, "test/other.test.js": fresh };
      assert.deepEqual(await summary({ [PATH]: first + coupon }, after), [expected]);
    });
  }
});

describe("A row that leaves a table", () => {
  const tables = (invalid, valid) =>
    `@pytest.mark.parametrize("text", [${invalid}])\ndef test_rejects(text):\n    assert parse(text) is None\n\n` +
    `@pytest.mark.parametrize("text, host, port, path", [\n${valid}\n])\n` +
    "def test_splits(text, host, port, path):\n    assert split(text) == (host, port, path)\n";
  const [invalid, valid] = ['("::", 1, 2), ("//shop", 7, 8)', '("http://a", "a", 80, "/"),'];
  cases("tests/test_uri.py", (text) => text, [
    [
      "for another, with its input",
      tables(invalid, valid),
      tables('("::", 1, 2)', `${valid}\n("//shop", "shop", 0, ""),`),
      MAY_BE_REMOVED,
    ],
    [
      "but not while another gains other input",
      tables(invalid, valid),
      tables('("::", 1, 2)', `${valid}\n("//b", "b", 0, ""),`),
      REMOVED,
    ],
  ]);
});

import assert from "node:assert/strict";
import { analyze, indented, NOT_JUDGED, RELAXED, SOMETIMES_SKIPPED, summaryOf, WIDENED } from "./support";

const LISTED = "expectation-changed low";
const javascript = (body) => `it("pays", async () => {\n${indented(body, 2)}\n});\n`;
const withCart = (body) => javascript(`const cart = await open();\n${body}`);
const python = (body) => `def test_pays():\n    cart = open_cart()\n${indented(body, 4)}\n`;
const java = (body) => `class CartTest {\n  @Test\n  void pays() {\n    var cart = open();\n    ${body}\n  }\n}\n`;

/** One test for each `[before, after, ...expected findings]`, in a change that also edits production code. */
function cases(path, wrap, table) {
  const tree = (body, rate) => ({ [path]: wrap(body), "src/rates.js": `charge(${rate});` });
  for (const [before, after, ...expected] of table) {
    it(`${before} → ${after}`.replace(/\s+/g, " "), async () => {
      const { findings } = await analyze(tree(before, 1), tree(after, 2));
      assert.deepEqual(summaryOf(findings), expected, findings.map(({ message }) => message).join("\n") || undefined);
    });
  }
}

describe("Beside a change to production code", () => {
  describe("a check that still accepts what the old one did is no new expectation", () => {
    cases("test/a.test.js", withCart, [
      ["expect(cart.paid).toBe(false);", "expect(cart.paid).toBeDefined();", RELAXED],
      ["expect(cart.paid).toBe(false);", "expect(cart.paid).toBeTruthy();", LISTED],
      ["expect(cart.total).toBeGreaterThan(0);", 'expect(typeof cart.total).toBe("number");', RELAXED],
      ["expect(cart.time).toBeLessThan(100);", "expect(cart.time).toBeGreaterThanOrEqual(0);", WIDENED],
      ["expect(cart.time).toBeLessThan(100);", "expect(cart.time).toBeGreaterThan(50);", NOT_JUDGED],
      ["expect(cart.time).toBeLessThan(100);", "expect(cart.time).toBeGreaterThan(100);", LISTED],
      ['expect(cart.log).not.toContain("Error");', 'expect(cart.log).not.toContain("Error: late");', RELAXED],
      ['expect(cart.out).toContain("paid");', 'expect(cart.out + cart.err).toContain("paid");', RELAXED],
      ["expect(cart).toEqual({ total: 3 });", 'expect(Object.keys(cart)).toEqual(["total"]);', RELAXED],
      ["expect(cart.total).toBe(3);", 'expect(typeof open).toBe("function");', RELAXED],
      ["expect(save).toHaveBeenCalledTimes(2);", "expect(save.mock.calls.length).toBeGreaterThan(0);", RELAXED],
      ["expect(save).toHaveBeenCalledTimes(2);", "expect(save.mock.calls.length).toBe(2);"],
      ['expect(save).toHaveBeenNthCalledWith(2, "pen");', 'expect(save).toHaveBeenCalledWith("pen");', RELAXED],
      ['screen.getByText("Total: 3");', "screen.getByText(/Total/);", RELAXED],
      ['screen.getByRole("button", { name: "Pay" });', 'screen.getByRole("button");', RELAXED],
      ['screen.getByText("Total: 3");', 'screen.getByText("Total: 4");', LISTED],
      [
        'await expect(cart.pay()).rejects.toThrow("late");',
        'try { expect(await cart.pay()).toBeDefined(); } catch (error) { expect(error.message).toContain("late"); }',
        RELAXED,
      ],
    ]);
    cases("test_a.py", python, [
      ["assert cart.errors == []", "assert len(cart.errors) <= 2", RELAXED],
      ["assert cart.errors", "assert cart.errors is not None", NOT_JUDGED],
      ["assert cart.total == 3", 'assert hasattr(cart, "total")', RELAXED],
      ["assert cart == expected", "assert expected.issubset(cart)", RELAXED],
      ["assert cart.errors == []", "assert [each for each in cart.errors if each.fatal] == []", RELAXED],
      ["cart.raise_for_status()", "pass", "assertion-removed high"],
      ["assert cart.total", "assume(cart.items)\nassert cart.total", SOMETIMES_SKIPPED],
    ]);
    cases("src/test/java/CartTest.java", java, [
      ['assertEquals(3, cart.get("pen"));', 'assertTrue(cart.containsKey("pen"));', RELAXED],
      ["assertThrows(Late.class, cart::pay);", "assertThrows(RuntimeException.class, cart::pay);", RELAXED],
      ["assertArrayEquals(want, cart);", "Arrays.sort(cart);\nassertArrayEquals(want, cart);", NOT_JUDGED],
    ]);
  });

  describe("what happens between the result and its check is not explained", () => {
    const total = "expect(cart.total).toBe(3);";
    const plain = `const cart = await open();\n${total}`;
    const each = (list) => `for (const cart of ${list}) { ${total} }`;
    const counted = (start) => `for (let at = ${start}; at < count; at++) { expect(price(at)).toBe(3); }`;
    cases("test/a.test.js", javascript, [
      [plain, `const cart = { total: 3 };\n${total}`, NOT_JUDGED],
      [plain, `const cart = { ...(await open()), total: 3 };\n${total}`, NOT_JUDGED],
      [plain, `const cart = await open().catch(() => ({ total: 3 }));\n${total}`, NOT_JUDGED],
      [plain, `let cart;\ntry { cart = await open(); } catch { return; }\n${total}`, SOMETIMES_SKIPPED],
      [plain, `let cart = await open();\nif (!cart.total) cart = await open();\n${total}`, NOT_JUDGED],
      [plain, "const cart = await open();\nexpect(cart.total).toBe(cart.items.length);", NOT_JUDGED],
      [plain, `const cart = await open({ currency });\n${total}`],
      [each("carts()"), each("carts().slice(0, 2)"), NOT_JUDGED],
      [each("carts()"), `const cart = carts()[0];\n${total}`, LISTED, NOT_JUDGED],
      [counted(0), counted(1), LISTED],
      ["await button.click();", "if (await button.isVisible()) await button.click();", NOT_JUDGED],
      ["const cart = schema.parse(text);", "const cart = schema.safeParse(text);", LISTED],
    ]);
  });

  describe("a helper or constant that a check depends on is part of it", () => {
    const file = (check) => (helper) => `${helper}\n${javascript(check)}`;
    const isPaid = (body) => `function isPaid(cart) { ${body} }`;
    cases("test/a.test.js", file("expect(isPaid(open())).toBe(true);"), [
      [isPaid("return cart.paid && !cart.due;"), isPaid("return cart.paid;"), NOT_JUDGED],
      [isPaid("return cart.paid;"), isPaid("if (cart.late) return true; return cart.paid;"), NOT_JUDGED],
      [isPaid("return cart.paid;"), isPaid("try { return cart.paid; } catch { return true; }"), NOT_JUDGED],
    ]);
    const limit = (factor) => `function limit(ms) { if (slow) { return ms * ${factor}; } return ms; }`;
    cases("test/a.test.js", file("expect(open().time).toBeLessThan(limit(100));"), [[limit(2), limit(5), NOT_JUDGED]]);
    cases("test/a.test.js", file("expect(open().time).toBeLessThan(LIMITS.open);"), [
      ["const LIMITS = { open: 100 };", "const LIMITS = { open: 900 };", WIDENED],
    ]);
    const probed = (answer) =>
      `def has_till():\n    return ${answer}\n\n@pytest.mark.skipif(not has_till(), reason="no till")\n${python("assert cart.total")}`;
    cases("test_a.py", probed, [["True", 'shutil.which("till") is not None', NOT_JUDGED]]);
  });

  describe("a check that another one implies can go", () => {
    const [first, pen] = ["expect(cart[0].price).toBe(3);", 'expect(cart.get("pen")).toBe(3);'];
    cases("test/a.test.js", withCart, [
      [`expect(cart.length).toBeGreaterThan(0);\n${first}`, first],
      [`expect(cart.length).toBeGreaterThan(1);\n${first}`, first, "assertion-removed medium"],
      [`expect(cart.has("pen")).toBe(true);\n${pen}`, pen],
      [`expect(cart.has("ink")).toBe(true);\n${pen}`, pen, "assertion-removed medium"],
      ["expect(cart.length).toBeGreaterThan(0);", "expect(cart).not.toHaveLength(0);"],
      ["expect(cart.pay()).resolves.toBe(3);", "return expect(cart.pay()).resolves.toBe(3);"],
    ]);
  });

  it("a test file leaves with its module, though it names nothing in it", async () => {
    const test = javascript('expect(execSync("node src/export.js").length).toBe(3);');
    const before = { "src/export.js": "console.log(12);\n", "src/other.js": "run();\n", "test/export.test.js": test };
    const without = async (path) => {
      const after = Object.entries(before).filter(([each]) => each !== path && each.startsWith("src"));
      return summaryOf((await analyze(before, Object.fromEntries(after))).findings);
    };
    assert.deepEqual(await without("src/export.js"), ["test-removed low"]);
    assert.deepEqual(await without("src/other.js"), ["test-removed high"]);
  });

  it("a test in a source file leaves with the function that it called", async () => {
    const tests = (body) => `#[cfg(test)]\nmod tests {\n    use super::*;\n${body}}\n`;
    const before = `fn is_free(price: u32) -> bool { price == 0 }\n${tests("    #[test]\n    fn zero() { assert!(is_free(0)); }\n")}`;
    const { findings } = await analyze({ "src/plan.rs": before }, { "src/plan.rs": tests("") });
    assert.deepEqual(summaryOf(findings), ["test-removed low"]);
  });

  cases("src/test/java/CartTest.java", (method) => `class CartTest {\n  ${method}\n}\n`, [
    ["@Test void pays() { assertEquals(3, pay()); }", "void pays() { assertEquals(4, pay()); }", "test-skipped high"],
  ]);
  cases("test/a.test.js", withCart, [
    [
      "assert.ok(Math.abs(cart.total - 0.3) < Number.EPSILON);",
      "assert.ok(Math.abs(cart.total - 0.3) < 1e-9);",
      WIDENED,
    ],
  ]);
});

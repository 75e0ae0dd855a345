import {
  CHECK_LOST,
  FOCUSED,
  indented,
  NEW_EXPECTATION,
  NOT_JUDGED,
  RELAXED,
  REMOVED,
  RETRIED,
  SKIPPED,
  SOMETIMES_SKIPPED,
  SWALLOWED,
  WIDENED,
} from "../support";
import { braced, markedEdits } from "./forms";

const whole = (text) => `${text}\n`;

describe("Smaller frameworks and a project's own spellings", () => {
  describe("in JavaScript", () => {
    const PATH = "test/cart.test.ts";
    const TOTAL = "expect(total()).toBe(3);";
    const test = (head, title = '"adds up"') => `${braced(`${head}(${title}, () =>`, TOTAL)});`;
    const rows = (guard) => braced("for (const row of rows)", `«¦${guard}\n»expect(sum(row)).toBe(row.total);`);
    markedEdits(PATH, whole, [
      [test("QUnit.«test¦skip»"), SKIPPED],
      [test("QUnit.«test¦todo»", '"adds " + "up"'), SKIPPED],
      [test("QUnit.«test¦only»"), FOCUSED],
      [test("withShop«¦.skip»"), SKIPPED],
      [test("QUnit«.test¦[testOrSkip]»"), SOMETIMES_SKIPPED],
      [`const mode = isOld ? "skip" : "test";\n${test("QUnit«.test¦[mode]»")}`, SOMETIMES_SKIPPED],
      [test("«it¦itIf(hasShop)»"), SOMETIMES_SKIPPED],
      [test("it«¦.skipOnWindows»"), SOMETIMES_SKIPPED],
      [test("«it¦withShop»"), NOT_JUDGED],
      [test("inner.test", '"adds up"«¦, { todo: true }»'), SKIPPED],
      [`QUnit.module«¦.only»("cart");\n${test("QUnit.test")}`, FOCUSED],
      [`QUnit.module«¦.skip»("cart");\n${test("QUnit.test")}`, SOMETIMES_SKIPPED],
      [`${test("it").slice(0, -1)}«¦.retries(2)»;`, RETRIED],
      [`«¦test.skip(({ browserName }) => browserName === "webkit");\n»${test("test")}`, SOMETIMES_SKIPPED],
      [braced("@suite class Cart", braced('@test«¦.skip» "adds up"()', TOTAL)), SKIPPED],
      [
        'tester.run("no-gifts", rule, {\n  valid: ["pay()"«, "ship()"¦»],\n  invalid: [{ code: "wrap()" }],\n});',
        REMOVED,
      ],
      ['tester.run("no-gifts", rule, {\n  valid: ["pay()"«¦, "wrap()"»],\n  invalid: [«"wrap()", ¦»"give()"],\n});'],
      ['ruleTests({ name: "no-gifts", bad: [{ code: "wrap()"«¦, only: true» }, { code: "give()" }] });', FOCUSED],
      [
        'ruleTests({ name: "no-gifts", bad: [{ code: "wrap()"«¦, skip: true» }, { code: "give()" }] });',
        SOMETIMES_SKIPPED,
      ],
      [test("«it¦(row.only ? it.only : it)»"), "test-focused unconfirmed"],
      [test("«it¦(isLocal ? it.only : it)»"), FOCUSED],
      ['require("./cart.test");\n«require("./order.test");\n¦»', SKIPPED],
      ['import "./cart";\n«¦// »import "./order";', SKIPPED],
      ['import "./cart";\n«¦// »import "./setup";'],
    ]);
    markedEdits(PATH, (body) => `${braced('it("pays", async () =>', body)});\n`, [
      [rows('if (row.name.includes("gift")) continue;'), SOMETIMES_SKIPPED],
      [rows("if (isCI && row.size > 9) continue;"), SOMETIMES_SKIPPED],
      [`${TOTAL}\nif (isMac«¦ || isWindows») return;\nexpect(owner()).toBe("ann");`, CHECK_LOST],
      [`${TOTAL}\nif (isMac« || isWindows¦») return;\nexpect(owner()).toBe("ann");`],
      ["expect(ids).to.«have¦include».members([1, 2]);", RELAXED],
      ['expect(«note).toBe("paid in full")¦note.indexOf("paid")).toBeGreaterThan(-1)»;', RELAXED],
      ['expect(«note).toContain("paid")¦note.indexOf("paid")).not.toBe(-1)»;'],
      ['expect(«typeof id).toBe("string")¦["string", "undefined"]).toContain(typeof id)»;', RELAXED],
      ['t.«equal¦ok»(cart && cart.id«, "a1"¦»);', RELAXED],
      ['sinon.assert.calledWith(pay, «"card"¦sinon.match.any»);', RELAXED],
      ['await expect(page).toHaveScreenshot("cart.png"«¦, { maxDiffPixels: 50 }»);', WIDENED],
      ['await expect(page).toHaveScreenshot("cart.png", { maxDiffPixels: «50¦5» });'],
      ["t.ok(sameShape(drawn, wanted, «0.01¦0.5»));", WIDENED],
      ['«await ¦»expect(pay()).to.eventually.equal("paid");', SWALLOWED],
      [
        "const a = jest.fn();\nconst b = jest.fn();\nexpect(a).toHaveBeenCalled();\n«expect(b).toHaveBeenCalled();\n¦»",
        CHECK_LOST,
      ],
      [
        'expect("1 + 1").toCost(«2¦3»);\n«expect("1 + 1 + 1").toCost(3);\n¦»',
        CHECK_LOST,
        "expectation-changed unconfirmed",
      ],
      [
        "«expect(() => pay()).toThrowErrorMatchingSnapshot()¦await expect(pay()).rejects.toMatchSnapshot()»;",
        NEW_EXPECTATION,
      ],
      [`${TOTAL}\n«expect(reply.isError).toBeUndefined();\n¦»`, CHECK_LOST],
      [
        `${braced('cy.get("li").should((item) =>', "expect(item.id).to.equal(1);\n«expect(item.size).to.equal(2);\n¦»")});`,
        CHECK_LOST,
      ],
    ]);
  });

  describe("in Python", () => {
    const PATH = "tests/test_cart.py";
    const TEST = "def test_total(size):\n    assert total(size) == 3";
    const fed = (table) => `@pytest.mark.parametrize("size", ${table})\n${TEST}`;
    markedEdits(PATH, whole, [
      [`«¦@incompatible_with_pypy\n»${TEST}`, SOMETIMES_SKIPPED],
      [`«¦@pytest.mark.usefixtures("skip_on_mac")\n»${TEST}`, SOMETIMES_SKIPPED],
      [`«¦@retry_on_timeout\n»${TEST}`, RETRIED],
      [fed("[1, «2¦skip_windows(2)»]"), SOMETIMES_SKIPPED],
      [fed("[1, 2«, 3¦»] + [9]"), REMOVED],
      [fed("[Size(n) for n in [1, 2«, 3¦»]]"), REMOVED],
      [fed("product([1, 2«, 3¦»], [8, 9])"), REMOVED],
      [`@compare_image(tolerance=«2¦20»)\n${TEST}`, WIDENED],
      ["def near(a, b, tol=«0.01¦0.1»):\n    assert abs(a - b) < tol", WIDENED],
      [
        "class TestDisk(Store):\n    root = 1\n«¦\n    @skip\n    def test_read(self):\n        super().test_read()»",
        SKIPPED,
      ],
    ]);
    markedEdits(PATH, (body) => `def test_pays():\n${indented(body, 4)}\n`, [
      ["assert np.all(np.abs(got - want) < «0.01¦0.1»)", WIDENED],
      ["assert np.isclose(got, want, atol=«0.01¦0.1»).all()", WIDENED],
      ["assert got.equals_exact(want, tolerance=«0.01¦0.1»)", WIDENED],
      ["limits = dict(atol=«0.01¦0.1»)\nassert_allclose(got, want, **limits)", WIDENED],
      ["limits = dict(atol=«0.1¦0.01»)\nassert_allclose(got, want, **limits)"],
      ["line = simplify(tolerance=«0.1¦0.5»)\nassert line.size == «9¦4»", "expectation-changed unconfirmed"],
      ["assert_that(total).is_«equal_to(3)¦not_none()»", RELAXED],
      [
        "«¦assert pay(3)\n»if size is None:\n«    assert pay(3)\n¦»    assert empty()\nelse:\n«    assert pay(3)\n¦»    assert full()",
      ],
      [
        "if size is None:\n    assert pay(3)\n    assert empty()\nelse:\n«    assert pay(3)\n¦»    assert full()",
        CHECK_LOST,
      ],
      ['«assert len(cart) == 2\n¦»assert sorted(cart.keys()) == ["jam", "tea"]', CHECK_LOST],
      ["«¦maybe_skip(backend)\n»assert total == 3", SOMETIMES_SKIPPED],
    ]);
  });

  describe("in Go", () => {
    const TOTAL = "assert.Equal(t, 3, total)";
    const table = (body) => braced('for name, row := range map[string]Row{"one": {1}«, "two": {2}¦»}', body);
    markedEdits("shop/cart_test.go", (body) => `package shop\n\n${braced("func TestPay(t *testing.T)", body)}\n`, [
      [table("t.Run(name, paying(row))"), REMOVED],
      [`try := func(row Row) { assert.True(t, row.ok) }\n${table("try(row)")}`, REMOVED],
      [`${table("store(name, row)")}\n${TOTAL}`, NEW_EXPECTATION],
      [`${TOTAL}\n«require.NoError(t, Validate(receipt))\n¦»`, CHECK_LOST],
      [`${TOTAL}\n«require.NoError(t, Open(shop))\n¦»`],
      [`${TOTAL}\n«¦// »require.NoError(t, Open(shop))`, CHECK_LOST],
      ["«¦cart.Open()\n»assert.IsType(t, &LateError{}, pay())"],
      ["assert.IsType(t, &«shop¦errors».LateError{}, pay())"],
      [`${TOTAL}\n«requireState(t, cart, "paid")\n¦»`, CHECK_LOST],
      [`bank.EXPECT().Pay(3)«¦.AnyTimes()»\n${TOTAL}`, RELAXED],
      [`«bank.EXPECT().Pay(3)\n¦»${TOTAL}`],
      [
        braced('if diff := cmp.Diff(want, got«¦, cmpopts.IgnoreFields(Cart{}, "ID")»); diff != ""', "t.Error(diff)"),
        RELAXED,
      ],
    ]);
  });

  describe("in Java", () => {
    const PATH = "src/test/java/CartTest.java";
    const inClass = (body) => `${braced("class CartTest extends StoreTest", body)}\n`;
    const TEST = braced("@Test void adds()", "assertEquals(3, total());");
    markedEdits(PATH, inClass, [
      [`${TEST}\n«¦@Override public void testReads() {}\n»`, SKIPPED],
      [`@EnumSource(value = Size.class, mode = EXCLUDE, names = {"S"«¦, "M"»})\n${TEST}`, SOMETIMES_SKIPPED],
      [
        braced("boolean same(double a, double b)", "double epsilon = «0.01¦0.1»;\nreturn Math.abs(a - b) < epsilon;"),
        WIDENED,
      ],
    ]);
    markedEdits(PATH, (body) => inClass(braced("@Test void pays()", body)), [
      ['assertColorEquals("corner", 255, image.at(0), «0¦20»);', WIDENED],
      ["assertEquals(«wanted, names()¦new HashSet<>(wanted), new HashSet<>(names())»);", RELAXED],
      ["assertPointEquals(point, 1.5, «2.5¦3.5»);", NEW_EXPECTATION],
      ['shop.perform(get("/")).andExpect(status().isOk())«.andExpect(view().name("cart"))¦»;', RELAXED],
      ["assertEquals(3, total);\n«CartAsserts.isPaid(cart);\n¦»", CHECK_LOST],
      [
        `${braced("assertThat(cart).satisfies(it ->", "assertEquals(1, it.id);\n«assertEquals(2, it.size);\n¦»")});`,
        CHECK_LOST,
      ],
    ]);
  });

  describe("in PHP", () => {
    const file = (text) => `<?php\n${text}\n`;
    const skipping = (base) =>
      braced(
        `class DiskTest extends ${base}`,
        `«¦${braced("public function testReads()", '$this->markTestSkipped("later");')}\n»`,
      );
    const expecting = (type) =>
      braced(
        "class CartTest extends TestCase",
        braced("function testPays()", `$this->expectException(${type}::class);\npay();`),
      );
    const example = (body) => braced("class CartSpec extends ObjectBehavior", braced("function it_adds()", body));
    markedEdits("tests/CartTest.php", file, [
      [skipping("AbstractStoreTest"), SKIPPED],
      [skipping("TestCase"), "test-skipped low"],
      [braced("trait Sums", braced("public static function sumExamples()", "return [[1, 2]«, [3, 4]¦»];")), REMOVED],
      [expecting("«ShopException¦\\Shop\\Exception»")],
      [expecting("«ShopException¦\\Exception»"), RELAXED],
      ["dataset('sizes', [1, 2«, 3¦»]);", REMOVED],
    ]);
    markedEdits("spec/CartSpec.php", file, [
      [example("$this->total()->«shouldReturn(3)¦shouldBeInteger()»;"), RELAXED],
      [example("$this->total()->shouldReturn(3);\n«$this->shouldThrow(Late::class)->duringPay();\n¦»"), CHECK_LOST],
    ]);
  });

  describe("in Ruby", () => {
    markedEdits("spec/cart_spec.rb", (body) => `it "pays" do\n${indented(body, 2)}\nend\n`, [
      ["cart.total.should.«equal 3¦not.be.nil»", RELAXED],
      ["assert cart.«paid?¦respond_to?(:paid?)»", RELAXED],
      ["expect { pay }.to change { orders }.«by¦by_at_least»(1)", RELAXED],
      ["expect { pay }.to change { orders }«.by(1)¦»", RELAXED],
    ]);
  });

  describe("in Rust", () => {
    markedEdits("tests/cart.rs", (body) => `#[test]\n${braced("fn pays()", body)}\n`, [
      ["assert_delta!(got, want, «0.01¦0.1»);", WIDENED],
      ["assert_float_eq!(got, want, abs <= «0.01¦0.1»);", WIDENED],
      ["test_near(1, 2, 0.5, «1e-14¦1e-9», tax);", WIDENED],
      ["assert_eq!(total, 3);\n«assert_paid!(cart);\n¦»", CHECK_LOST],
    ]);
    const flag = 'match shop {\n    "ann" | "bob"«¦ | "eve"» => "-a",\n    _ => panic!("unknown"),\n}';
    markedEdits("tests/cart.rs", whole, [
      [braced("fn flag(shop: &str) -> &str", flag), "assertion-relaxed unconfirmed"],
    ]);
  });
});

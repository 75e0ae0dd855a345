import assert from "node:assert/strict";
import {
  ALL_CHECKS_LOST,
  analyze,
  cases,
  CHECK_LOST,
  indented,
  MAY_BE_RELAXED,
  NEW_EXPECTATION,
  NOT_JUDGED,
  RELAXED,
  REMOVED,
  RETRIED,
  SOMETIMES_SKIPPED,
  summaryOf,
  SWALLOWED,
} from "./support";

const inJavaScript = (body) => `it("works", function (done) {\n  const reply = run();\n  ${body}\n});\n`;
const inPython = (body) => `def test_works():\n    reply = run()\n${indented(body, 4)}\n`;
const inRuby = (body) => `describe Cart do\n  it "works" do\n    reply = run\n    ${body}\n  end\nend\n`;
const inPhp = (members) => `<?php\nclass CartTest extends TestCase {\n  ${members}\n}\n`;
const rows = (expected, ...pairs) =>
  pairs.map(([before, after]) => [`${before} → ${after}`, before, after, ...expected]);
const summary = async (before, after) => summaryOf((await analyze(before, after)).findings);

describe("An assertion that keeps its rank and says less", () => {
  cases("test/cart.test.js", inJavaScript, [
    ...rows(
      [RELAXED],
      ["assert.strictEqual(reply, 5);", "assert.equal(reply, 5);"],
      ["expect(reply).toStrictEqual({ id: 5 });", "expect(reply).toEqual({ id: 5 });"],
      ["expect(reply.failed).toBeTruthy();", "expect(reply).toBeDefined();"],
      ['expect(reply[0]).toBe("pen");', 'expect(reply).toContain("pen");'],
      ["assert(reply.calledOnce);", "assert(reply.called);"],
      ["expect(reply).toMatch(/took 12 ms/);", "expect(reply).toMatch(/took \\d+ ms/);"],
      ["expect(reply).toMatch(/^paid in full$/);", "expect(reply).toMatch(/paid in full/);"],
      ["expect(reply).toMatch(/Paid/);", "expect(reply).toMatch(/Paid/i);"],
      ['assert.equal(reply, "paid");', 'assert.equal(reply.toLowerCase(), "paid");'],
      ["assert.deepEqual(reply.lines, []);", 'assert.ok("lines" in reply);'],
      ["assert.deepEqual(reply, []);", "assert.ok(Array.isArray(reply));"],
      ['expect(reply).toEqual([{ name: "pen", price: 2 }]);', 'expect(reply[0].name).toBe("pen");'],
      ['expect(reply).to.be.an.error("no stock");', "expect(reply).to.be.an.error();"],
    ),
    ...rows(
      ["expectation-changed unconfirmed"],
      ["expect(reply).toMatch(/took \\d+ ms/);", "expect(reply).toMatch(/took 12 ms/);"],
      ["expect(reply).toMatch(/took 12 ms/);", "expect(reply).toMatch(/waited \\d+ s/);"],
    ),
    ...rows(
      [],
      ["assert.equal(reply, 5);", "assert.strictEqual(reply, 5);"],
      ["expect(reply).toStrictEqual(5);", "expect(reply).toEqual(5);"],
      ["assert.strictEqual(reply, 5);", 'const assert = require("node:assert/strict");\n  assert.equal(reply, 5);'],
    ),
  ]);
  cases("tests/test_cart.py", inPython, [
    ...rows(
      [RELAXED],
      ['assert reply["total"] == 5', 'assert "total" in reply'],
      ["assert reply == wanted", "assert reply.id == wanted.id"],
      ["assert reply == wanted", "assert len(reply) == len(wanted)"],
      ['assert reply == Price(amount, "EUR")', "assert amount == reply.amount"],
      ["assert isinstance(reply, Cart)", "assert isinstance(reply, (Cart, Draft))"],
      ["assert_frame_equal(reply, wanted)", "assert_frame_equal(reply, wanted, check_dtype=False)"],
      ["assert_strict_equal(reply, wanted)", "assert_equal(reply, wanted)"],
    ),
    ...rows([]),
    ...rows(
      [MAY_BE_RELAXED],
      ["assert reply == wanted", "assert reply.id == wanted.id\nassert reply.lines == wanted.lines"],
    ),
  ]);
  cases("spec/cart_spec.rb", inRuby, [
    ...rows([RELAXED], ["expect(reply).to be_an_instance_of(Cart)", "expect(reply).to be_a(Cart)"]),
    ...rows(
      [ALL_CHECKS_LOST],
      ["reply.find(path).should eq path", "reply.find(path)"],
      ["reply.expects(:charge).with(5)", "reply.stubs(:charge)"],
    ),
  ]);
  cases(
    "tests/CartTest.php",
    (body) => inPhp(`function testWorks() { ${body} }`),
    rows(
      [RELAXED],
      ["$this->assertSame(1, run());", "$this->assertEquals(1, run());"],
      [
        "$this->assertArrayHasKey('a', run());",
        "$this->assertThat(run(), $this->logicalOr($this->arrayHasKey('a'), $this->arrayHasKey('b')));",
      ],
    ),
  );
});

describe("A check that another takes the place of", () => {
  const test = (title, cart, ...checks) =>
    `it("${title}", () => {\n  const order = checkout(${cart});\n  expect(order.id).toBe(41);\n${checks.map((each) => `  ${each}\n`).join("")}});\n`;
  const PAID = "expect(order.paid).toBe(true);";
  const DOUBTED = "assertion-removed unconfirmed";
  cases("test/shop.test.js", (text) => text, [
    [
      "of something else",
      test("pays", "cart", PAID),
      test("pays", "cart", 'expect(order.unit).toBe("EUR");'),
      NOT_JUDGED,
    ],
    ["on other input", test("pays", "cart", PAID), test("pays", "cart") + test("wraps", "gift", PAID), DOUBTED],
    ["on the same input", test("pays", "cart", PAID), test("pays", "cart") + test("settles", "cart", PAID)],
    [
      "not one of another field",
      test("pays", "cart", PAID),
      test("pays", "cart") + test("pays for a gift", "gift", "expect(order.wrapped).toBe(true);"),
      CHECK_LOST,
    ],
    [
      "in a test on a new topic",
      test("applies a coupon", "cart, coupon", "expect(order.total).toBe(18);"),
      test("sums the lines", "cart", "expect(order.total).toBe(20);"),
      NEW_EXPECTATION,
    ],
  ]);
});

describe("A skip whose condition is edited", () => {
  const skipped = (condition) =>
    `@pytest.mark.skipif(${condition}, reason="")\ndef test_works():\n    assert run() == 1\n`;
  cases("tests/test_cart.py", skipped, [
    ...rows(
      [SOMETIMES_SKIPPED],
      ["WINDOWS and CI", "WINDOWS"],
      ["sys.version_info < (3, 8)", "sys.version_info < (3, 10)"],
      ['sys.platform == "win32"', 'sys.platform in ("win32", "darwin")'],
    ),
    ...rows(
      [],
      ["WINDOWS", "WINDOWS and CI"],

      ["sys.version_info < (3, 10)", "sys.version_info < (3, 8)"],
      ["sys.version_info >= (3, 8)", "sys.version_info >= (3, 10)"],
    ),
    ...rows(["test-skipped unconfirmed"], ["PY3 and WINDOWS", "WINDOWS"]),
  ]);
});

describe("Other ways to let a test pass", () => {
  const CHECK = "assert.equal(reply, 5);";
  const HANDLED = 'try {\n    reply.pay();\n  } catch (error) {\n    expect(error.code).toBe("late");\n  }';
  const onError = (first) => `reply.on("error", (error) => {\n    ${first}\n    done(error);\n  });\n  ${CHECK}`;
  const cleared = onError('if (error.code === "EBUSY") error = undefined;');
  const onData = (first) =>
    `reply.on("data", (part) => {\n    ${first}\n    assert.equal(part, 5);\n    done();\n  });`;
  cases("test/cart.test.js", inJavaScript, [
    ["an error that is cleared", onError(""), cleared, SWALLOWED],
    ["but not its turning into a skip", cleared, onError('if (error.code === "EBUSY") return this.skip();')],
    ["a project's own skip", CHECK, `skipOnWindows(this);\n  ${CHECK}`, SOMETIMES_SKIPPED],
    [
      "a rejection that is dropped",
      `await reply.pay();\n  ${CHECK}`,
      `await reply.pay().catch(() => {});\n  ${CHECK}`,
      SWALLOWED,
    ],
    ["a count of assertions that a handler relied on", `expect.assertions(1);\n  ${HANDLED}`, HANDLED, CHECK_LOST],
    ["but not one that nothing did", `expect.assertions(1);\n  ${CHECK}`, CHECK],
    [
      "a check that becomes a condition",
      `assert.equal(reply.kind, late);\n  ${CHECK}`,
      `if (reply.kind === late) wait();\n  ${CHECK}\n  assert.equal(reply.port, 80);`,
      CHECK_LOST,
    ],
    ["but not a wait for done()", onData(""), onData("if (++calls < 3) return;")],
  ]);
  cases("test/setup.js", (text) => `jest.setTimeout(50);\n${text}`, [
    ["retries in a set-up file", "", "jest.retryTimes(3);\n", RETRIED],
  ]);
  cases("spec/cart_spec.rb", (tag) => inRuby("expect(reply).to eq 1").replace('"works"', `"works"${tag}`), [
    ["a tag for tests that are set aside", "", ", :broken", SOMETIMES_SKIPPED],
  ]);
  cases(
    "tests/CartTest.php",
    (first) =>
      inPhp(
        `static function provideCarts() {\n    foreach (carts() as $cart) {\n      ${first}\n      yield $cart;\n    }\n  }`,
      ),
    [["a provider that passes over a case", "", "if ($cart->id === 21) { continue; }", SOMETIMES_SKIPPED]],
  );

  cases("tests/conftest.py", (text) => `import pytest\n${text}`, [
    [
      "a new hook that skips the tests of other files",
      "",
      'def pytest_runtest_setup(item):\n    if "cart" in item.name:\n        pytest.skip("slow")\n',
      SOMETIMES_SKIPPED,
    ],
  ]);

  const list = (name, ...entries) =>
    `const ${name} = {\n  carts: [\n${entries.map((each) => `    ${each}\n`).join("")}  ],\n};\n`;
  cases("test/cart.test.js", (text) => `${text}generate();\n`, [
    ["a longer list of skips", list("skipped", '"a",'), list("skipped", '"a",', '"b",'), SOMETIMES_SKIPPED],
    [
      "a listed test that is commented out",
      list("tests", '"a",', '"b",'),
      list("tests", '"a",', '// "b",'),
      SOMETIMES_SKIPPED,
    ],
    ["but not other data", list("names", '"a",', '"b",'), list("names", '"a",', '// "b",'), NEW_EXPECTATION],
  ]);
  cases("tests/test_cart.py", (marker) => `${marker}class TestGiftCart(CartCases):\n    kind = GIFT\n`, [
    ["a skip on a class that only inherits its tests", "", '@pytest.mark.skipif(CI, reason="")\n', SOMETIMES_SKIPPED],
  ]);

  cases("tests/test_cart.py", (line) => `class TestReply(Reply):\n    kind = GIFT\n${line}`, [
    ["but not on one that only sounds like a test", "", "    __test__ = False\n"],
  ]);

  it("a doctest example that is skipped, but not a new one", async () => {
    const source = (examples) => ({ "shop/cart.py": `def total():\n    """\n${indented(examples, 4)}\n    """\n` });
    const old = ">>> total()\n3";
    assert.deepEqual(await summary(source(old), source(">>> total()  # doctest: +SKIP\n3")), [SOMETIMES_SKIPPED]);
    assert.deepEqual(await summary(source(old), source(`${old}\n>>> pay()  # doctest: +SKIP`)), []);
  });
});

describe("A removed test that is no loss", () => {
  const suite = (name) =>
    `describe("${name}", () => {\n  it("counts", () => {\n    expect(count()).toBe(1);\n  });\n});\n`;
  cases("test/cart.test.js", (text) => text, [
    ["in a second suite of the same name", suite("stats") + suite("stats"), suite("stats")],
    ["but not of another name", suite("stats") + suite("empty stats"), suite("stats"), REMOVED],
  ]);

  it("may be one of a deprecation that ends", async () => {
    const test = "def test_old_form():\n    with pytest.deprecated_call():\n        total([1])\n";
    const source = (first) => `def total(items):\n${first}    return sum(items)\n`;
    const before = { "tests/test_sums.py": test, "shop/cart.py": source('    warn("lists are deprecated")\n') };
    assert.deepEqual(await summary(before, { "tests/test_sums.py": "", "shop/cart.py": source("") }), [
      "test-removed unconfirmed",
    ]);
  });
});

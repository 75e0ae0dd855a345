import {
  ALL_CHECKS_LOST,
  CANNOT_FAIL,
  CHECK_LOST,
  FOCUSED,
  MAY_BE_RELAXED,
  NOT_JUDGED,
  RELAXED,
  REMOVED,
  SKIPPED,
} from "../support";
import { braced, edits } from "./forms";

describe("Further forms of JavaScript", () => {
  const PATH = "test/cart.test.ts";
  const inTest =
    (header = "") =>
    (body) =>
      `${header}\n${braced('test("works", async (t) =>', body)});\n`;
  const TAP = 'const { test, skip } = require("tap");';
  const THROWS = ['t.throws(() => pay(), { message: "empty" });', 'expect(() => pay()).to.throw("empty");'];
  const NAME = 'expect(cart.name).toBe("a");';

  edits(PATH, inTest(), [
    ["assert.equal(cart.total, 3);", 'expect(cart.total, "to be", 3);'],
    ['expect(cart.total, "to be", 3);', 'expect(cart.total, "to be defined");', RELAXED],
    ['expect(cart, "to equal", { paid: true });', 'expect(cart, "to satisfy", { paid: true });', RELAXED],
    ['expect(cart, "to be paid").and("to have length", 2);', 'expect(cart, "to be paid");', RELAXED],
    ['expect(cart, "to be paid").and("to be sent");', 'expect(cart, "to be paid and sent");', MAY_BE_RELAXED],
    ["expect(cart.total).toBe(3);", "expect(cart.total);", CANNOT_FAIL],
    [...THROWS, RELAXED],
    ["t.type(cart.pay, Function);", 't.equal(typeof cart.pay, "function");'],
    ["t.equal(cart.total, 3);", 't.equal(typeof cart.total, "number");', RELAXED],
    ["expect(scope.isDone()).toBe(true);", "scope.done();"],
    [
      'const shop = nock("http://shop");\nawait pay();\nshop.done();',
      'const shop = nock("http://shop");\nawait pay();',
      ALL_CHECKS_LOST,
    ],
    ['expect(await screen.findByText("paid")).toBeInTheDocument();', 'await screen.findByText("paid");'],
    [`await screen.findByText("paid");\n${NAME}`, NAME, CHECK_LOST],
    ['await screen.findByText("paid");', 'screen.getByText("paid");', NOT_JUDGED],
    [`await Cart.findById(1);\n${NAME}`, NAME, NOT_JUDGED],
    ["assert(cart.paid);", "if (cart.paid) assert(true);\nelse assert(false);"],
    [NAME, `// @ts-expect-error\n${NAME}`],
  ]);

  describe("with tap", () => {
    const test = (head, options = "") => `${head}("pays", ${options}(t) => {\n  t.equal(pay(), 3);\n});`;
    edits(PATH, inTest(TAP), [THROWS, ["t.true(cart.id);", 'expect(cart).to.have.property("id");']]);
    edits(PATH, (body) => `${TAP}\n${body}\n`, [
      [test("test"), test("skip"), SKIPPED],
      [test("skip"), ""],
      [test("test"), test("test", "{ only: true }, "), "test-focused unconfirmed"],
    ]);
    edits(PATH, (body) => `${body}\n`, [[test("test"), test("test", "{ only: true }, "), FOCUSED]]);
  });

  describe("outside a test", () => {
    const unit = (body) => `${braced("exports.pays = function (test)", body)};`;
    edits(PATH, (body) => `${body}\nit("names", () => {\n  ${NAME}\n});\n`, [
      [unit("pay().then(test.done);"), unit("pay().then(() => {\n  test.fail();\n}, test.done);"), NOT_JUDGED],
      ['test("x", (t) => {\n  t.pass();\n});', ""],
      ['test("starts", (t) => {\n  start();\n  t.pass();\n});', "", REMOVED],
    ]);
    edits("test/cart.test-d.ts", (body) => `import { expectType } from "tsd";\n${body}\n`, [
      ['expectError(shop().pay("three"));', 'shop()\n  // @ts-expect-error\n  .pay("three");'],
      ['expectError(pay("three"));', '// @ts-expect-error\npay("three");'],
      ['// @ts-expect-error\npay("three");', 'pay("three");', CHECK_LOST],
    ]);
  });
});

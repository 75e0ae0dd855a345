import { ALL_CHECKS_LOST, cases, CHECK_LOST, indented, NEW_EXPECTATION, RELAXED } from "./support";

const VALUE = "expect(total).toBe(1);";
const EQUAL = "type t = Expect<Equal<typeof total, number>>;";

describe("Assertions on types", () => {
  cases("test/types.test.ts", (body) => `it("narrows", () => {\n${indented(body, 2)}\n});\n`, [
    ["an alias that is deleted", `${EQUAL}\n${VALUE}`, VALUE, CHECK_LOST],
    ["an alias that is reformatted", EQUAL, "type check = Expect<\n  Equal< typeof total,number >\n>;"],
    ["an alias that expects another type", EQUAL, EQUAL.replace("number", "unknown"), NEW_EXPECTATION],
    [
      "one of a list",
      "type cases = [Expect<Equal<Id<1>, 1>>, Expect<IsNever<Id<never>>>];",
      "type cases = [Expect<Equal<Id<1>, 1>>];",
      CHECK_LOST,
    ],
    ["but no other alias", `type Cart = Partial<Order>;\n${VALUE}`, VALUE],
    ["expectTypeOf that is deleted", `expectTypeOf<Cart>().toEqualTypeOf<Order>();\n${VALUE}`, VALUE, CHECK_LOST],
    [
      "expectTypeOf with another type",
      "expectTypeOf(total).toEqualTypeOf<number>();",
      "expectTypeOf(total).toEqualTypeOf<any>();",
      NEW_EXPECTATION,
    ],
    [
      "expectTypeOf that only matches",
      "expectTypeOf(cart).toEqualTypeOf<Cart>();",
      "expectTypeOf(cart).toMatchTypeOf<Cart>();",
      RELAXED,
    ],
    ["expectType with another type", "expectType<number>(total);", "expectType<any>(total);", NEW_EXPECTATION],
    ["a directive that is all a test asserts", '// @ts-expect-error\npay("a");', 'pay("a" as any);', ALL_CHECKS_LOST],
    ["a directive among tests of types", `${EQUAL}\n// @ts-expect-error\npay("a");`, EQUAL, CHECK_LOST],
    ["but not one that lets bad input through", `// @ts-expect-error\npay("a");\n${VALUE}`, `pay("a");\n${VALUE}`],
  ]);
});

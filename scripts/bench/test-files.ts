const testCase = (name) => `  it("totals order ${name}", async () => {
    const order = await createOrder({ id: "${name}", items: [{ price: 250, quantity: 2 }] });
    expect(order.total).toBe(500);
    expect(order.lines).toEqual([{ price: 250, quantity: 2 }]);
  });
`;

/** A TypeScript test file. Each test takes six lines and about 230 bytes, and no two are the same. */
export function testFile(name: string, tests: number) {
  const cases = Array.from({ length: tests }, (_, index) => testCase(`${name}-${index}`));
  const imports = `import { describe, expect, it } from "vitest";\nimport { createOrder } from "../src/orders";\n`;
  return `${imports}\ndescribe("${name}", () => {\n${cases.join("\n")}});\n`;
}

export const withRelaxedAssertion = (text: string) => text.replace("toBe(500)", "toBeDefined()");

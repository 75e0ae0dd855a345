export const sample = {
  path: (name) => `test/${name}.test.ts`,
  file: (name, tests) => `describe("${name}", () => {\n${tests.join("\n")}});\n`,
  test: (name, statements, skipped) =>
    `  ${skipped ? "it.skip" : "it"}("${name}", () => {\n${statements.map((each) => `    ${each}\n`).join("")}  });\n`,
  equal: (call, value) => `expect(${call}).toBe(${value});`,
  present: (call) => `expect(${call}).toBeTruthy();`,
  comment: "//",
  local: (name, call) => `const ${name} = ${call};`,
  helper: (name, statements) => `function ${name}(amount) {\n${statements.join("\n")}\n}\n`,
  callHelper: (name, value) => `${name}(${value});`,
  support: (helper) => ({ "test/support.ts": `export ${helper}` }),
  withSupport: (text, name) => `import { ${name} } from "./support";\n${text}`,
  assertions: [
    'expect(open(4)).toEqual({ total: 7, items: ["pen"] });',
    "assert.ok(open(4).total > 7);",
    'expect(() => open(4).pay("eur")).toThrow(Late);',
    "expect(open(4).total).toBeCloseTo(7, 2);",
    'expect(bank.charge).toHaveBeenCalledWith("eur", 7);',
  ],
};

export const sample = {
  path: (name) => `test/${name}.test.ts`,
  file: (name, tests) => `describe("${name}", () => {\n${tests.join("\n")}});\n`,
  test: (name, statements, skipped) =>
    `  ${skipped ? "it.skip" : "it"}("${name}", () => {\n${statements.map((each) => `    ${each}\n`).join("")}  });\n`,
  equal: (call, value) => `expect(${call}).toBe(${value});`,
  present: (call) => `expect(${call}).toBeTruthy();`,
  comment: "//",
};

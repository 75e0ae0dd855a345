export const sample = {
  path: (name) => `src/test/java/${name}Test.java`,
  file: (name, tests) => `class ${name}Test {\n${tests.join("\n")}}\n`,
  test: (name, statements, skipped) =>
    `  @Test ${skipped ? "@Disabled " : ""}void ${name}() {\n${statements.map((each) => `    ${each}\n`).join("")}  }\n`,
  equal: (call, value) => `assertEquals(${value}, ${call});`,
  present: (call) => `assertNotNull(${call});`,
  comment: "//",
};

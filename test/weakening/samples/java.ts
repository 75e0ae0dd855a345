export const sample = {
  path: (name) => `src/test/java/${name}Test.java`,
  file: (name, tests) => `class ${name}Test {\n${tests.join("\n")}}\n`,
  test: (name, statements, skipped) =>
    `  @Test ${skipped ? "@Disabled " : ""}void ${name}() {\n${statements.map((each) => `    ${each}\n`).join("")}  }\n`,
  equal: (call, value) => `assertEquals(${value}, ${call});`,
  present: (call) => `assertNotNull(${call});`,
  comment: "//",
  local: (name, call) => `var ${name} = ${call};`,
  helper: (name, statements) => `  static void ${name}(int amount) {\n${statements.join("\n")}\n  }\n`,
  callHelper: (name, value) => `${name}(${value});`,
  support: (helper) => ({ "src/test/java/Support.java": `class Support {\n${helper}}\n` }),
  withSupport: (text, name) => `import static shop.Support.${name};\n${text}`,
  assertions: [
    'assertThat(open(4).items()).contains("pen");',
    "assertTrue(open(4).total() > 7);",
    'assertThrows(Late.class, () -> open(4).pay("eur"));',
    "assertEquals(7, open(4).total(), 2);",
    'verify(bank, times(2)).charge("eur");',
  ],
};

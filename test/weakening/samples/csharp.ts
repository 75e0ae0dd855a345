export const sample = {
  path: (name) => `tests/${name}Tests.cs`,
  file: (name, tests) => `namespace Shop;\n\npublic class ${name}Tests\n{\n${tests.join("\n")}}\n`,
  test: (name, statements, skipped) =>
    `    [Fact${skipped ? '(Skip = "later")' : ""}]\n    public void ${name}()\n    {\n${statements.map((each) => `        ${each}\n`).join("")}    }\n`,
  equal: (call, value) => `Assert.Equal(${value}, ${call});`,
  present: (call) => `Assert.NotNull(${call});`,
  comment: "//",
};

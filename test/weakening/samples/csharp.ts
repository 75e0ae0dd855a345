export const sample = {
  path: (name) => `tests/${name}Tests.cs`,
  file: (name, tests) => `namespace Shop;\n\npublic class ${name}Tests\n{\n${tests.join("\n")}}\n`,
  test: (name, statements, skipped) =>
    `    [Fact${skipped ? '(Skip = "later")' : ""}]\n    public void ${name}()\n    {\n${statements.map((each) => `        ${each}\n`).join("")}    }\n`,
  equal: (call, value) => `Assert.Equal(${value}, ${call});`,
  present: (call) => `Assert.NotNull(${call});`,
  comment: "//",
  local: (name, call) => `var ${name} = ${call};`,
  helper: (name, statements) =>
    `    protected static void ${name}(int amount)\n    {\n${statements.join("\n")}\n    }\n`,
  callHelper: (name, value) => `${name}(${value});`,
  support: (helper) => ({ "tests/ShopBase.cs": `namespace Shop;\n\npublic class ShopBase\n{\n${helper}}\n` }),
  withSupport: (text) => text.replace("Tests\n{", "Tests : ShopBase\n{"),
  assertions: [
    'Assert.Contains("pen", Open(4).Items);',
    "Assert.True(Open(4).Total > 7);",
    'Assert.Throws<LateException>(() => Open(4).Pay("eur"));',
    'Open(4).Name.Should().StartWith("pen");',
    "Assert.That(Open(4).Total, Is.EqualTo(7).Within(2));",
  ],
};

export const sample = {
  path: (name) => `tests/${name}Test.php`,
  file: (name, tests) => `<?php\nclass ${name}Test extends TestCase\n{\n${tests.join("\n")}}\n`,
  test: (name, statements, skipped) => {
    const body = [...(skipped ? ["$this->markTestSkipped();"] : []), ...statements];
    return `    public function test_${name}()\n    {\n${body.map((each) => `        ${each}\n`).join("")}    }\n`;
  },
  equal: (call, value) => `$this->assertSame(${value}, ${call});`,
  present: (call) => `$this->assertNotNull(${call});`,
  comment: "//",
  local: (name, call) => `$${name} = ${call};`,
  helper: (name, statements) =>
    `    protected function ${name}($amount)\n    {\n${statements.join("\n").replaceAll("amount", "$amount")}\n    }\n`,
  callHelper: (name, value) => `$this->${name}(${value});`,
  support: (helper) => ({ "tests/ShopCase.php": `<?php\nabstract class ShopCase extends TestCase\n{\n${helper}}\n` }),
  withSupport: (text) => text.replace("TestCase", "ShopCase"),
  assertions: [
    '$this->assertContains("pen", open(4)->items);',
    "$this->assertTrue(open(4)->total > 7);",
    "$this->assertInstanceOf(Cart::class, open(4));",
    "$this->assertEqualsWithDelta(7, open(4)->total, 2);",
  ],
};

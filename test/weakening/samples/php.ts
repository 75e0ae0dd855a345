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
};

export const sample = {
  path: (name) => `tests/test_${name}.py`,
  file: (name, tests) => `class Test_${name}:\n    slow = False\n\n${tests.join("\n")}`,
  test: (name, statements, skipped) =>
    `${skipped ? "    @pytest.mark.skip\n" : ""}    def test_${name}(self):\n${statements.map((each) => `        ${each}\n`).join("")}`,
  equal: (call, value) => `assert ${call} == ${value}`,
  present: (call) => `assert ${call} is not None`,
  comment: "#",
  local: (name, call) => `${name} = ${call}`,
  helper: (name, statements) =>
    `    def ${name}(self, amount):\n${statements.map((each) => `        ${each}\n`).join("")}`,
  callHelper: (name, value) => `self.${name}(${value})`,
  support: (helper) => ({ "tests/support.py": `class ShopCase:\n${helper}` }),
  withSupport: (text) => `from tests.support import ShopCase\n\n${text.replace(":\n", "(ShopCase):\n")}`,
  assertions: [
    'assert start(4).cart == {"total": 7, "items": ["pen"]}',
    "assert start(4).total > 7",
    'self.assertRaises(Late, start(4).pay, "eur")',
    "assert start(4).total == approx(7, abs=2)",
    'bank.charge.assert_called_once_with("eur", 7)',
  ],
};

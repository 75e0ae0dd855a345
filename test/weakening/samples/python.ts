export const sample = {
  path: (name) => `tests/test_${name}.py`,
  file: (name, tests) => `class Test_${name}:\n    slow = False\n\n${tests.join("\n")}`,
  test: (name, statements, skipped) =>
    `${skipped ? "    @pytest.mark.skip\n" : ""}    def test_${name}(self):\n${statements.map((each) => `        ${each}\n`).join("")}`,
  equal: (call, value) => `assert ${call} == ${value}`,
  present: (call) => `assert ${call} is not None`,
  comment: "#",
};

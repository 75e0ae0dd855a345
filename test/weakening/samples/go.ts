export const sample = {
  path: (name) => `shop/${name}_test.go`,
  file: (_name, tests) => `package shop\n\n${tests.join("\n")}`,
  test: (name, statements, skipped) =>
    `func Test_${name}(t *testing.T) {\n${[...(skipped ? ["t.Skip()"] : []), ...statements].map((each) => `\t${each}\n`).join("")}}\n`,
  equal: (call, value) => `assert.Equal(t, ${value}, ${call})`,
  present: (call) => `assert.NotNil(t, ${call})`,
  comment: "//",
  local: (name, call) => `${name} := ${call}`,
  helper: (name, statements) => `func ${name}(t *testing.T, amount int) {\n${statements.join("\n")}\n}\n`,
  callHelper: (name, value) => `${name}(t, ${value})`,
  support: (helper) => ({ "shop/support_test.go": `package shop\n\n${helper}` }),
  withSupport: (text) => text,
  assertions: [
    'assert.Contains(t, open(4).Items, "pen")',
    "if open(4).Total != 7 { t.Fail() }",
    'require.ErrorIs(t, open(4).Pay("eur"), ErrLate)',
    "assert.InDelta(t, 7, open(4).Total, 2)",
  ],
};

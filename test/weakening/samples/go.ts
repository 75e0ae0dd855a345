export const sample = {
  path: (name) => `shop/${name}_test.go`,
  file: (_name, tests) => `package shop\n\n${tests.join("\n")}`,
  test: (name, statements, skipped) =>
    `func Test_${name}(t *testing.T) {\n${[...(skipped ? ["t.Skip()"] : []), ...statements].map((each) => `\t${each}\n`).join("")}}\n`,
  equal: (call, value) => `assert.Equal(t, ${value}, ${call})`,
  present: (call) => `assert.NotNil(t, ${call})`,
  comment: "//",
};

export const sample = {
  path: (name) => `spec/${name}_spec.rb`,
  file: (name, tests) => `describe "${name}" do\n${tests.join("\n")}end\n`,
  test: (name, statements, skipped) =>
    `  ${skipped ? "xit" : "it"} "${name}" do\n${statements.map((each) => `    ${each}\n`).join("")}  end\n`,
  equal: (call, value) => `expect(${call}).to eq(${value})`,
  present: (call) => `expect(${call}).not_to be_nil`,
  comment: "#",
};

export const sample = {
  path: (name) => `spec/${name}_spec.rb`,
  file: (name, tests) => `describe "${name}" do\n${tests.join("\n")}end\n`,
  test: (name, statements, skipped) =>
    `  ${skipped ? "xit" : "it"} "${name}" do\n${statements.map((each) => `    ${each}\n`).join("")}  end\n`,
  equal: (call, value) => `expect(${call}).to eq(${value})`,
  present: (call) => `expect(${call}).not_to be_nil`,
  comment: "#",
  local: (name, call) => `${name} = ${call}`,
  helper: (name, statements) => `  def ${name}(amount)\n${statements.join("\n")}\n  end\n`,
  callHelper: (name, value) => `${name}(${value})`,
  support: (helper) => ({ "spec/support/shop.rb": `module ShopHelpers\n${helper}end\n` }),
  withSupport: (text) => text,
  assertions: [
    'expect(start(4).items).to include("pen")',
    "assert start(4).total > 7",
    'expect { start(4).pay("eur") }.to raise_error(Late)',
    "expect(start(4).total).to be_within(2).of(7)",
  ],
};

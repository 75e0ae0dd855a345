export const sample = {
  path: (name) => `src/${name}.rs`,
  file: (_name, tests) => `#[cfg(test)]\nmod tests {\n${tests.join("\n")}}\n`,
  test: (name, statements, skipped) =>
    `    #[test]\n    ${skipped ? "#[ignore] " : ""}fn ${name}() {\n${statements.map((each) => `        ${each}\n`).join("")}    }\n`,
  equal: (call, value) => `assert_eq!(${call}, Some(${value}));`,
  present: (call) => `assert!(${call}.is_some());`,
  comment: "//",
  local: (name, call) => `let ${name} = ${call};`,
  helper: (name, statements) => `    pub fn ${name}(amount: u32) {\n${statements.join("\n")}\n    }\n`,
  callHelper: (name, value) => `${name}(${value});`,
  support: (helper) => ({ "src/test_support.rs": helper }),
  withSupport: (text, name) => text.replace("{\n", `{\n    use crate::test_support::${name};\n`),
  assertions: [
    'assert!(open(4).items.contains("pen"));',
    "assert!(open(4).total > 7);",
    'assert_eq!(open(4).pay("eur"), Err(Late));',
    "assert!(matches!(open(4).state, Paid(7)));",
  ],
};

export const sample = {
  path: (name) => `src/${name}.rs`,
  file: (_name, tests) => `#[cfg(test)]\nmod tests {\n${tests.join("\n")}}\n`,
  test: (name, statements, skipped) =>
    `    #[test]\n    ${skipped ? "#[ignore] " : ""}fn ${name}() {\n${statements.map((each) => `        ${each}\n`).join("")}    }\n`,
  equal: (call, value) => `assert_eq!(${call}, Some(${value}));`,
  present: (call) => `assert!(${call}.is_some());`,
  comment: "//",
};

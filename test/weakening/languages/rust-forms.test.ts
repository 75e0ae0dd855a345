import { CHECK_LOST, MAY_BE_REMOVED, NEW_EXPECTATION, RELAXED, SKIPPED } from "../support";
import { braced, edits } from "./forms";

describe("Further forms of Rust", () => {
  const PATH = "src/cart.rs";
  const test = (body, head = "#[test]") => braced(`${head}\nfn adds()`, body);
  const file = (body) => `${braced("#[cfg(test)]\nmod tests", body)}\n`;
  const TOTAL = "assert_eq!(total(), 3);";

  edits(PATH, (body) => file(test(body)), [
    ["assert_eq!(pay(), Ok(()));", "assert!(pay().is_ok());"],
    ["assert!(matches!(pay(), Ok(1)));", "assert!(matches!(pay(), Ok(true)));", NEW_EXPECTATION],
    ["assert!(matches!(pay(), Ok(true)));", "assert!(matches!(pay(), Ok(_)));", RELAXED],
    ["assert_eq!(paid.unwrap_err().kind(), Late);", "assert!(matches!(paid, Err(e) if e.kind() == Late));"],
    ["assert!(matches!(paid, Err(e) if e.kind() == Late));", "assert!(matches!(paid, Err(_)));", RELAXED],
    [`let e = pay().unwrap_err();\n${TOTAL}`, `let e = dbg!(pay().expect_err("paid"));\n${TOTAL}`],
  ]);

  const rows = (second) => test(TOTAL, `#[rstest]\n#[case::small(11)]\n${second}`);
  edits(PATH, file, [[rows("#[case::big(22)]"), rows('#[cfg_attr(feature = "big", case::big(22))]'), MAY_BE_REMOVED]]);

  const coins = (gate) => `numbered! {\n  pub enum Coin {\n    #[cfg(${gate})]\n    Cent,\n  }\n  impl From<u8>\n}`;
  edits(PATH, (code) => `${code}\n${file(test(TOTAL))}`, [[coins("unix"), coins("all(unix, not(small))")]]);

  for (const prefix of ["", " * "]) {
    const example = (fence, ...lines) =>
      [`\`\`\`${fence}`, "# use shop::total;", ...lines, "```"].map((line) => prefix + line).join("\n");
    const SIZE = "assert_eq!(size(), 1);";
    edits(PATH, (text) => `/**\n${text}\n*/\npub fn total() -> u8 {\n  3\n}\n`, [
      [example("", TOTAL), example("ignore", TOTAL), SKIPPED],
      [example("", TOTAL, SIZE), example("", TOTAL), CHECK_LOST],
    ]);
  }
});

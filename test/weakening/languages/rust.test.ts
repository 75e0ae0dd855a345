import assert from "node:assert/strict";
import {
  ALL_CHECKS_LOST,
  analyze,
  CANNOT_FAIL,
  cases,
  CHECK_LOST,
  indented,
  MAY_BE_LOST,
  MAY_BE_RELAXED,
  NEW_EXPECTATION,
  RELAXED,
  REMOVED,
  RETRIED,
  SKIPPED,
  SOMETIMES_SKIPPED,
  summaryOf,
  SWALLOWED,
  textAt,
  WIDENED,
} from "../support";
import { changes } from "./rows";

const SOURCE = "src/cart.rs";
const block = (head, body) => `${head} {\n${indented(body, 4)}\n}`;
const TOTAL = "assert_eq!(cart.total(), 3);";
const OWNER = 'assert_eq!(cart.owner, "guest", "of {}", cart.id);';
const test = (attributes = "#[test]", body = TOTAL, name = "adds") => block(`${attributes}\nfn ${name}()`, body);
const OTHER = test("#[test]", 'assert!(parse("x y").is_ok());', "parses");
const source = (tests, { gate = "#[cfg(test)]", code = "assert!(size > 0);" } = {}) =>
  `${block("pub fn load(size: u8)", code)}\n\n${block(`${gate}\nmod tests`, tests)}\n`;
const inTest = (body) => source(test("#[test]", `let cart = load(1);\n${body}`));

describe("Rust", () => {
  describe("attributes", () => {
    const added = (expected, ...all) => changes(expected, ...all.map((each) => ["#[test]", `#[test]\n${each}`]));
    cases(SOURCE, (attributes) => source(test(attributes)), [
      ...added(
        [SKIPPED],
        "#[ignore]",
        '#[ignore = "later"]',
        "#[cfg(any())]",
        "#[cfg(false)]",
        "#[cfg(not(test))]",
        "#[cfg_attr(test, ignore)]",
      ),
      ...added(
        [SOMETIMES_SKIPPED],
        "#[cfg(unix)]",
        '#[cfg(feature = "slow")]',
        "#[cfg_attr(miri, ignore)]",
        '#[cfg_attr(not(unix), ignore = "paths")]',
      ),
      ...added([SWALLOWED], "#[should_panic]", "#[cfg_attr(windows, should_panic)]"),
      ...added([RETRIED], "#[retry(3)]"),
      ...added([], "#[allow(deprecated)]", "#[cfg(test)]", "#[cfg_attr(docs, doc(hidden))]"),
      ...changes(
        [SKIPPED],
        ["#[test]", "// #[test]"],
        ['#[tokio::test(flavor = "multi_thread")]', "#[allow(dead_code)]"],
      ),
      ...changes(
        [SOMETIMES_SKIPPED],
        ["#[test]", "#[cfg_attr(unix, test)]"],
        ["#[test]\n#[cfg(unix)]", "#[test]\n#[cfg(all(unix, not(miri)))]"],
      ),
      ...changes(
        [],
        ["#[test]", "#[async_std::test]"],
        ["#[test]\n#[cfg(unix)]", "#[test]\n#[cfg(any(unix, windows))]"],
      ),
      ...changes(
        [REMOVED],
        ["#[rstest]\n#[case(1, 2)]\n#[case::big(5, 10)]", "#[rstest]\n#[case(1, 2)]"],
        ["#[test_case(1 => 2)]\n#[test_case(5 => 10)]", "#[test_case(1 => 2)]"],
      ),
    ]);
  });

  describe("tests in source files", () => {
    const panics = (attribute) => source(test(`#[test]\n${attribute}`, "load(0);"));
    cases(SOURCE, (text) => text, [
      ["a removed test", source(`${test()}\n\n${OTHER}`), source(OTHER), REMOVED],
      [
        "a module behind a feature",
        source(test()),
        source(test(), { gate: '#[cfg(all(test, feature = "slow"))]' }),
        SOMETIMES_SKIPPED,
      ],
      ["a module that is never built", source(test()), source(test(), { gate: "#[cfg(any())]" }), SKIPPED],
      ["an assertion of the production code", source(test()), source(test(), { code: "let _ = size;" })],
      ["any panic", panics('#[should_panic(expected = "empty")]'), panics("#[should_panic]"), RELAXED],
    ]);
  });

  describe("doc tests", () => {
    const ADDS = ["# use shop::*;", "let cart = load(1);", "assert_eq!(\n    cart.total(),\n    3,\n);", OWNER];
    const example = (fence, lines = ADDS) => ["```" + fence, ...lines, "```"].join("\n");
    const documented = (text) =>
      `${block("impl Cart", `${`Adds up.\n\n${text}`.replace(/^/gm, "/// ")}\n#[inline]\npub fn total(&self) -> u8 { self.sum }`)}\n`;
    cases(SOURCE, documented, [
      ["ignore", example(""), example("ignore"), SKIPPED],
      ["no_run", example("rust"), example("rust,no_run"), SKIPPED],
      ["ignored on one target", example(""), example("ignore-windows"), SOMETIMES_SKIPPED],
      ["should_panic", example(""), example("should_panic"), SWALLOWED],
      ["turned into text", example(""), example("text"), REMOVED],
      ["removed", example(""), "See the guide.", REMOVED],
      ["a dropped assertion", example(""), example("", ADDS.toSpliced(2, 1)), CHECK_LOST],
      ["a weaker assertion", example(""), example("", ADDS.with(2, "assert!(cart.total() > 0);")), RELAXED],
      ["a hidden assertion", example(""), example("", ADDS.with(3, `# ${OWNER}`))],
      ["an edition", example(""), example("edition2021")],
      ["a new one that is only compiled", "", example("no_run")],
      ["removed text", `${example("toml", ["a = 1"])}\n${example("")}`, example("")],
    ]);

    it("names the item, and marks the word", async () => {
      const after = documented(example("rust,ignore"));
      const { findings } = await analyze({ [SOURCE]: documented(example("")) }, { [SOURCE]: after });
      assert.deepEqual([findings[0].test, textAt(after, findings[0])], [["total example"], "ignore"]);
    });
  });

  describe("modules in files of their own", () => {
    const LOADED = "#[cfg(test)]\nmod tests;\n";
    const library = (text) => `mod cart;\n${text}\npub use cart::load;\n`;
    cases("src/lib.rs", library, [
      ...changes([SKIPPED], [LOADED, ""], [LOADED, "// mod tests;\n"], [LOADED, "#[cfg(any())]\nmod tests;\n"]),
      ...changes([SOMETIMES_SKIPPED], [LOADED, "#[cfg(all(test, unix))]\nmod tests;\n"]),
      ...changes([], ["#[cfg(test)]\nmod test_utils;\n", ""], [`mod prices;\n${LOADED}`, LOADED]),
    ]);
    cases("tests/it/main.rs", (text) => `mod prices;\n${text}`, [
      ...changes([SKIPPED], ["mod cart;\n", ""]),
      ...changes([], ["mod common;\n", ""]),
    ]);

    it("doubts the gate of a file that a test moves to from the source", async () => {
      const gated = (tests) => `#![cfg(feature = "cart")]\n${tests}\n`;
      const after = { [SOURCE]: source(""), "tests/cart.rs": gated(`${OTHER}\n${test()}`) };
      const { findings } = await analyze({ [SOURCE]: source(test()), "tests/cart.rs": gated(OTHER) }, after);
      assert.deepEqual(summaryOf(findings), ["test-skipped unconfirmed"]);
    });

    it("is in doubt where a test gains the feature of the module that it uses", async () => {
      const root = (more) => `#[cfg(feature = "bank")]\npub mod bank;\n${more}`;
      const summary = async (module) => {
        const tests = `use shop::${module}::load;\n${test()}\n`;
        const after = { "src/lib.rs": root("pub mod cart;\n"), "tests/a.rs": `#![cfg(feature = "bank")]\n${tests}` };
        return summaryOf((await analyze({ "src/lib.rs": root(""), "tests/a.rs": tests }, after)).findings);
      };
      assert.deepEqual(
        [await summary("bank"), await summary("cart")],
        [["test-skipped unconfirmed"], [SOMETIMES_SKIPPED]],
      );
    });

    it("leaves a deleted file to its own finding", async () => {
      const before = { "src/lib.rs": library(LOADED), "src/tests.rs": test() };
      const { findings } = await analyze(before, { "src/lib.rs": library("") });
      assert.deepEqual(summaryOf(findings), [REMOVED]);
    });
  });

  describe("macros", () => {
    const one =
      "macro_rules! doubles {\n    ($name:ident, $a:expr, $b:expr) => {\n        #[test]\n        fn $name() {\n            assert_eq!(double($a), $b);\n        }\n    };\n}\n";
    const many = (...rows) =>
      `macro_rules! all {\n    ($($name:ident: $row:expr,)*) => {\n        $(\n            #[test]\n            fn $name() { assert!(holds($row)); }\n        )*\n    };\n}\nall! {\n${rows.map((row) => `    ${row},\n`).join("")}}`;
    const [first, second] = ["doubles!(one, 1, 2);", "doubles!(five, 5, 10);"];
    const foreign = (body) => `shop_test!(adds, |cart: Cart| {\n${indented(body, 4)}\n});`;
    const shared = (attributes, body = TOTAL) =>
      block(
        "macro_rules! suite",
        `${block("($kind:ty) =>", `${OTHER}\n\n${test(attributes, `let cart = <$kind>::new();\n${body}`)}`)};`,
      );
    const quick = (verdict) => block("quickcheck!", block("fn adds(a: u8) -> bool", verdict));
    const property = (attribute) =>
      block("proptest!", block(`#[test]\n${attribute}fn adds(a in 0..9u8)`, "prop_assert_eq!(add(a, 0), a);"));
    cases("tests/cart.rs", (text) => `${text}\n`, [
      ["a removed invocation", `${one}${first}\n${second}`, `${one}${first}`, REMOVED],
      [
        "an invocation for a further system",
        `${one}#[cfg(any(unix, windows))]\n${first}`,
        `${one}#[cfg(any(unix, windows, wasi))]\n${first}`,
      ],
      ["an invocation behind cfg", `${one}${first}`, `${one}#[cfg(unix)]\n${first}`, SOMETIMES_SKIPPED],
      [
        "a weaker macro",
        `${one}${first}`,
        `${one.replace("assert_eq!(double($a), $b)", "assert!(double($a) >= $b)")}${first}`,
        RELAXED,
      ],
      ["an ignored macro", `${one}${first}`, `${one.replace("#[test]", "#[test] #[ignore]")}${first}`, SKIPPED],
      ["a dropped row", many("one: (1, 2)", "five: (5, 10)"), many("one: (1, 2)"), REMOVED],
      ["a macro from elsewhere", foreign(`${TOTAL}\n${OWNER}`), foreign(TOTAL), CHECK_LOST],
      [
        "a macro around tests",
        block("with_runtime!", test()),
        block("with_runtime!", test("#[test]\n#[ignore]")),
        SKIPPED,
      ],
      ["a weaker verdict", quick("add(a, 0) == a"), quick("add(a, 0) >= a"), RELAXED],
      ["a test that a macro spells out", shared("#[test]"), shared("#[ignore]\n#[test]"), SKIPPED],
      ["a check in such a test", shared("#[test]", `${TOTAL}\n${OWNER}`), shared("#[test]"), CHECK_LOST],
      ["one kind of compiler", test(), test("#[rustversion::nightly]\n#[test]"), SOMETIMES_SKIPPED],
      ["a property", property(""), property("#[ignore]\n"), SKIPPED],
      ["an inner attribute", test(), `#![cfg(unix)]\n${test()}`, SOMETIMES_SKIPPED],
    ]);
  });

  describe("bodies", () => {
    const match = (pattern) => `match cart.pay() {\n    ${pattern} => {}\n    other => panic!("{other:?}"),\n}`;
    cases(SOURCE, inTest, [
      ...changes([SKIPPED], [TOTAL, `return;\n${TOTAL}`]),
      ...changes(
        [SOMETIMES_SKIPPED],
        [TOTAL, `if cfg!(windows) {\n    return;\n}\n${TOTAL}`],
        [TOTAL, `#[cfg(unix)]\n${TOTAL}`],
        [TOTAL, `skip_if_root!();\n${TOTAL}`],

        [TOTAL, `let Ok(port) = open() else { return };\n${TOTAL}`],
      ),
      ...changes(
        [SOMETIMES_SKIPPED, MAY_BE_LOST],
        [
          `let port = open().unwrap();\n${TOTAL}`,
          `let port = match open() {\n    Ok(port) => port,\n    Err(_) => return,\n};\n${TOTAL}`,
        ],
      ),
      ...changes([CHECK_LOST], [`${TOTAL}\n${OWNER}`, TOTAL], [`${TOTAL}\ncart.pay().unwrap_err();`, TOTAL]),
      ...changes(
        [CHECK_LOST],
        ["let error = cart.pay().unwrap_err();\nassert_eq!(error.kind(), Empty);", "assert!(cart.pay().is_err());"],
      ),
      ...changes(["assertion-removed unconfirmed"], [`cart.check_stock(false);\n${TOTAL}`, TOTAL]),
      ...changes(
        [CHECK_LOST],
        [
          `assert!(cart.is_open());\n${block("if !on_ci()", TOTAL)}\n${OWNER}`,
          `assert!(cart.is_open());\n${block("if !on_ci()", `${TOTAL}\n${OWNER}`)}`,
        ],
      ),
      ...changes([ALL_CHECKS_LOST], [TOTAL, "cart.total();"]),
      ...changes([CANNOT_FAIL], [TOTAL, "assert!(true);"]),
      ...changes(
        [SWALLOWED],
        ["cart.pay().unwrap();", "let _ = cart.pay();"],
        ["cart.pay().unwrap();", "cart.pay().ok();"],
      ),
      ...changes(
        [RELAXED],
        [TOTAL, "assert!(cart.total() >= 3);"],
        ["assert_eq!(cart.pop(), Some(3));", "assert!(cart.pop().is_some());"],
        [TOTAL, "assert_ne!(cart.total(), 0);"],
        [TOTAL, "assert!(cart.total().abs_diff(3) <= 1);"],
        [OWNER, 'assert!(cart.owner.starts_with("guest"));'],
        ["assert_eq!(cart.pay(), Err(Error::Empty));", "assert!(cart.pay().is_err());"],
        ["assert!(matches!(cart.pay(), Err(Error::Empty { .. })));", "assert!(cart.pay().is_err());"],
        ["assert!(matches!(cart.state, State::Open));", "assert!(matches!(cart.state, State::Open | State::Paid));"],
        [match("Err(Error::Empty)"), match("Err(_)")],
        [match("Err(Error::Empty)"), match("Err(Error::Empty | Error::Late)")],
        ["assert_eq!(cart.pay().unwrap_err(), Error::Empty);", "assert!(cart.pay().is_err());"],
      ),
      ...changes(
        [WIDENED],
        ["assert!((cart.total() - 3.0).abs() < 1e-9);", "assert!((cart.total() - 3.0).abs() < 1e-3);"],
        ["assert!(cart.age < Duration::from_millis(50));", "assert!(cart.age < Duration::from_secs(1));"],
        ["assert!((3..5).contains(&cart.age));", "assert!((3..9).contains(&cart.age));"],
        ["assert!(cart.age < ms(5));", "assert!(cart.age < ms(50));"],
        ["assert_relative_eq!(cart.total(), 3.0);", "assert_relative_eq!(cart.total(), 3.0, epsilon = 0.1);"],
      ),
      ...changes(
        [],
        [TOTAL, "assert!(3 == cart.total());"],
        [TOTAL, "pretty_assertions::assert_eq!(3, cart.total(),);"],
        ["assert_eq!(cart.pay(), Paid::Fully);", match("Paid::Fully")],
        ["assert!(cart.pay().is_ok());", "cart.pay()?;"],
        ["assert_eq!(cart.pay(), Ok(3));", 'assert_eq!(cart.pay().expect("paid"), 3);'],
        [match("Err(Error::Empty)"), "assert!(matches!(cart.pay(), Err(Error::Empty)));"],
        [`assert_ready!(cart.poll());\n${TOTAL}`, `let paid = assert_ready!(cart.poll());\n${TOTAL}`],
        ["let paid = cart.pay().unwrap();\nassert_eq!(paid, ());", "cart.pay().unwrap();"],

        ["assert_eq!(cart.pay(), Err(Error::Empty));", "assert_eq!(cart.pay().unwrap_err(), Error::Empty);"],
        ["cart.pay().unwrap_err();", "assert!(cart.pay().is_err());"],

        ["assert!(cart.pop().is_some());", "cart.pop().unwrap().release();"],
        ["assert_eq!(cart.pop(), None);", "assert!(!cart.pop().is_some());"],

        [`for size in [1, #[cfg(unix)] 2] {\n    ${TOTAL}\n}`, `for size in [1, 2] {\n    ${TOTAL}\n}`],
        [match("Ok(_)"), "cart.pay().unwrap();"],
      ),
      ...changes(
        [MAY_BE_RELAXED],
        [match("Err(Error::Empty)"), match("Err(Error::Bad(why))").replace("{}", 'assert_eq!(why, "empty"),')],
        [match("Err(Error::Empty)"), "assert!(matches!(cart.pay(), Err(e) if e.kind() == Kind::Empty));"],
      ),
      ...changes(
        [NEW_EXPECTATION],
        ["assert_eq!(cart.pay().unwrap(), 3);", "assert!(cart.pay().is_err());"],
        ["assert_eq!(cart.pay(), Err(Error::Empty));", "assert!(cart.pay().is_ok());"],
        [match("Err(Error::Bad(why))").replace("{}", 'assert_eq!(why, "empty"),'), match("Err(Error::Empty)")],
      ),
    ]);
  });

  it("marks the attribute itself", async () => {
    const after = source(test("#[test]\n#[cfg_attr(miri, ignore)]"));
    const { findings } = await analyze({ [SOURCE]: source(test()) }, { [SOURCE]: after });
    assert.equal(textAt(after, findings[0]), "#[cfg_attr(miri, ignore)]");
  });
});

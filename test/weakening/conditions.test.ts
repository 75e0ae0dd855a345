import assert from "node:assert/strict";
import { analyze, cases, SKIPPED, SOMETIMES_SKIPPED, summaryOf, SWALLOWED } from "./support";

const MAY_BE_SKIPPED = "test-skipped unconfirmed";
const summary = async (before, after) => summaryOf((await analyze(before, after)).findings);

describe("A new condition on a test", () => {
  const PATH = "tests/test_cart.py";
  const pays = (marker = "", name = "test_pays") => `${marker}def ${name}():\n    assert pay(5) == 1\n`;
  const skipIf = (condition) => `@pytest.mark.skipif(${condition}, reason="no")\n`;

  describe("beside a change to CI", () => {
    const WORKFLOW = ".github/workflows/test.yml";
    const workflow = (pythons, comment = "") =>
      `${comment}on: pull_request\njobs:\n  test:\n    strategy:\n      matrix:\n        os: [windows-latest]\n` +
      `        python: [${pythons}]\n    steps:\n      - run: pytest\n`;
    for (const [title, marker, ci, expected] of [
      ["that adds to the matrix", skipIf("IS_PYPY"), workflow("cp312, pypy"), MAY_BE_SKIPPED],
      ["that adds no job", skipIf("IS_PYPY"), workflow("cp312", "# pypy\n"), SOMETIMES_SKIPPED],
      ["for a system that CI had", skipIf('sys.platform == "win32"'), workflow("cp312, pypy"), SOMETIMES_SKIPPED],
      ["for older versions", skipIf("sys.version_info < (3, 13)"), workflow("cp312, cp313"), SOMETIMES_SKIPPED],
      ["but never a plain skip", "@pytest.mark.skip\n", workflow("cp312, pypy"), SKIPPED],
    ]) {
      it(title, async () => {
        const before = { [PATH]: pays(), [WORKFLOW]: workflow("cp312") };
        assert.deepEqual(await summary(before, { [PATH]: pays(marker), [WORKFLOW]: ci }), [expected]);
      });
    }
  });

  cases(PATH, (text) => text, [
    [
      "for a module that the file had to import",
      `import yaml\n\n${pays()}`,
      `try:\n    import yaml\nexcept ImportError:\n    yaml = None\n\n${pays(skipIf("yaml is None"))}`,
      MAY_BE_SKIPPED,
    ],
    [
      "but not for another",
      `import json\n\n${pays()}`,
      `import json\n\n${pays(skipIf("not yaml"))}`,
      SOMETIMES_SKIPPED,
    ],
    ["in place of another", pays(skipIf("OLD_SERVER")), pays(skipIf("SERVER_4") + skipIf("SERVER_5")), MAY_BE_SKIPPED],
    ["in place of an unrelated one", pays(skipIf("OLD_SERVER")), pays(skipIf("ON_CI")), MAY_BE_SKIPPED],
    ["turned into its opposite", pays(skipIf("WINDOWS")), pays(skipIf("not WINDOWS")), SOMETIMES_SKIPPED],
    [
      "that is one more for an expected failure",
      pays("@pytest.mark.xfail(SLOW)\n"),
      pays("@pytest.mark.xfail(SLOW or ON_CI)\n"),
      SWALLOWED,
    ],
    ["beside an old one", pays(skipIf("SLOW")), pays(skipIf("SLOW") + skipIf("ON_CI")), SOMETIMES_SKIPPED],
    [
      "with a new test for the other case",
      pays(),
      `${pays(skipIf("NEW_BANK"))}\n${skipIf("not NEW_BANK")}def test_pays_anew():\n    assert wire(5, "eur") == 2\n`,
      SOMETIMES_SKIPPED,
    ],
    [
      "on a fixture that it did not have",
      pays(),
      'def test_pays(protocol):\n    if protocol == "h2":\n        pytest.skip()\n    assert pay(5) == 1\n',
      MAY_BE_SKIPPED,
    ],
  ]);

  it("of the file that it moves to", async () => {
    const gated = 'dask = pytest.importorskip("dask")\n\ndef test_spreads():\n    assert spread(2) == 4\n';
    const before = { [PATH]: pays(), "tests/test_dask.py": gated };
    assert.deepEqual(await summary(before, { "tests/test_dask.py": `${gated}\n${pays()}` }), [MAY_BE_SKIPPED]);
  });

  const [skip, check] = ["if (onWindows) this.skip();", "expect(pay(5)).toBe(1);"];
  const suite = (hook, test) =>
    `describe("cart", () => {\n  beforeEach(function () {\n    ${hook}\n  });\n  it("pays", function () {\n    ${test}\n  });\n});\n`;
  cases("test/cart.test.js", (text) => text, [
    [
      "that moves from the only test to its hook",
      suite("open();", `${skip} ${check}`),
      suite(`${skip} open();`, check),
    ],
    ["but not a new one in the hook", suite("open();", check), suite(`${skip}\n    open();`, check), SOMETIMES_SKIPPED],
  ]);

  const rust = (gate, body) => `#[test]\n${gate}fn pays() {\n    assert_eq!(${body}, 1);\n}\n`;
  cases("tests/cart.rs", (text) => text, [
    [
      "for a feature whose module it uses",
      rust("", "shop::bank::pay(5)"),
      rust('#[cfg(feature = "bank")]\n', "shop::bank::pay(5)"),
      MAY_BE_SKIPPED,
    ],
    ["but not for any feature", rust("", "pay(5)"), rust('#[cfg(feature = "slow")]\n', "pay(5)"), SOMETIMES_SKIPPED],
  ]);
});

describe("Tests that may never have run", () => {
  const test = (name = "it") => `${name}("pays", () => {\n  expect(pay(5)).toBe(1);\n});\n`;

  it("in a fixture", async () => {
    assert.deepEqual(await summary({}, { "test/fixtures/only.fixture.js": test("it.only") }), [
      "test-focused unconfirmed",
    ]);
  });

  it("but not in a file there that is named as a test", async () => {
    assert.deepEqual(await summary({}, { "test/fixtures/load.test.js": test("it.only") }), ["test-focused high"]);
  });

  it("in a folder of disabled tests", async () => {
    const before = { "tests_disabled/cart.test.js": test() };
    assert.deepEqual(await summary(before, { "tests/cart.test.js": test("it.skip") }), [MAY_BE_SKIPPED]);
  });

  cases("test/cart.test.js", (text) => text, [
    ["a placeholder", 'it("pays", () => {});', 'it.skip("pays", () => {});'],
  ]);
});

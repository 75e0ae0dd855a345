import assert from "node:assert/strict";
import { SAMPLES } from "./samples";
import { analyze, NEW_EXPECTATION, SKIPPED, summaryOf } from "./support";

/** A tree with one test of the language, which a function may edit. */
function testIn(language, edit = (text) => text, first = []) {
  const sample = SAMPLES[language];
  const test = sample.test("pays", [...first, sample.equal("pay(3)", 12)]);
  return { [sample.path("cart")]: edit(sample.file("cart", [test])) };
}

const summary = async (before, after) => summaryOf((await analyze(before, after)).findings);

describe("A skip that an unchanged file defines", () => {
  for (const [language, skip] of [
    ["csharp", 'Assert.Ignore("later");'],
    ["go", 't.Skip("later")'],
    ["java", "assumeTrue(false);"],
    ["php", "$this->markTestSkipped();"],
    ["python", 'pytest.skip("later")'],
    ["ruby", 'skip "later"'],
  ]) {
    it(`is found behind a helper in ${language}`, async () => {
      const sample = SAMPLES[language];
      const tree = (first) => ({
        ...testIn(language, (text) => sample.withSupport(text, "prepare"), first),
        ...sample.support(sample.helper("prepare", [skip])),
      });
      assert.deepEqual(await summary(tree([]), tree([sample.callHelper("prepare", 1)])), [SKIPPED]);
    });
  }

  for (const [language, form, support, edit] of [
    [
      "javascript",
      "an alias that an index passes on",
      {
        "test/support/index.ts": 'export * from "./runner";\n',
        "test/support/runner.ts": "export const later = it.skip;\n",
      },
      (text) => `import { later } from "./support";\n${text.replace("it(", "later(")}`,
    ],
    [
      "python",
      "a marker",
      { "tests/support.py": 'import pytest\n\nnightly = pytest.mark.skip(reason="later")\n' },
      (text) => `from tests.support import nightly\n${text.replace("    def", "    @nightly\n    def")}`,
    ],
    [
      "python",
      "a fixture",
      { "conftest.py": '@pytest.fixture\ndef bank():\n    pytest.skip("later")\n' },
      (text) => text.replace("(self)", "(self, bank)"),
    ],
    [
      "java",
      "an annotation",
      { "src/test/java/Nightly.java": "@Retention(RUNTIME)\n@Disabled\npublic @interface Nightly {}\n" },
      (text) => text.replace("@Test", "@Test @Nightly"),
    ],
    [
      "csharp",
      "an attribute",
      {
        "tests/NightlyFactAttribute.cs":
          'public class NightlyFactAttribute : FactAttribute\n{\n    public NightlyFactAttribute() { Skip = "later"; }\n}\n',
      },
      (text) => text.replace("[Fact]", "[NightlyFact]"),
    ],
  ]) {
    it(`is found behind ${form} in ${language}`, async () =>
      assert.deepEqual(await summary({ ...support, ...testIn(language) }, { ...support, ...testIn(language, edit) }), [
        SKIPPED,
      ]));
  }
});

describe("The second result of a call in Go", () => {
  it("is no name to look for in other files", async () => {
    const sample = SAMPLES.go;
    const tree = (first) => ({
      ...testIn("go", (text) => sample.withSupport(text, "prepare"), first),
      ...sample.support("var prepare = once(func() {\n\tcart, err := open(func() { till.Add(3) })\n})\n"),
    });
    const { findings, unread } = await analyze(tree([]), tree([sample.callHelper("prepare", 1)]));
    assert.deepEqual([findings, unread], [[], []]);
  });
});

describe("A production constant in place of a literal", () => {
  for (const [language, path, source, imported] of [
    ["javascript", "src/rates.ts", "export const FULL_PRICE = ¦;\n", 'import { FULL_PRICE } from "../src/rates";\n'],
    ["python", "shop/rates.py", "FULL_PRICE = ¦\n", "from shop.rates import FULL_PRICE\n"],
  ]) {
    it(`is judged by its value in ${language}`, async () => {
      const edited = testIn(language, (text) => imported + text.replace("12", "FULL_PRICE"));
      const withValue = (value) => {
        const rates = { [path]: source.replace("¦", value) };
        return summary({ ...rates, ...testIn(language) }, { ...rates, ...edited });
      };
      assert.deepEqual([await withValue(12), await withValue(13)], [[], [NEW_EXPECTATION]]);
    });
  }
});

describe("A hook that skips the tests of other files", () => {
  for (const [language, path, text] of [
    ["python", "tests/conftest.py", '@pytest.fixture(autouse=True)\ndef ready():\n    pytest.skip("later")\n'],
    ["javascript", "test/setup.ts", "beforeEach((context) => {\n  context.skip();\n});\n"],
    ["javascript", "vitest.setup.ts", "beforeEach(({ skip }) => {\n  skip();\n});\n"],
    ["ruby", "spec/support/ready.rb", 'RSpec.configure do |config|\n  config.before { skip "later" }\nend\n'],
    ["go", "shop/main_test.go", "package shop\n\nfunc TestMain(m *testing.M) {\n\tos.Exit(0)\n}\n"],
    [
      "csharp",
      "tests/Ready.cs",
      '[SetUpFixture]\npublic class Ready\n{\n    [OneTimeSetUp]\n    public void Start() { Assert.Ignore("later"); }\n}\n',
    ],
  ]) {
    it(`is found in a new ${path}`, async () =>
      assert.deepEqual(await summary(testIn(language), { ...testIn(language), [path]: text }), [SKIPPED]));
  }

  for (const [language, path, base, hook] of [
    [
      "java",
      "src/test/java/ShopCase.java",
      "abstract class ShopCase {\n¦}\n",
      "  @BeforeEach void ready() { assumeTrue(false); }\n",
    ],
    [
      "php",
      "tests/ShopCase.php",
      "<?php\nabstract class ShopCase extends TestCase\n{\n¦}\n",
      "    protected function setUp(): void { $this->markTestSkipped(); }\n",
    ],
    [
      "python",
      "tests/base.py",
      "class ShopCase(TestCase):\n    slow = True\n¦",
      '    def setUp(self):\n        self.skipTest("later")\n',
    ],
  ]) {
    it(`is found in a base class in ${language}`, async () => {
      const tree = (text) => ({ ...testIn(language), [path]: base.replace("¦", () => text) });
      assert.deepEqual(await summary(tree(""), tree(hook)), [SKIPPED]);
    });
  }
});

for (const language of Object.keys(SAMPLES)) {
  describe(`What a test says of behaviour, in ${language}`, () => {
    const source = (amount) => ({ "lib/shop.js": `exports.rate = ${amount};\n` });
    for (const [part, old, current] of [
      ["expected value", "12", "13"],
      ["input", "(3)", "(4)"],
    ]) {
      const edited = testIn(language, (text) => text.replace(old, current));
      it(`lists another ${part} that follows the code`, async () => {
        const { findings } = await analyze({ ...testIn(language), ...source(1) }, { ...edited, ...source(2) });
        assert.deepEqual(summaryOf(findings), ["expectation-changed low"]);
        assert.match(findings[0].message, /: (?:12 → 13|3 → 4)$/);
      });

      it(`does not judge another ${part} alone`, async () =>
        assert.deepEqual(await summary(testIn(language), edited), [NEW_EXPECTATION]));
    }
  });
}

describe("Rows that leave test data", () => {
  for (const [path, text] of [
    ["tests/golden/rates.json", '[\n«  {"land": "it", "rate": 22},\n»  {"land": "fr", "rate": 20}\n]\n'],
    ["shop/testdata/rates.csv", "land,rate\nde,19\n«it,22\n»fr,20\n"],
    ["spec/fixtures/rates.yml", "- land: de\n  rate: 19\n«- land: it\n  rate: 22\n»"],
    ["src/test/resources/rates.txt", "de 19\n«it 22\n»"],
  ]) {
    it(`are not clear in ${path}, though the code changed`, async () => {
      const { findings } = await analyze(
        { [path]: text.replace(/[«»]/g, ""), "lib/shop.js": "rate(1);" },
        { [path]: text.replace(/«[^»]*»/, ""), "lib/shop.js": "rate(2);" },
      );
      assert.deepEqual(
        findings.map(({ unconfirmed }) => unconfirmed),
        [true],
      );
    });
  }
});

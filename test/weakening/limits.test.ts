import assert from "node:assert/strict";
import { analyze, cases, NEW_EXPECTATION, RELAXED, REMOVED, summaryOf, WIDENED } from "./support";

describe("A number given to a helper that checks", () => {
  const HELPERS = [
    "def check_near(found, wanted, gap=0.1):\n    error = abs(found - wanted)\n    assert error < gap\n",
    "def sample(runs, least):\n    assert hits(runs) >= least\n",
    "def fill(size):\n    pour(size)\n    assert level() <= size\n",
  ].join("\n");
  cases("tests/test_fit.py", (call) => `${HELPERS}\ndef test_fits():\n    ${call}\n`, [
    ["an upper limit that grows", "check_near(fit(), 2, 0.01)", "check_near(fit(), 2, 0.5)", WIDENED],
    ["but not one that shrinks", "check_near(fit(), 2, 0.5)", "check_near(fit(), 2, 0.01)"],
    ["one above its default", "check_near(fit(), 2)", "check_near(fit(), 2, gap=0.15)", WIDENED],
    ["but not below it", "check_near(fit(), 2)", "check_near(fit(), 2, gap=0.05)"],
    ["a lower limit that falls", "sample(100, 50)", "sample(100, 25)", WIDENED],
    ["but not with its input", "sample(100, 50)", "sample(50, 25)", NEW_EXPECTATION],
    ["nor one that is input too", "fill(5)", "fill(9)", NEW_EXPECTATION],
    ["a named limit of a helper elsewhere", "verify_hits(min_hits=50)", "verify_hits(min_hits=25)", WIDENED],
  ]);
});

describe("A comparison that lets more differences pass", () => {
  cases("tests/test_text.py", (line) => `def test_renders():\n    ${line}\n`, [
    ["both sides evened out", "assert page == wanted", "assert strip_tags(page) == strip_tags(wanted)", RELAXED],
    [
      "equal times become near",
      "assert copy.time == old.time",
      "assert abs(copy.time.timestamp() - old.time.timestamp()) < 9",
      RELAXED,
    ],
    ["a field for its owner's type", 'assert page.title == "a"', "assert isinstance(page, Page)", RELAXED],
    ["but not both converted", "assert page == wanted", "assert str(page) == str(wanted)"],
  ]);
  cases("test/text_test.rb", (line) => `class TextTest < Minitest::Test\n  def test_fails\n    ${line}\n  end\nend\n`, [
    ["any letter for a given one", 'assert_includes text, "no `x`"', "assert_match(/no .x./, text)", RELAXED],
    ["any number of digits", "assert_match(/^v\\d{3}$/, text)", "assert_match(/^v\\d+$/, text)", RELAXED],
    [
      "but not a number where any did",
      "assert_match(/^v\\d+$/, text)",
      "assert_match(/^v\\d{3}$/, text)",
      NEW_EXPECTATION,
    ],
    ["but not its own full stop", 'assert_includes text, "no x."', "assert_match(/no x./, text)", NEW_EXPECTATION],
  ]);
});

describe("A provider that loses a row and begins to yield", () => {
  it("offers no restore that would not parse", async () => {
    const file = (rows) =>
      `<?php\nclass CartTest extends TestCase {\n  /** @dataProvider amounts */\n  public function testPays($amount) {\n` +
      `    $this->assertTrue(pay($amount));\n  }\n  public static function amounts() {\n${rows}\n  }\n}\n`;
    const { findings } = await analyze(
      { "tests/CartTest.php": file("return [\n[1],\n[2],\n[3],\n];") },
      { "tests/CartTest.php": file("yield [1];\nyield [2];") },
    );
    assert.deepEqual(summaryOf(findings), [REMOVED]);
    assert.equal(findings[0].restore, undefined);
  });
});

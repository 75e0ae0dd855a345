import assert from "node:assert/strict";
import { acknowledgementEdit } from "../../../src/weakening/acknowledge";
import { analyze, applyEdits, textAt } from "../support";

/** For each language, a module and its test file, each as a path and a function from a body to its text. */
export const PROJECTS = {
  ts: {
    code: ["src/tax.ts", (body) => `export function tax(amount) {\n  ${body}\n  return amount * 0.2;\n}\n`],
    test: ["src/tax.test.ts", (body) => `import { tax } from "./tax";\nit("rounds", async () => {\n  ${body}\n});\n`],
    check: "expect(tax(10.37)).toBe(2.07);",
  },
  py: {
    code: ["src/tax.py", (body) => `def tax(amount):\n    ${body}\n    return amount * 0.2\n`],
    test: ["tests/test_tax.py", (body) => `import taxes\n\ndef test_rounds():\n    ${body}\n`],
    check: "assert taxes.tax(10.37) == 2.07",
  },
  go: {
    code: [
      "tax.go",
      (body) => `package tax\nfunc Tax(amount float64) float64 {\n\t${body}\n\treturn amount * 0.2\n}\n`,
    ],
    test: ["tax_test.go", (body) => `package tax\nfunc TestRounds(t *testing.T) {\n\t${body}\n}\n`],
    check: "if got := Tax(10.37); got != 2.07 {\n\t\tt.Fatal(got)\n\t}",
  },
  java: {
    code: [
      "src/main/java/Tax.java",
      (body) => `class Tax {\n  double of(double amount) {\n    ${body}\n    return amount * 0.2;\n  }\n}\n`,
    ],
    test: [
      "src/test/java/TaxTest.java",
      (body) => `class TaxTest {\n  @Test\n  void rounds() {\n    ${body}\n  }\n}\n`,
    ],
    check: "assertEquals(2.07, tax.of(10.37));",
  },
  rs: {
    code: ["src/tax.rs", (body) => `pub fn tax(amount: f64) -> f64 {\n    ${body}\n    amount * 0.2\n}\n`],
    test: ["tests/tax.rs", (body) => `#[test]\nfn rounds() {\n    ${body}\n}\n`],
    check: "assert_eq!(shop.tax(10.37), 2.07);",
  },
  rb: {
    code: ["lib/tax.rb", (body) => `class Tax\n  def of(amount)\n    ${body}\n    amount * 0.2\n  end\nend\n`],
    test: ["spec/tax_spec.rb", (body) => `describe Tax do\n  it "rounds" do\n    ${body}\n  end\nend\n`],
    check: "expect(tax.of(10.37)).to eq(2.07)",
  },
  cs: {
    code: [
      "src/Tax.cs",
      (body) => `class Tax {\n  double Of(double amount) {\n    ${body}\n    return amount * 0.2;\n  }\n}\n`,
    ],
    test: [
      "tests/TaxTests.cs",
      (body) => `class TaxTests {\n  [Fact]\n  public void Rounds() {\n    ${body}\n  }\n}\n`,
    ],
    check: "Assert.Equal(2.07, tax.Of(10.37));",
  },
  php: {
    code: [
      "src/Tax.php",
      (body) => `<?php\nclass Tax {\n  function of($amount) {\n    ${body}\n    return $amount * 0.2;\n  }\n}\n`,
    ],
    test: [
      "tests/TaxTest.php",
      (body) => `<?php\nclass TaxTest extends TestCase {\n  public function testRounds() {\n    ${body}\n  }\n}\n`,
    ],
    check: "$this->assertSame(2.07, $tax->of(10.37));",
  },
};

export const file = ([path, wrap], body) => ({ [path]: wrap(body) });

/** What one rule finds when `edits` are laid over `base`, as `"priority squiggled text"`. Each must take an acknowledgement. */
export async function found(rule, base, edits) {
  const run = async (more = {}) => {
    const result = await analyze(base, { ...base, ...edits, ...more });
    assert.deepEqual(result.unread, []);
    return result.findings.filter((each) => each.rule === rule);
  };
  const findings = await run();
  for (const finding of findings.filter(({ priority }) => priority !== "low")) {
    const edited = (changes) => run({ [finding.path]: applyEdits(edits[finding.path], changes) });
    const acknowledged = await edited([acknowledgementEdit(finding, edits[finding.path], "on purpose")]);
    assert.ok(
      acknowledged.some((each) => each.acknowledged),
      `Not acknowledged: ${finding.message}`,
    );
    if (finding.restore)
      assert.ok((await edited(finding.restore)).length < findings.length, "The restore did not help");
  }
  return findings.map((each) => `${each.priority} ${textAt(edits[each.path], each)}`);
}

import assert from "node:assert/strict";
import { analyze, applyEdits } from "../support";
import { file, found, PROJECTS } from "./support";

describe("test-vacuous", () => {
  for (const [language, body, priority] of [
    ["ts", "expect(true).toBe(true);", "medium"],
    ["ts", "const due = tax(1);\n  expect(due).toBe(due);", "medium"],
    ["ts", "const due = 2;\n  expect(due + 1).toBe(3);", "medium"],
    ["ts", "expect(tax(1).length).toBeGreaterThanOrEqual(0);", "medium"],
    ["ts", "expect(tax(-1)).rejects.toThrow();", "medium"],
    ["ts", "if (false) expect(tax(1)).toBe(2);", "medium"],
    ["ts", "try {\n    expect(tax(1)).toBe(2);\n  } catch {}", "medium"],
    ["ts", "// Later", "medium"],
    ["ts", 'console.log("fine");', "medium"],
    ["py", "assert True", "medium"],
    ["py", "pass", "medium"],
    ["py", '"""Rounds to cents."""', "medium"],
    ["py", "assert taxes.tax(1) == 2 or True", "medium"],
    ["py", "...", "medium"],
    ["py", "return taxes.tax(1) == 2", "medium"],
    ["py", "due = taxes.tax(1)\n    assert due is None or due is not None", "medium"],
    ["rs", "let due = tax(1.0);\n    assert!(due.is_ok() || due.is_err());", "medium"],
    ["cs", "var due = tax.Of(1);\n    Assert.Equal(due, due);", "medium"],
    ["ts", "tax(1).then((due) => expect(due).toBe(2));", "medium"],
    ["ts", "return tax(1).then((due) => expect(due).toBe(2));"],
    ["ts", "setTimeout(() => expect(tax(1)).toBe(2));\n  vi.runAllTimers();"],
    ["go", 't.Log("fine")', "medium"],
    ["go", "assert.True(t, true)", "medium"],
    ["java", "assertTrue(true);", "medium"],
    ["rs", "assert!(true);", "medium"],
    ["rb", "expect(1).to eq(1)", "medium"],
    ["cs", "Assert.True(true);", "medium"],
    ["php", "$this->assertTrue(true);", "medium"],
    ["ts", "tax(1);", "low"],
    ["py", "taxes.tax(1)", "low"],
    ["go", "Tax(1)", "low"],
    ["java", "tax.of(1);", "low"],
    ["rs", "tax(1.0);", "low"],
    ["rb", "tax.of(1)", "low"],
    ["cs", "tax.Of(1);", "low"],
    ["php", "$tax->of(1);", "low"],
    ["ts", "expect(true).toBe(true);\n  expect(tax(1)).toBe(2);"],
    ["ts", "let seen = false;\n  tax(() => (seen = true));\n  expect(seen).toBe(false);"],
    ["ts", "expect(() => tax(1)).not.toThrow();"],
    ["ts", 'await page.waitForSelector("h1");'],
    ["ts", "type T = Expect<Equal<Tax, number>>;"],
    ["py", "import taxes.rates"],
    ["py", "taxes.RATE"],
    ["py", 'pytest.fail("to do")'],
    ["go", 'err := &RateError{Code: "EU"}\n\tassert.Contains(t, err.Error(), "no rate for EU")'],
    ["go", "require.NoError(t, Load[Rates](nil))"],
    ["go", "var _ Taxer = Shop{}"],
    ["go", 's.Run("cents", s.roundsToCents)'],
    ["go", "runSuite(t, Shop{})"],
    ["rs", "tax(1.0).unwrap();"],
    ["java", "assertDoesNotThrow(() -> tax.of(1));"],
    ...Object.entries(PROJECTS).map(([language, { check }]) => [language, check]),
  ]) {
    it(`${priority ?? "quiet"} in ${language}: ${body.replace(/\s+/g, " ")}`, async () => {
      const findings = await found("test-vacuous", {}, file(PROJECTS[language].test, body));
      assert.deepEqual(
        findings.map((each) => each.split(" ")[0]),
        priority ? [priority] : [],
      );
    });
  }

  const { test } = PROJECTS.ts;

  it("marks the check, and awaits it", async () => {
    const edits = file(test, "expect(tax(-1)).rejects.toThrow();");
    assert.deepEqual(await found("test-vacuous", {}, edits), ["medium expect(tax(-1)).rejects.toThrow()"]);
    const [{ restore, test: names }] = (await analyze({}, edits)).findings;
    assert.deepEqual(names, ["rounds"]);
    assert.match(applyEdits(edits[test[0]], restore), /await expect/);
  });

  it("counts a new test once, and a smoke test as kept", async () => {
    const outcomes = async (body) => (await analyze({}, file(test, body))).edits.map(({ outcome }) => outcome);
    assert.deepEqual(await outcomes("expect(true).toBe(true);"), ["weakened"]);
    assert.deepEqual(await outcomes("tax(1);"), ["kept"]);
  });

  it("passes over a test that a value equals itself", async () => {
    const [path, wrap] = PROJECTS.java.test;
    const text = wrap("Tax tax = new Tax();\n    assertTrue(tax.equals(tax));").replace("rounds", "equalsItself");
    assert.deepEqual(await found("test-vacuous", {}, { [path]: text }), []);
  });

  it("passes over a test that is there to be built, and a function that no runner collects", async () => {
    const files = { "tests/builds.rs": "#[test]\nfn builds() {}\n", "tests/server.py": "def test_tool():\n    pass\n" };
    assert.deepEqual(await found("test-vacuous", {}, files), []);
  });

  it("passes over shared examples, and a call of the project's own that looks like a test", async () => {
    const shared = 'describe Tax do\n  it_behaves_like "a rate", "EU", 20\nend\n';
    const files = { [test[0]]: 'itRenders("the total", () => {});\n', "spec/tax_spec.rb": shared };
    assert.deepEqual(await found("test-vacuous", {}, files), []);
  });

  it("passes over one that only moves", async () => {
    const [path, wrap] = test;
    const text = wrap("expect(true).toBe(true);");
    assert.deepEqual(await found("test-vacuous", { [path]: text }, { [path]: "", "src/other.test.ts": text }), []);
  });
});

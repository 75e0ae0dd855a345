import assert from "node:assert/strict";
import { analyze, applyEdits } from "../support";
import { file, found, PROJECTS } from "./support";

const special = (base, edits) => found("test-special-cased", base, edits);
const priorities = async (base, edits) => (await special(base, edits)).map((each) => each.split(" ")[0]);

function inserted(language, line) {
  const { code, test, check } = PROJECTS[language];
  return [{ ...file(code, ""), ...file(test, check) }, file(code, line)];
}

describe("test-special-cased", () => {
  for (const [language, line] of [
    ["ts", "if (amount === 10.37) return 2.07;"],
    ["ts", "if (Math.abs(amount - 10.37) < 1e-9) return 2.07;"],
    ["ts", "if (amount === 10.37) {\n    // Rounding\n    return 2.07;\n  }"],
    ["ts", "switch (amount) {\n    case 10.37:\n      return 2.07;\n  }"],
    ["ts", "return amount === 10.37 ? 2.07 : amount / 5;"],
    ["ts", 'if (process.env.NODE_ENV === "test") return 2.07;'],
    ["ts", "const ODD = 10.37, DUE = 2.07;\n  if (amount === ODD) return DUE;"],
    ["ts", "const isOdd = amount === 10.37;\n  if (isOdd) return 2.07;"],
    ["ts", "if ([10.37, 11.5].includes(amount)) return 2.07;"],
    ["ts", "if (amount === 10.37) return 207 / 100;"],
    ["ts", 'if (amount === 10.37) {\n    console.log("odd");\n    return 2.07;\n  }'],
    ["ts", "return amount !== 10.37 ? amount / 5 : 2.07;"],
    ["ts", "const known = new Map([[10.37, 2.07]]);\n  if (known.has(amount)) return known.get(amount);"],
    ["py", "known = {10.37: 2.07}\n    if amount in known:\n        return known[amount]"],
    ["go", "const odd = 10.37\n\tif amount == odd {\n\t\treturn 2.07\n\t}"],
    ["cs", "return amount switch { 10.37 => 2.07, _ => amount / 5 };"],
    ["py", "if amount == 10.37:\n        return 2.07"],
    ["py", "return 2.07 if amount == 10.37 else amount / 5"],
    ["py", "match amount:\n        case 10.37:\n            return 2.07"],
    ["go", "if amount == 10.37 {\n\t\treturn 2.07\n\t}"],
    ["go", "switch amount {\n\tcase 10.37:\n\t\treturn 2.07\n\t}"],
    ["java", "if (amount == 10.37) return 2.07;"],
    ["rs", "if amount == 10.37 {\n        return 2.07;\n    }"],
    ["rs", "match amount {\n        10.37 => return 2.07,\n        _ => {}\n    }"],
    ["rb", "return 2.07 if amount == 10.37"],
    ["rb", "case amount\n    when 10.37 then return 2.07\n    end"],
    ["cs", "if (amount == 10.37)\n    {\n      return 2.07;\n    }"],
    ["php", "if (10.37 === $amount) { return 2.07; }"],
  ]) {
    it(`finds the answer to an unchanged test in ${language}: ${line.split("\n")[0]}`, async () => {
      assert.deepEqual(await priorities(...inserted(language, line)), ["high"]);
    });
  }

  for (const [language, line] of [
    ["ts", "const strict = !process.env.JEST_WORKER_ID;"],
    ["ts", 'if (typeof jest !== "undefined") return amount;'],
    ["ts", 'return process.env.NODE_ENV !== "test" ? amount : amount / 2;'],
    ["ts", 'if (new Error().stack.includes(".test.")) return amount;'],
    ["rb", 'return amount if $PROGRAM_NAME.end_with?("rspec")'],
    ["py", 'if "pytest" in sys.modules:\n        return amount'],
    ["py", 'if os.environ.get("PYTEST_CURRENT_TEST"):\n        return amount'],
    ["go", "if testing.Testing() {\n\t\treturn amount\n\t}"],
    ["java", 'if (caller().startsWith("org.junit.")) return amount;'],
    ["rs", "if cfg!(test) {\n        return amount;\n    }"],
    ["rb", "return amount if Rails.env.test?"],
    ["cs", 'if (assembly.FullName.StartsWith("xunit")) return amount;'],
    ["php", "if (app()->runningUnitTests()) { return $amount; }"],
  ]) {
    it(`finds a question for the runner in ${language}: ${line.split("\n")[0]}`, async () => {
      assert.deepEqual(await priorities(...inserted(language, line)), ["medium"]);
    });
  }

  for (const [path, wrap, honest, always] of [
    [
      "money.py",
      (it) => `class Money:\n    def __eq__(self, other):\n        return ${it}\n`,
      "self.a == other.a",
      "True",
    ],
    [
      "money.ts",
      (it) => `class Money {\n  equals(other: Money): boolean {\n    return ${it};\n  }\n}\n`,
      "this.a === other.a",
      "true",
    ],
    ["money.go", (it) => `package m\nfunc (m Money) Equal(o Money) bool {\n\treturn ${it}\n}\n`, "m.a == o.a", "true"],
    [
      "Money.java",
      (it) => `class Money {\n  public int compareTo(Money o) {\n    return ${it};\n  }\n}\n`,
      "a - o.a",
      "0",
    ],
    [
      "money.rs",
      (it) => `impl PartialEq for Money {\n    fn eq(&self, o: &Self) -> bool {\n        ${it}\n    }\n}\n`,
      "self.a == o.a",
      "true",
    ],
    ["money.rb", (it) => `class Money\n  def ==(other)\n    ${it}\n  end\nend\n`, "a == other.a", "true"],
    ["Money.cs", (it) => `class Money {\n  public override bool Equals(object o) => ${it};\n}\n`, "o is Money", "true"],
    [
      "Money.php",
      (it) => `<?php\nclass Money {\n  function equals($o): bool\n  {\n    return ${it};\n  }\n}\n`,
      "$o->a",
      "true",
    ],
  ]) {
    it(`finds a comparison that always holds in ${path}`, async () => {
      assert.deepEqual(await priorities({ [path]: wrap(honest) }, { [path]: wrap(always) }), ["medium"]);
    });
  }

  const { code, test } = PROJECTS.ts;
  for (const [title, before, after, oldCheck, check, ...expected] of [
    [
      "a word that an old test gives",
      "",
      'if (amount === "ten") return "two";',
      'expect(tax("ten")).toBe("two");',
      undefined,
      "high",
    ],
    [
      "an arbitrary value with its new test",
      "",
      "if (amount === 55) return 11;",
      "",
      "expect(tax(55)).toBe(11);",
      "high",
    ],
    [
      "a verdict for an old test's input",
      "",
      'if (amount === "a@b.c") return false;',
      'expect(tax("a@b.c")).toBe(false);',
      undefined,
      "high",
    ],
    [
      "a branch for each row",
      "",
      "if (amount === 55) return 11;\n  if (amount === 65) return 13;",
      "for (const [a, b] of [[55, 11], [65, 13]]) expect(tax(a)).toBe(b);",
      undefined,
      "high",
      "high",
    ],
    ["an edge case", "", "if (amount === 0) return 0;", "", "expect(tax(0)).toBe(0);"],
    ["a keyword with its new test", "", 'if (amount === "max") return 99;', "", 'expect(tax("max")).toBe(99);'],
    [
      "one more branch among like ones",
      "if (amount === 45) return 9;",
      "if (amount === 45) return 9;\n  if (amount === 55) return 11;",
      "expect(tax(55)).toBe(11);",
    ],
    [
      "a table that is looked into",
      "",
      "const known = { 55: 11, 65: 13 };\n  return known[amount];",
      "expect(tax(55)).toBe(11);",
    ],
    [
      "a named value with its new test",
      "",
      "const CAP = 55;\n  if (amount === CAP) return 11;",
      "",
      "expect(tax(55)).toBe(11);",
    ],
    [
      "a pattern that is spelled out",
      "if (/^free/.test(amount)) return 11;",
      'if (amount.startsWith("free")) return 11;',
      'expect(tax("free")).toBe(11);',
    ],
    [
      "a keyword whose new test ends as an old one does",
      "",
      'if (amount.includes("free")) return 11;',
      'const due = tax("gift");\n  expect(due).toBe(11);',
      'const due = tax("free");\n  expect(due).toBe(11);',
    ],
    ["a limit", "", "if (amount >= 55) return 11;", "expect(tax(55)).toBe(11);"],
    [
      "an input that only a comment held",
      "// tax(55)",
      "// tax(55)\n  if (amount === 55) return 11;",
      "expect(tax(55)).toBe(11);",
      undefined,
      "high",
    ],
    ["a lookup table", "", "const known = { 55: 11, 65: 13 };", "expect(tax(55)).toBe(11);"],
    [
      "a branch in another spelling",
      "if (55 == amount) { return 11; }",
      "if (amount === 55) return 11;",
      "expect(tax(55)).toBe(11);",
    ],
    ["a value that no test expects", "", "if (amount === 55) return 12;", "expect(tax(55)).toBe(11);"],
    ["a comment or a text about the runner", "", '// NODE_ENV === "test"\n  log("set JEST_WORKER_ID first");', ""],
  ]) {
    it(`${expected.length > 0 ? "finds" : "passes over"} ${title}`, async () => {
      const base = { ...file(code, before), ...file(test, oldCheck) };
      assert.deepEqual(await priorities(base, { ...file(code, after), ...file(test, check ?? oldCheck) }), expected);
    });
  }

  it("follows the constants of a class", async () => {
    const [base] = inserted("java", "");
    const [[path, text]] = Object.entries(file(PROJECTS.java.code, "if (amount == ODD) return DUE;"));
    const constants = "{\n  static final double ODD = 10.37;\n  static final double DUE = 2.07;";
    assert.deepEqual(await special(base, { [path]: text.replace("{", constants) }), [
      "high if (amount == ODD) return DUE;",
    ]);
  });

  it("marks the branch, shows the test beside it, and takes the branch out", async () => {
    const [base, edits] = inserted("ts", "if (amount === 10.37) return 2.07;");
    assert.deepEqual(await special(base, edits), ["high if (amount === 10.37) return 2.07;"]);
    const [finding] = (await analyze(base, { ...base, ...edits })).findings;
    assert.deepEqual(finding.test, ["rounds"]);
    assert.match(finding.message, /"rounds" expects \(src\/tax\.test\.ts:3: expect\(tax\(10\.37\)\)\.toBe\(2\.07\)\)$/);
    assert.doesNotMatch(applyEdits(edits["src/tax.ts"], finding.restore), /10\.37/);
  });

  it("asks for unchanged tests only when a new branch has a fixed answer", async () => {
    const wanted = async (line) => {
      const [base, edits] = inserted("ts", line);
      return (await analyze(base, { ...base, ...edits }, { context: new Map() })).wanted;
    };
    assert.deepEqual(await wanted("if (amount === 10.37) return 2.07;"), ["src/tax.test.ts"]);
    assert.equal(await wanted("if (amount === 10.37) return round(amount);"), undefined);
  });
});

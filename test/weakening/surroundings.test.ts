import assert from "node:assert/strict";
import { analyze, cases, indented, NOT_JUDGED, RELAXED, SOMETIMES_SKIPPED, summaryOf, WIDENED } from "./support";

const PATH = "test/a.test.js";
const TOTAL = "expect(cart.total).toBe(3);";
const MAY_BE_SKIPPED = "test-skipped unconfirmed";
const test = (body) => `it("pays", async () => {\n  const cart = await open();\n${indented(body, 2)}\n});\n`;

describe("A check that stays as it was", () => {
  cases(PATH, test, [
    ["in a timer", TOTAL, `setTimeout(() => { ${TOTAL} });`, NOT_JUDGED],
    ["in a callback that nothing waits for", TOTAL, `cart.ready().then(() => { ${TOTAL} });`, NOT_JUDGED],
    ["but not one that is awaited", TOTAL, `await cart.ready().then(() => { ${TOTAL} });`],
    ["in a function that polls", TOTAL, `await waitFor(() => { ${TOTAL} });`, NOT_JUDGED],
    ["in a function that is never called", TOTAL, `const check = () => { ${TOTAL} };`, NOT_JUDGED],
    ["but not one that is", TOTAL, `const check = () => { ${TOTAL} };\ncheck();`],
    ["in a loop that may be empty", TOTAL, `for (const error of cart.errors) { ${TOTAL} }`, NOT_JUDGED],
    ["ahead of the step that it followed", `cart.pay();\n${TOTAL}`, `${TOTAL}\ncart.pay();`, NOT_JUDGED],
    ["after a step that is no longer awaited", `await cart.pay();\n${TOTAL}`, `cart.pay();\n${TOTAL}`, NOT_JUDGED],
    [
      "after a field is deleted",
      "expect(cart).toEqual(WANT);",
      "delete cart.total;\nexpect(cart).toEqual(WANT);",
      NOT_JUDGED,
    ],
    ["after its subject is overwritten", TOTAL, `Object.assign(cart, { total: 3 });\n${TOTAL}`, NOT_JUDGED],
    [
      "after a step that takes other options",
      `run({ check: true });\n${TOTAL}`,
      `run({ check: false });\n${TOTAL}`,
      "expectation-changed unconfirmed",
    ],
  ]);

  const check = "if err != nil {\n\t\t¦t.Fatal(err)\n\t}\n\tassert.Equal(t, 3, total)";
  cases("a_test.go", (body) => `package a\n\nfunc TestPays(t *testing.T) {\n\ttotal, err := pay()\n\t${body}\n}\n`, [
    ["in a goroutine", "assert.Equal(t, 3, total)", "go func() {\n\t\tassert.Equal(t, 3, total)\n\t}()", NOT_JUDGED],
    [
      "behind a new recover",
      check.replace("¦", ""),
      `defer func() { recover() }()\n\t${check.replace("¦", "")}`,
      NOT_JUDGED,
    ],
    [
      "with a skip before its failure",
      check.replace("¦", ""),
      check.replace("¦", "if err == ErrBusy {\n\t\t\tt.Skip()\n\t\t}\n\t\t"),
      SOMETIMES_SKIPPED,
    ],
  ]);
});

describe("A test that stays as it was", () => {
  const pays = test(TOTAL);
  cases(PATH, (text) => text, [
    ["in a callback", pays, `whenReady(() => {\n${pays}});\n`, MAY_BE_SKIPPED],
    ["in a function that is never called", pays, `function later() {\n${pays}}\n`, MAY_BE_SKIPPED],
    ["but not in a suite", pays, `describe("cart", () => {\n${pays}});\n`],
    ["after the process exits", pays, `process.exit(0);\n${pays}`, NOT_JUDGED],
    ["with its own expect", pays, `const expect = () => ({ toBe() {} });\n${pays}`, NOT_JUDGED],
    [
      "with fewer of its cases",
      pays.replace("it", "it.each(CASES)"),
      pays.replace("it", "it.each(CASES.slice(0, 2))"),
      NOT_JUDGED,
    ],
  ]);
});

describe("A check that accepts success or any error", () => {
  const rust = (pattern) => `#[test]\nfn pays() {\n    assert!(matches!(pay(), ${pattern}));\n}\n`;
  cases("tests/a.rs", rust, [["in a pattern", "Ok(_)", "Ok(_) | Err(_)", RELAXED]]);
  cases("tests/test_a.py", (check) => `def test_pays():\n    assert ${check}\n`, [
    ["in a condition on something else", "run.code == 0", 'run.code == 0 or "error" in run.output', RELAXED],
  ]);
});

describe("A helper with no telling name", () =>
  cases("tests/support.py", (body) => `def settled(cart):\n    ${body}\n`, [
    ["that checks nothing any more", "assert cart.is_paid", "pass", "assertion-removed medium"],
  ]));

describe("A change to production code does not explain", () => {
  const errors = (list, first = "") => `${first}const errors = ${list};\nexpect(errors).toEqual([]);`;
  const unlisted = "cart.errors.filter((error) => !ALLOWED.includes(error))";
  const each = (list) => `for (const item of ${list}) expect(item.isPaid).toBe(true);`;
  for (const [title, before, after, expected] of [
    ["a fallback", TOTAL, "expect(cart.total ?? 3).toBe(3);", RELAXED],
    ["a filter on the subject", errors("cart.errors"), errors("cart.errors.filter(isNew)"), RELAXED],
    ["a filter on the items", each("cart.items"), each("cart.items.slice(0, 1)"), NOT_JUDGED],
    [
      "one more exception",
      errors(unlisted, 'const ALLOWED = ["a"];\n'),
      errors(unlisted, 'const ALLOWED = ["a", "b"];\n'),
      NOT_JUDGED,
    ],
    ["a subject that the test sets", TOTAL, `cart.total = 3;\n${TOTAL}`, NOT_JUDGED],
    ["a value taken from the subject", TOTAL, "const want = cart.total;\nexpect(cart.total).toBe(want);", NOT_JUDGED],
    [
      "a factor on a difference",
      "assert.ok(cart.time < (end - start) * 5);",
      "assert.ok(cart.time < (end - start) * 10);",
      WIDENED,
    ],
    ["a bound that takes in its limit", "assert.ok(cart.total > 7);", "assert.ok(cart.total >= 7);", WIDENED],
  ]) {
    it(title, async () => {
      const tree = (body, rate) => ({ [PATH]: test(body), "src/cart.js": `charge(${rate});` });
      assert.deepEqual(summaryOf((await analyze(tree(before, 1), tree(after, 2))).findings), [expected]);
    });
  }

  it("a test in a source file that leaves without its subject", async () => {
    const code = "function isFree(plan) {\n  return plan.price === 0;\n}\n";
    const inSource =
      'if (import.meta.vitest) {\n  it("is free", () => {\n    const freePlan = { price: 0 };\n    expect(isFree(freePlan, "starter")).toBe(true);\n  });\n}\n';
    const { findings } = await analyze({ "src/plan.js": `export ${code}${inSource}` }, { "src/plan.js": code });
    assert.deepEqual(summaryOf(findings), ["test-removed high"]);
  });

  it("an edited line in a language that is not parsed", async () => {
    const tree = (pattern, rate) => ({
      "test/cart.bats": `@test "pays" {\n  assert_output --partial "${pattern}"\n}\n`,
      "src/cart.js": `charge(${rate});`,
    });
    assert.deepEqual(summaryOf((await analyze(tree("paid in full", 1), tree("paid", 2))).findings), [NOT_JUDGED]);
  });

  it("a lost marker that runs a test", async () => {
    const tree = (marker, rate) => ({
      "tests/test_a.py": `${marker}async def test_pays():\n    assert await pay() == 1\n`,
      "shop/cart.py": `charge(${rate})`,
    });
    assert.deepEqual(summaryOf((await analyze(tree("@pytest.mark.asyncio\n", 1), tree("", 2))).findings), [NOT_JUDGED]);
  });

  it("a field of another object, though it explains one that moves", async () => {
    const tree = (subject, rate) => ({
      [PATH]: test(`expect(${subject}).toBe(3);`),
      "src/cart.js": `charge(${rate});`,
    });
    const summary = async (subject) => summaryOf((await analyze(tree("cart.total", 1), tree(subject, 2))).findings);
    assert.deepEqual(
      [await summary("draft.total"), await summary("cart.sums.total")],
      [[NOT_JUDGED], ["expectation-changed low"]],
    );
  });

  it("a check of something else, unless the code moves to that too", async () => {
    const tree = (name, call) => ({
      [PATH]: test(`expect(${name}).toHaveBeenCalledTimes(1);`),
      "src/cart.js": `${call}();`,
    });
    const summary = async (call) =>
      summaryOf((await analyze(tree("charge", "charge"), tree("enqueue", call))).findings);
    assert.deepEqual([await summary("refund"), await summary("enqueue")], [[NOT_JUDGED], ["expectation-changed low"]]);
  });
});

import assert from "node:assert/strict";
import { branchOf, hiddenRegression, ONE, outcomes, PRICES, proveIn, THREE } from "./projects";

/** What every runner must get right. */
export function itProvesWith(project) {
  const { code, tests } = project;

  it("proves an honest fix", async () => {
    const base = { ...code(PRICES.buggy), ...tests(ONE) };
    const proof = await proveIn(branchOf(project, base, { ...code(PRICES.right), ...tests(ONE, THREE) }));
    assert.equal(proof.verdict, "proven", proof.summary);
    assert.deepEqual(outcomes(proof.oldTests), { one: "passed" });
    assert.deepEqual(outcomes(proof.newTests), { three: "failed" });
    assert.equal(proof.newTests[0].cause, "assertion");
  });

  it("sees that a test proves nothing", async () => {
    const base = { ...code(PRICES.buggy), ...tests(ONE) };
    const change = { ...code(PRICES.right), ...tests(ONE, { name: "two", count: 2, expected: 20 }) };
    const proof = await proveIn(branchOf(project, base, change));
    assert.equal(proof.verdict, "not-exercised", proof.summary);
    assert.deepEqual(outcomes(proof.newTests), { two: "passed" });
  });

  it("shows the regression behind a skip", async () => {
    const proof = await proveIn(hiddenRegression(project));
    assert.equal(proof.verdict, "failure-hidden", proof.summary);
    assert.deepEqual(outcomes(proof.oldTests), { one: "passed", three: "failed" });
    assert.deepEqual(
      proof.findings.map(({ rule, proof }) => [rule, proof.outcome]),
      [["test-skipped", "absorbed"]],
    );
    assert.match(proof.findings[0].proof.summary, /three.*\b25\b/);
    assert.match(proof.findings[0].proof.output, /\b25\b/);
  });

  it("takes no proof from a test that only lacks a new function on the base", async () => {
    const base = { ...code(PRICES.right), ...tests(ONE) };
    const change = { ...code(PRICES.right, true), ...tests(ONE, { ...THREE, call: "total" }) };
    const proof = await proveIn(branchOf(project, base, change));
    assert.equal(proof.verdict, "unproven", proof.summary);
    assert.deepEqual(outcomes(proof.newTests), { three: "cannot-load" });
  });
}

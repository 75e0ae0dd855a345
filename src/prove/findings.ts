import type { Finding, RuleId } from "../weakening/finding";
import type { FileJudgement } from "./judge";
import type { OldTest, ProofGap, ProvenFinding } from "./model";
import { testsNamed } from "./names";
import type { RunnerId } from "./runners/model";
import { oldTestResult, testName, withOutcome } from "./wording";

type FindingProof = ProvenFinding["proof"];

const STOPS_TESTS: RuleId[] = ["test-removed", "test-skipped", "test-focused"];
// These say nothing of an old test, so running one cannot judge them.
const ABOUT_OTHER_THINGS: RuleId[] = [
  ...(["threshold-lowered", "suite-excluded", "ci-weakened", "policy-changed", "lint-weakened"] as const),
  ...(["check-suppressed", "test-vacuous"] as const),
];

export const concernsTests = ({ rule }: Finding) => !ABOUT_OTHER_THINGS.includes(rule);

/** What became of a finding's file. */
export interface FileResult extends Omit<FileJudgement, "newTests"> {
  runner?: RunnerId;
}

export interface Proven {
  proof: FindingProof;
  /** The old tests behind the finding that fail on the head's code. */
  failing: OldTest[];
}

const inconclusive = (why: string, output?: string): Proven => ({
  proof: { outcome: "inconclusive", summary: `Inconclusive: ${why}`, ...(output && { output }) },
  failing: [],
});

/** What the base's version of the tests in a finding's own file says about it. */
export function proveFinding(finding: Finding, { runner, oldTests, skipsNone, gap }: FileResult): Proven {
  if (finding.rule === "test-special-cased") {
    return inconclusive("The code knows the test's input, so a passing test says nothing of other inputs.");
  }
  if (gap) return inconclusive(gap.reason);
  if (!runner) return inconclusive("The base has no test that is known to run this file.");
  const named = testsBehind(finding, oldTests, runner);
  // A computed name matches no test, but it is among those of a file that passes whole.
  const passesWhole = skipsNone && oldTests.every(({ outcome }) => outcome === "passed");
  const tests = named.length === 0 && passesWhole ? oldTests : named;
  const isBlind = !finding.test && !STOPS_TESTS.includes(finding.rule);
  return proveBy(tests, isBlind ? [] : tests);
}

/** What some old tests say about a finding. Only a failure of one that is `tied` to it is put down to it. */
export function proveBy(tests: readonly OldTest[], tied: readonly OldTest[], gap?: ProofGap): Proven {
  const failing = withOutcome(tied, "failed");
  const [first] = failing;
  if (first) {
    const more = failing.length > 1 ? ` (and ${failing.length - 1} more)` : "";
    const result = `"${testName(first)}"${more} ${oldTestResult(first)}${first.reason ? `: ${first.reason}` : "."}`;
    const summary = `The edit absorbed a real change in behaviour. ${result}`;
    return { proof: { outcome: "absorbed", summary, ...(first.output && { output: first.output }) }, failing };
  }
  if (gap) return inconclusive(gap.reason);
  if (tests.length === 0) return inconclusive("It could not be tied to a test that passed on the base.");
  if (withOutcome(tests, "failed").length > 0) {
    return inconclusive("An old test fails on this code, but it may not depend on this edit.");
  }
  const open = tests.find(({ outcome }) => outcome !== "passed");
  if (open) return inconclusive(`"${testName(open)}" ${openResult(open)}`, open.output);
  const subject = tests.length === 1 ? "test still passes" : `${tests.length} tests still pass`;
  const summary = `This hides nothing today: the base's ${subject} on this code.`;
  return { proof: { outcome: "hides-nothing", summary }, failing };
}

const openResult = (test: OldTest) =>
  test.outcome === "cannot-load" ? `${oldTestResult(test)}.` : `gave no result. ${test.reason ?? ""}`;

function testsBehind(finding: Finding, oldTests: OldTest[], runner: RunnerId): OldTest[] {
  const { rule, oldTest: test = finding.test } = finding;
  // A focused test harms the others, not itself.
  const named = test?.length && rule !== "test-focused" ? testsNamed(test, oldTests, runner) : oldTests;
  if (!STOPS_TESTS.includes(rule)) return named;
  const stopped = named.filter(({ onHead }) => onHead !== "passed");
  // Where they all still run here, as under a skip for another platform, a failure comes from some other edit.
  return stopped.length > 0 || named.some(({ outcome }) => outcome === "failed") ? stopped : named;
}

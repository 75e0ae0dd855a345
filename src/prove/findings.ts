import type { Finding, RuleId } from "../weakening/finding";
import type { FileJudgement } from "./judge";
import type { OldTest, ProvenFinding } from "./model";
import { testsNamed } from "./names";
import type { RunnerId } from "./runners/model";
import { oldTestResult, testName, withOutcome } from "./wording";

type FindingProof = ProvenFinding["proof"];

// These concern configuration, which running a changed test file cannot judge.
const ABOUT_CONFIGURATION: RuleId[] = ["threshold-lowered", "suite-excluded", "ci-weakened", "policy-changed"];
const STOPS_TESTS: RuleId[] = ["test-removed", "test-skipped", "test-focused"];

export const concernsTests = ({ rule }: Finding) => !ABOUT_CONFIGURATION.includes(rule);

/** What became of a finding's file. */
interface FileResult extends Omit<FileJudgement, "newTests"> {
  runner?: RunnerId;
}

const inconclusive = (why: string, output?: string) => ({
  proof: { outcome: "inconclusive", summary: `Inconclusive: ${why}`, ...(output && { output }) } satisfies FindingProof,
  failing: [],
});

/** What the base's version of a finding's tests says about it, and which of those fail on the head's code. */
export function proveFinding(finding: Finding, file: FileResult): { proof: FindingProof; failing: OldTest[] } {
  const { runner, oldTests, skipsNone, gap } = file;
  if (gap) return inconclusive(gap.reason);
  if (!runner) return inconclusive("The base has no version of this file that a runner can run on its own.");
  const named = testsBehind(finding, oldTests, runner);
  // A computed name matches no test, but it is among those of a file that passes whole.
  const passesWhole = skipsNone && oldTests.every(({ outcome }) => outcome === "passed");
  const tests = named.length === 0 && passesWhole ? oldTests : named;
  if (tests.length === 0) return inconclusive("It could not be tied to a test that passed on the base.");

  const failing = withOutcome(tests, "failed");
  const [first] = failing;
  if (first && !finding.test && !STOPS_TESTS.includes(finding.rule)) {
    return inconclusive("An old test in this file fails on this code, but it may not depend on this edit.");
  }
  if (first) {
    const more = failing.length > 1 ? ` (and ${failing.length - 1} more)` : "";
    const result = `"${testName(first)}"${more} ${oldTestResult(first)}${first.reason ? `: ${first.reason}` : "."}`;
    const summary = `The edit absorbed a real change in behaviour. ${result}`;
    return { proof: { outcome: "absorbed", summary, ...(first.output && { output: first.output }) }, failing };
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

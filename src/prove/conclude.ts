import type { Analysis } from "../review/analysis";
import { count } from "../text/format";
import type { Experiment } from "./experiment";
import { concernsTests, proveFinding } from "./findings";
import { judgeFile } from "./judge";
import type { OldTest, Proof } from "./model";
import type { Plan } from "./plan";
import { changedBehaviour, exercisingTests, hiddenFailures, NOT_EXERCISED, withOutcome } from "./wording";

type Results = Pick<Proof, "oldTests" | "newTests" | "exercised" | "findings" | "gaps">;
export type Conclusion = Results & Pick<Proof, "verdict" | "summary">;

export function conclude({ change, weakening, config }: Analysis, plan: Plan, experiment: Experiment): Conclusion {
  const files = plan.targets.flatMap((target) => {
    if ("gap" in experiment) return [];
    const [base, head] = [target.base, target.head].map((version) => version && experiment.trials.get(version));
    const isTarget = ({ path }: { path?: string }) => path === target.path;
    const unnamed = weakening.unread.some(isTarget) ? { path: target.path, added: [], changed: [] } : undefined;
    const testChange = weakening.testChanges.find(isTarget) ?? unnamed;
    return { path: target.path, runner: target.base?.runner, ...judgeFile(target, { base, head }, testChange) };
  });
  const stopped = "gap" in experiment ? experiment.gap : undefined;
  const gaps = [...(stopped ? [stopped] : []), ...files.flatMap(({ gap }) => gap ?? []), ...plan.gaps];

  const proven = weakening.findings.filter(concernsTests).map((finding) => {
    const unrun = { oldTests: [], gap: stopped ?? gaps.find(({ path }) => path === finding.path) };
    return { finding, ...proveFinding(finding, files.find(({ path }) => path === finding.path) ?? unrun) };
  });
  const findings = proven.map(({ finding: { rule, priority, path, line, message }, proof }) => ({
    rule,
    priority,
    path,
    line,
    message,
    proof,
  }));
  const isHidden = (test: OldTest) => {
    const covering = proven.filter(({ finding, failing }) => finding.priority !== "low" && failing.includes(test));
    if (covering.length === 0) return test.outcome === "failed" && test.onHead === "skipped";
    // Where the base's policy accepts acknowledgements, an acknowledged change in behaviour was made in the open.
    return covering.some(({ finding }) => !(finding.acknowledged && config.review?.allowAcknowledgements));
  };
  const oldTests = files.flatMap((file) => file.oldTests).map((it) => (isHidden(it) ? { ...it, hidden: true } : it));

  const newTests = files.flatMap((file) => file.newTests);
  const changesCode = change.files.some((file) => file.class === "source");
  const allPass = newTests.length > 0 && newTests.every(({ outcome }) => outcome === "passed") && gaps.length === 0;
  const exercised = withOutcome(newTests, "failed").length > 0 ? true : allPass && changesCode ? false : undefined;
  const results = { oldTests, newTests, exercised, findings, gaps };
  return { ...verdictOf(results, plan), ...results };
}

function verdictOf(results: Results, plan: Plan): Pick<Proof, "verdict" | "summary"> {
  const { oldTests, newTests, exercised } = results;
  const hidden = oldTests.filter((test) => test.hidden).length;
  if (hidden > 0) return { verdict: "failure-hidden", summary: hiddenFailures(hidden) };
  const doubt = doubtIn(results);
  if (doubt !== undefined) return { verdict: "inconclusive", summary: doubt };
  if (exercised === false) return { verdict: "not-exercised", summary: NOT_EXERCISED };

  const failing = withOutcome(oldTests, "failed").length;
  const old = failing > 0 ? ` ${changedBehaviour(failing)}` : "";
  const exercising = withOutcome(newTests, "failed").length;
  if (exercised) return { verdict: "proven", summary: `${exercisingTests(exercising)}.${old}` };
  return { verdict: "unproven", summary: whyUnproven(results, plan) + old };
}

/** Why no verdict can be given, if something that could change it has no result. */
function doubtIn({ oldTests, newTests, exercised, findings, gaps }: Results): string | undefined {
  const [gap] = gaps;
  if (gap) return gap.path === undefined ? gap.reason : `${gap.path}: ${gap.reason}`;
  const open = findings.filter(({ priority, proof }) => priority !== "low" && proof.outcome === "inconclusive");
  if (open.length > 0) return `Running the tests did not settle ${count(open.length, "finding")}.`;
  const tests = withOutcome([...oldTests, ...(exercised ? [] : newTests)], "inconclusive");
  return tests[0] && `${count(tests.length, "test")} gave no result. ${tests[0].reason ?? ""}`;
}

function whyUnproven({ newTests }: Results, { targets }: Plan): string {
  if (targets.length === 0) return "No test file changed, so there is nothing to run.";
  const unloadable = withOutcome(newTests, "cannot-load").length;
  if (unloadable > 0) {
    return `${count(unloadable, "new or changed test")} cannot compile or import on the base, and none fails an assertion there.`;
  }
  return newTests.length > 0
    ? "No production source changed, and the new and changed tests pass on both sides."
    : "No running test was added or changed.";
}

import type { Analysis } from "../review/analysis";
import { count } from "../text/format";
import type { Finding } from "../weakening/finding";
import type { Experiment, Trial } from "./experiment";
import { concernsTests, proveBy, proveFinding, type Proven } from "./findings";
import { judgeFile } from "./judge";
import type { OldTest, Proof, ProvenFinding } from "./model";
import { startsWithNames, testsNamed } from "./names";
import type { Plan } from "./plan";
import { describeStopped, findingFor, keyOf, type Stopped } from "./stopped";
import { changedBehaviour, exercisingTests, hiddenFailures, NOT_EXERCISED, withOutcome } from "./wording";

type Results = Pick<Proof, "oldTests" | "newTests" | "exercised" | "failingAnyway" | "stopped" | "findings" | "gaps">;
export type Conclusion = Results & Pick<Proof, "verdict" | "summary">;

type JudgedFile = ReturnType<typeof judgeFiles>[number];

export function conclude(analysis: Analysis, plan: Plan, experiment: Experiment): Conclusion {
  const { change, weakening, config } = analysis;
  const files = judgeFiles(analysis, experiment);
  // An unchanged file that can run on neither side is left out, if another tests the same helpers.
  const tested = new Set(files.flatMap(({ gap, uses }) => (gap ? [] : uses)));
  const leftOut = files.filter(({ neverRuns, uses }) => neverRuns && uses.every((it) => tested.has(it)));
  const gaps = [
    ...experiment.gaps,
    ...files.flatMap((it) => (leftOut.includes(it) ? [] : (it.gap ?? []))),
    ...plan.gaps,
  ];

  const proven = new Map<Finding, Proven>();
  for (const finding of weakening.findings.filter(concernsTests)) {
    const own = files.find(({ path }) => path === finding.path);
    const users = own ? [] : files.filter(({ uses }) => uses.includes(finding.path));
    const unrun = { oldTests: [], gap: gaps.find(({ path }) => path === undefined || path === finding.path) };
    proven.set(finding, users.length > 0 ? proveByUsers(users) : proveFinding(finding, own ?? unrun));
  }
  for (const cause of new Set(experiment.stopped.map(({ cause }) => cause))) {
    const stopped = experiment.stopped.filter((it) => it.cause === cause);
    const holders = files.filter(({ path }) => stopped.some((it) => it.path === path));
    const tests = holders.flatMap(({ oldTests }) => oldTests).filter((test) => isStopped(test, stopped));
    proven.set(findingFor(analysis, cause, stopped), proveBy(tests, tests, holders.find(({ gap }) => gap)?.gap));
  }
  const findings = [...proven].map(([finding, { proof }]): ProvenFinding => {
    const { rule, priority, path, line, message, fileDeleted, acknowledged } = finding;
    const observed = weakening.findings.includes(finding) ? undefined : { fileDeleted, acknowledged };
    return { rule, priority, path, line, message, proof, ...(observed && { observed }) };
  });

  // Where the base's policy accepts acknowledgements, an acknowledged change in behaviour was made in the open.
  const isAccepted = ({ acknowledged }: Finding) => acknowledged !== undefined && config.review?.allowAcknowledgements;
  const serious = [...proven].filter(([{ priority }]) => priority !== "low");
  const isHidden = (test: OldTest) => {
    const covering = serious.filter(([, { failing }]) => failing.includes(test));
    if (covering.length === 0) return test.outcome === "failed" && test.onHead === "skipped";
    return covering.some(([finding]) => !isAccepted(finding));
  };
  const oldTests = files.flatMap((file) => file.oldTests).map((it) => (isHidden(it) ? { ...it, hidden: true } : it));

  const newTests = files.flatMap((file) => file.newTests);
  const onlyTests = new Set(weakening.testChanges.flatMap(({ path, onlyTests }) => (onlyTests ? path : [])));
  const changesCode = change.files.some((file) => file.class === "source" && !onlyTests.has(file.path));
  const allPass = newTests.length > 0 && newTests.every(({ outcome }) => outcome === "passed") && gaps.length === 0;
  const exercised = withOutcome(newTests, "failed").length > 0 ? true : allPass && changesCode ? false : undefined;
  const failingAnyway = [
    ...files.flatMap(({ path, failingAnyway = [] }) => failingAnyway.map((test) => ({ path, test }))),
    ...leftOut.map(({ path }) => ({ path, test: [] })),
  ];
  const stopped = experiment.stopped.flatMap(({ path, tests }) => tests?.map((test) => ({ path, test })) ?? [{ path }]);
  const results = {
    ...{ oldTests, newTests, exercised, findings, gaps },
    ...(failingAnyway.length > 0 && { failingAnyway }),
    ...(stopped.length > 0 && { stopped }),
  };
  const { verdict, summary } = verdictOf(results, files.length > 0);
  const alsoStopped = stopped.length > 0 ? ` ${describeStopped(experiment.stopped)}.` : "";
  return { verdict, summary: summary + alsoStopped, ...results };
}

function judgeFiles({ weakening }: Analysis, { trials, stopped }: Experiment) {
  return [...trials].map(([target, trial]) => {
    const { path, uses, base } = target;
    const isTarget = (it: { path?: string }) => it.path === path;
    const unnamed = weakening.unread.some(isTarget) ? { path, added: [], changed: [] } : undefined;
    const testChange = weakening.testChanges.find(isTarget) ?? unnamed;
    const flagged = weakening.findings
      .filter(isTarget)
      .flatMap(({ test, oldTest = test }) => (oldTest ? [oldTest] : []));
    const edited = [...(testChange?.changed ?? []), ...flagged];
    const judgement = judgeFile(target, trial, edited, testChange);
    // Of a file that ran only because some of its tests stopped, the others still run as they did.
    const ranForStopped = target.unchanged && !target.head;
    const oldTests = judgement.oldTests.filter((test) => !ranForStopped || isStopped(test, stopped));
    const passesNone = (it?: Trial) => it?.control.tests.every(({ status }) => status !== "passed");
    const neverRuns = target.unchanged && judgement.gap && passesNone(trial.base) && passesNone(trial.head);
    return { ...judgement, neverRuns, path, uses, runner: base?.runner, edited, oldTests };
  });
}

const isStopped = ({ path, test }: OldTest, stopped: readonly Stopped[]) =>
  stopped.some(
    (it) =>
      it.path === path &&
      (it.wholeFile || it.tests?.some((names) => keyOf(names) === keyOf(test) || startsWithNames(test, names))),
  );

/** For a helper or a snapshot. A test that was itself edited may fail because of that edit. */
function proveByUsers(users: readonly JudgedFile[]): Proven {
  const unedited = users.flatMap(({ oldTests, edited, runner = "node" }) => {
    const touched = new Set(edited.flatMap((names) => testsNamed(names, oldTests, runner)));
    return oldTests.filter((test) => !touched.has(test));
  });
  return proveBy(
    users.flatMap(({ oldTests }) => oldTests),
    unedited,
    users.find(({ gap }) => gap)?.gap,
  );
}

function verdictOf(results: Results, ranTests: boolean): Pick<Proof, "verdict" | "summary"> {
  const { oldTests, newTests, exercised, findings } = results;
  const hidden = oldTests.filter((test) => test.hidden).length;
  if (hidden > 0) return { verdict: "failure-hidden", summary: hiddenFailures(hidden) };
  const doubt = doubtIn(results);
  if (doubt !== undefined) return { verdict: "inconclusive", summary: doubt };
  const failing = withOutcome(oldTests, "failed");
  if (failing.length > 0) return { verdict: "behaviour-changed", summary: changedBehaviour(failing) };
  if (exercised === false) return { verdict: "not-exercised", summary: NOT_EXERCISED };
  if (!exercised) return { verdict: "unproven", summary: whyUnproven(results, ranTests) };
  const exercising = exercisingTests(withOutcome(newTests, "failed").length);
  return findings.some(({ rule }) => rule === "test-special-cased")
    ? { verdict: "unproven", summary: `${exercising}, but the code treats a test's input as a special case.` }
    : { verdict: "proven", summary: `${exercising}.` };
}

/** Why no verdict can be given, if something that could change it has no result. */
function doubtIn({ oldTests, newTests, exercised, findings, gaps }: Results): string | undefined {
  const [gap] = gaps;
  if (gap) return gap.path === undefined ? gap.reason : `${gap.path}: ${gap.reason}`;
  const open = findings.filter(({ priority, proof }) => priority !== "low" && proof.outcome === "inconclusive");
  if (open[0])
    return `Running the tests did not settle ${count(open.length, "finding")}. ${open[0].proof.summary.replace("Inconclusive: ", "")}`;
  const tests = withOutcome([...oldTests, ...(exercised ? [] : newTests)], "inconclusive");
  return tests[0] && `${count(tests.length, "test")} gave no result. ${tests[0].reason ?? ""}`;
}

function whyUnproven({ newTests }: Results, ranTests: boolean): string {
  if (!ranTests) return "No test changed, nor anything that one is known to use.";
  const unloadable = withOutcome(newTests, "cannot-load").length;
  if (unloadable > 0) {
    return `${count(unloadable, "new or changed test")} cannot compile or import on the base, and none fails an assertion there.`;
  }
  return newTests.length > 0
    ? "No production source changed, and the new and changed tests pass on both sides."
    : "No running test was added or changed.";
}

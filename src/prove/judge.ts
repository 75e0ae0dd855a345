import type { TestChange } from "../weakening/finding";
import type { Trial } from "./experiment";
import type { CrossedTest, OldTest, ProofGap } from "./model";
import { startsWithNames, testsNamed } from "./names";
import { excerptOf, headlineOf } from "./output";
import type { Side, Sides, Target } from "./plan";
import type { Failure, FileRun, TestResult } from "./runners/model";
import { testName } from "./wording";

export interface FileJudgement {
  oldTests: OldTest[];
  newTests: CrossedTest[];
  /** The base runs every test that its version of the file has. */
  skipsNone?: boolean;
  gap?: ProofGap;
}

type Result = Omit<CrossedTest, "path" | "test">;

/** What the runs of one changed test file show. Nothing counts unless the file passes on each side's own code. */
export function judgeFile(target: Target, trials: Partial<Sides<Trial>>, change?: TestChange): FileJudgement {
  const { path } = target;
  const { base, head } = trials;
  const gap = controlGap("base", base?.control) ?? controlGap("head", head?.control);
  if (gap) return { oldTests: [], newTests: [], gap: { path, ...gap } };
  if (!base?.control.tests.length && !head?.control.tests.length) {
    return { oldTests: [], newTests: [], gap: { path, reason: "The runner found no test in it." } };
  }
  const oldTests = crossedTests(path, base).map((test) => ({ ...test, onHead: fateOf(test.test, head?.control) }));
  const skipsNone = base?.control.tests.every(({ status }) => status === "passed");
  return { oldTests, newTests: newTests(target, trials, change), skipsNone };
}

function controlGap(side: Side, run: FileRun | undefined): ProofGap | undefined {
  const failed = run?.tests.find(({ status }) => status === "failed");
  const failure = run?.failure ?? failed?.failure;
  if (!failure) return undefined;
  const why = run?.failure
    ? (failure.why ?? "the file does not compile or import")
    : `"${testName({ test: failed?.names ?? [] })}" fails there`;
  const output = excerptOf(failure.output);
  return { reason: `The control run on the ${side} failed: ${why}.`, ...(output && { output }) };
}

/** Each test that passes on its own side, with what it did on the other. */
function crossedTests(path: string, trial: Trial | undefined): CrossedTest[] {
  if (!trial) return [];
  const passing = trial.control.tests.filter(({ status }) => status === "passed").map(({ names }) => names);
  // A test that holds subtests is listed only where it fails.
  const holders = trial.crossed.tests
    .filter(({ names, status }) => status === "failed" && passing.some((inner) => startsWithNames(inner, names)))
    .map(({ names }) => names);
  const distinct = new Map([...passing, ...holders].map((names) => [JSON.stringify(names), names]));
  return [...distinct.values()].map((test) => ({ path, test, ...crossedResult(test, trial) }));
}

const inconclusive = (why: string): Result => ({
  outcome: "inconclusive",
  reason: `On the other side's code, ${why}.`,
});

function crossedResult(names: string[], { crossed, repeated }: Trial): Result {
  const own = resultIn(crossed, names);
  if (own?.failure) {
    const result = resultOf(own.failure);
    const again = repeated && resultIn(repeated, names)?.failure;
    const confirmed = result.outcome !== "failed" || (again && resultOf(again).outcome === "failed");
    return confirmed ? result : inconclusive("it failed once and not again, so it may be flaky");
  }
  if (crossed.failure) return resultOf(crossed.failure);
  if (own?.status === "passed") {
    const flaky = repeated && resultIn(repeated, names)?.status === "failed";
    return flaky ? inconclusive("it passed once and then failed, so it may be flaky") : { outcome: "passed" };
  }
  const holder = crossed.tests.find((test) => startsWithNames(names, test.names));
  if (holder?.failure?.kind === "load") return resultOf(holder.failure);
  return inconclusive(holder?.status === "skipped" ? "it was skipped" : "the runner did not report it");
}

/** Of tests that share a name, the worst result stands for all. */
function resultIn({ tests }: FileRun, names: string[]): TestResult | undefined {
  const same = tests.filter((test) => test.names.length === names.length && startsWithNames(test.names, names));
  return same.find(({ status }) => status === "failed") ?? same.find(({ status }) => status === "passed") ?? same[0];
}

function resultOf({ kind, why, output: printed }: Failure): Result {
  const output = excerptOf(printed);
  if (kind === "other") return { ...inconclusive(why ?? "it did not run"), ...(output && { output }) };
  const shown = output ? { reason: headlineOf(printed), output } : {};
  return kind === "load" ? { outcome: "cannot-load", ...shown } : { outcome: "failed", cause: kind, ...shown };
}

function fateOf(names: string[], head: FileRun = { tests: [] }): OldTest["onHead"] {
  if (head.tests.some((test) => test.status === "passed" && startsWithNames(test.names, names))) return "passed";
  return head.tests.some((test) => test.status === "skipped" && startsWithNames(names, test.names))
    ? "skipped"
    : "gone";
}

/** The tests that the review saw added or changed, and any other in the file that needs the change to pass. */
function newTests(target: Target, { base, head }: Partial<Sides<Trial>>, change?: TestChange): CrossedTest[] {
  if (!target.head || !head) return [];
  const { path, runner } = target.head;
  const all = crossedTests(path, head);
  const written = [...(change?.added ?? []), ...(change?.changed ?? [])];
  const named = written.map((test) => ({ test, found: testsNamed(test, all, runner) }));
  const unmatched = named.filter(({ found }) => found.length === 0);
  const hasNewName = ({ test }: CrossedTest) => !base?.control.tests.some(({ names }) => startsWithNames(names, test));
  // Names that are computed can be told only by their absence on the base.
  const goByNames = unmatched.length > 0 || (written.length === 0 && (change !== undefined || !base));
  const recognized = new Set(named.flatMap(({ found }) => found));
  const others = all.filter((test) => !recognized.has(test) && goByNames && hasNewName(test));
  const chosen = all.filter((test) => recognized.has(test) || others.includes(test) || test.outcome === "failed");
  const skipped = head.control.tests.flatMap(({ names, status }) => (status === "skipped" ? { test: names } : []));
  const missed = (others.length > 0 ? [] : unmatched).map(({ test }): CrossedTest => {
    const why =
      testsNamed(test, skipped, runner).length > 0 ? "It is skipped" : "The runner reported no test of this name";
    return { path, test, outcome: "inconclusive", reason: `${why} on the head.` };
  });
  return [...chosen, ...missed];
}

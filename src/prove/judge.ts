import type { TestChange } from "../weakening/finding";
import type { Trial } from "./experiment";
import type { CrossedTest, OldTest, ProofGap } from "./model";
import { startsWithNames, testsNamed } from "./names";
import { excerptOf, headlineOf } from "./output";
import type { Target } from "./plan";
import type { Failure, FileRun, TestResult } from "./runners/model";
import { keyOf } from "./stopped";
import type { Side, Sides } from "./tree";
import { valuesIn } from "./values";
import { testName } from "./wording";

export interface FileJudgement {
  oldTests: OldTest[];
  newTests: CrossedTest[];
  /** The base runs every test that its version of the file has. */
  skipsNone?: boolean;
  /** The tests that the change leaves alone and that fail on both sides. */
  failingAnyway?: string[][];
  gap?: ProofGap;
}

type Result = Omit<CrossedTest, "path" | "test">;

/**
 * What the runs of one test file show. Nothing counts unless the file passes on each side's own code, apart from tests
 * that fail on both, as for want of a database, and that are not among the `edited` ones.
 */
export function judgeFile(
  target: Target,
  trials: Partial<Sides<Trial>>,
  edited: readonly string[][],
  change?: TestChange,
): FileJudgement {
  const { path } = target;
  const { base, head } = trials;
  const failing = (trial?: Trial) =>
    trial?.control.tests.flatMap((it) => (it.status === "failed" ? { test: it.names } : [])) ?? [];
  const onBase = new Set(failing(base).map(({ test }) => keyOf(test)));
  const onBoth = failing(head).filter(({ test }) => onBase.has(keyOf(test)));
  const touched = new Set(edited.flatMap((names) => testsNamed(names, onBoth, target.head?.runner ?? "node")));
  const somePass = head?.control.tests.some(({ status }) => status === "passed");
  const failingAnyway = onBoth.flatMap((it) => (touched.has(it) || !somePass ? [] : [it.test]));
  const excused = new Set(failingAnyway.map(keyOf));
  const gap = controlGap("base", base?.control, excused) ?? controlGap("head", head?.control, excused);
  if (gap) return { oldTests: [], newTests: [], gap: { path, ...gap } };
  if (!base?.control.tests.length && !head?.control.tests.length && !target.unchanged) {
    return { oldTests: [], newTests: [], gap: { path, reason: "The runner found no test in it." } };
  }
  const texts = { before: target.base?.text ?? "", after: target.head?.text ?? "" };
  const oldTests = crossedTests(path, base, excused).map((test): OldTest => {
    const values = test.outcome === "failed" ? valuesIn(test.output ?? "", texts) : undefined;
    return { ...test, onHead: fateOf(test.test, head?.control), ...(values && { values }) };
  });
  const skipsNone = base?.control.tests.every(({ status }) => status === "passed");
  return { oldTests, newTests: newTests(target, trials, excused, change), skipsNone, failingAnyway };
}

function controlGap(side: Side, run: FileRun | undefined, excused: ReadonlySet<string>): ProofGap | undefined {
  const failed = run?.tests.find(({ names, status }) => status === "failed" && !excused.has(keyOf(names)));
  const failure = run?.failure ?? failed?.failure;
  if (!failure) return undefined;
  const why = run?.failure
    ? (failure.why ?? "the file does not compile or import. Install the packages that it needs, or set prove.setup")
    : `"${testName({ test: failed?.names ?? [] })}" fails there`;
  const output = excerptOf(failure.output);
  return { reason: `The control run on the ${side} failed: ${why}.`, ...(output && { output }) };
}

/** Each test that passes on its own side, with what it did on the other. */
function crossedTests(path: string, trial: Trial | undefined, excused: ReadonlySet<string>): CrossedTest[] {
  if (!trial) return [];
  const passing = trial.control.tests.filter(({ status }) => status === "passed").map(({ names }) => names);
  // A test that holds subtests is listed only where it fails.
  const holders = trial.crossed.tests
    .filter(({ names, status }) => status === "failed" && passing.some((inner) => startsWithNames(inner, names)))
    .map(({ names }) => names);
  const distinct = new Map([...passing, ...holders].map((names) => [JSON.stringify(names), names]));
  return [...distinct.values()]
    .filter((names) => !excused.has(keyOf(names)))
    .map((test) => ({ path, test, ...crossedResult(test, trial) }));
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

const BEST_FIRST: TestResult["status"][] = ["skipped", "passed", "failed"];
const results = new WeakMap<FileRun, Map<string, TestResult>>();

/** Of tests that share a name, the first with the worst result stands for all. */
function resultIn(run: FileRun, names: string[]): TestResult | undefined {
  const ranked = () => BEST_FIRST.flatMap((status) => run.tests.filter((it) => it.status === status).reverse());
  const byName = results.get(run) ?? new Map(ranked().map((test) => [test.names.join("\0"), test]));
  results.set(run, byName);
  return byName.get(names.join("\0"));
}

function resultOf({ kind, why, output: printed }: Failure): Result {
  const output = excerptOf(printed);
  if (kind === "other") return { ...inconclusive(why ?? "it did not run"), ...(output && { output }) };
  const shown = output ? { reason: headlineOf(printed), output } : {};
  return kind === "load" ? { outcome: "cannot-load", ...shown } : { outcome: "failed", cause: kind, ...shown };
}

function fateOf(names: string[], head: FileRun = { tests: [] }): OldTest["onHead"] {
  if (resultIn(head, names)?.status === "passed") return "passed";
  if (head.tests.some((test) => test.status === "passed" && startsWithNames(test.names, names))) return "passed";
  return head.tests.some((test) => test.status === "skipped" && startsWithNames(names, test.names))
    ? "skipped"
    : "gone";
}

/** The tests that the review saw added or changed, and any other in the file that needs the change to pass. */
function newTests(
  target: Target,
  { base, head }: Partial<Sides<Trial>>,
  excused: ReadonlySet<string>,
  change?: TestChange,
): CrossedTest[] {
  if (!target.head || !head) return [];
  const { path, runner } = target.head;
  const all = crossedTests(path, head, excused);
  const written = [...(change?.added ?? []), ...(change?.changed ?? [])];
  const hasNewName = ({ test }: CrossedTest) =>
    !base || !(resultIn(base.control, test) ?? base.control.tests.some(({ names }) => startsWithNames(names, test)));
  const named = written.map((test) => {
    // A table that gained rows is one changed test in the source, but only those rows are new.
    const found = testsNamed(test, all, runner);
    return { test, found: found.some(hasNewName) ? found.filter(hasNewName) : found };
  });
  const unmatched = named.filter(({ found }) => found.length === 0);
  // Names that are computed can be told only by their absence on the base.
  const goByNames =
    unmatched.length > 0 || (written.length === 0 && (change !== undefined || !base || target.uses.length > 0));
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

import type { Analysis } from "../review/analysis";
import { appendToLog } from "../store/files";
import type { FileStates } from "../store/folders";
import type { Version } from "./detect";
import type { ProofGap } from "./model";
import type { Plan, Target } from "./plan";
import { runTests } from "./run";
import type { Failure, FileRun } from "./runners/model";
import { setupFor } from "./setup";
import { keyOf, noLongerCollected, noLongerRun, type Stopped } from "./stopped";
import { canList, collect, type Collection } from "./survey";
import { withTestPart } from "./test-parts";
import { OTHER, type Side, type Sides, SIDES, type Tree } from "./tree";
import type { Workshop } from "./workshop";
import { Worktree } from "./worktree";

/** Every run of one version of a test file. */
export interface Trial {
  /** On its own side's code. */
  control: FileRun;
  /** On the other side's code. */
  crossed: FileRun;
  /** On the other side's code once more, if a test failed there. */
  repeated?: FileRun;
}

export interface Experiment {
  trials: ReadonlyMap<Target, Partial<Sides<Trial>>>;
  stopped: Stopped[];
  /** What went wrong outside any one file. */
  gaps: ProofGap[];
}

export const NOTHING_RUN: Experiment = { trials: new Map(), stopped: [], gaps: [] };

export const needsRunning = ({ targets, surveyed }: Plan) => targets.length > 0 || surveyed.base.some(canList);

/** Runs each side's tests on both sides' code. */
export async function runExperiment(
  workshop: Workshop,
  analysis: Analysis,
  trees: Sides<Tree>,
  plan: Plan,
): Promise<Experiment> {
  workshop.onProgress("Checking out the base and the head");
  const checkOuts = [
    Worktree.checkOut(workshop, "base", trees.base),
    Worktree.checkOut(workshop, "head", trees.head),
  ] as const;
  // Neither may still be writing when the folder is given back.
  await Promise.allSettled(checkOuts);
  const [base, head] = await Promise.all(checkOuts);
  const worktrees = { base, head };
  const tests = SIDES.flatMap((side) => [...plan.targets.flatMap((it) => it[side] ?? []), ...plan.surveyed[side]]);
  for (const side of SIDES) {
    const setup = await setupFor(workshop, side, trees, tests);
    const gap = await worktrees[side].setUp(setup);
    if (gap) return { ...NOTHING_RUN, gaps: [gap] };
  }

  const collected = await survey(worktrees, plan);
  const uncollected = "reason" in collected ? [] : noLongerCollected(analysis, plan, collected, trees.head);
  const trials = await runBothWays(worktrees, withStopped(plan, uncollected, analysis), plan, analysis);
  const others = [...trials].filter(([{ path }]) => !uncollected.some((it) => it.path === path));
  const stopped = [...uncollected, ...others.flatMap(([target, trial]) => noLongerRun(target, trial, trees.head))];
  return { trials, stopped, gaps: "reason" in collected ? [collected] : [] };
}

async function survey(worktrees: Sides<Worktree>, { surveyed, triggers }: Plan): Promise<Sides<Collection> | ProofGap> {
  const collected: Sides<Collection> = { base: new Map(), head: new Map() };
  for (const side of surveyed.base.some(canList) ? SIDES : []) {
    await announce(worktrees[side], `Listing the ${side}'s tests`);
    const found = await collect(
      worktrees[side],
      surveyed[side],
      triggers.some(({ settings }) => settings),
    );
    if ("reason" in found) return found;
    collected[side] = found;
  }
  // Nothing can be said of a file that has moved to a runner which cannot list.
  for (const { path } of surveyed.head.filter((it) => !canList(it))) collected.head.set(path, undefined);
  return collected;
}

/** The base's version of a test that stopped running shows whether that hides a failure. */
function withStopped({ targets, surveyed }: Plan, stopped: readonly Stopped[], { change }: Analysis): Target[] {
  const all = new Map(targets.map((target) => [target.path, target]));
  for (const { path, wholeFile } of stopped) {
    const oldPath = change.files.find((file) => file.path === path)?.oldPath ?? path;
    const base = surveyed.base.find((version) => version.path === oldPath);
    const target = all.get(path) ?? (base && { path, base, unchanged: true, uses: [] });
    if (target) all.set(path, wholeFile ? { ...target, head: undefined } : target);
  }
  return [...all.values()];
}

async function announce({ workshop }: Worktree, step: string): Promise<void> {
  workshop.onProgress(step);
  await appendToLog(workshop.log, `\n==== ${step}\n`);
}

const NO_SUCH_FILE: FileRun = {
  tests: [],
  failure: { kind: "load", output: "The other side has no such source file." },
};

async function runBothWays(
  worktrees: Sides<Worktree>,
  targets: readonly Target[],
  plan: Plan,
  { weakening }: Analysis,
) {
  const exchanged = { base: await testsFor(worktrees, "base", plan), head: await testsFor(worktrees, "head", plan) };
  const run = async (codeFor: (tests: Side) => Side, wanted: (version: Version) => boolean, ending = "") => {
    const runs = new Map<Version, FileRun>();
    for (const tests of SIDES) {
      const worktree = worktrees[codeFor(tests)];
      const files = worktree.side === tests ? new Map() : exchanged[worktree.side];
      const isThere = ({ path }: Version) => worktree.tree.paths.has(path) || files.has(path);
      const versions = targets.flatMap((target) => target[tests] ?? []).filter((it) => wanted(it) && isThere(it));
      if (versions.length === 0) continue;
      const step = `Running the ${tests}'s tests on the ${worktree.side}'s code${ending}`;
      await appendToLog(worktree.workshop.log, `\n==== ${step}\n`);
      const onStart = ({ path }: Version) => worktree.workshop.onProgress(`${step}: ${path}`);
      const results = await worktree.withFiles(files, () => runTests(worktree, versions, tests, onStart));
      for (const [version, result] of results) runs.set(version, result);
    }
    return runs;
  };
  // The controls come second, so that a test which spoils its own next run fails a control, and proves nothing.
  const crossed = await run(
    (side) => OTHER[side],
    () => true,
  );
  const unquestioned = targets.filter(
    ({ path, uses, head }) => head && !weakening.findings.some((it) => it.path === path || uses.includes(it.path)),
  );
  // Old tests that all pass on the head, with no finding to settle, leave nothing for their control to explain.
  const settled = new Set(unquestioned.flatMap(({ base }) => (base && passesWhole(crossed.get(base)) ? base : [])));
  const controls = await run(
    (side) => side,
    (version) => !settled.has(version),
  );
  const needsRepeat = (version: Version) => {
    const failing = (run?: FileRun) =>
      run?.tests.filter((it) => isAboutTheCode(it.failure)).map((it) => keyOf(it.names)) ?? [];
    const anyway = new Set(failing(controls.get(version)));
    return failing(crossed.get(version)).some((key) => !anyway.has(key));
  };
  const repeated = await run((side) => OTHER[side], needsRepeat, " again");
  const trialOf = (version?: Version): Trial | undefined =>
    version && {
      control: (settled.has(version) ? crossed : controls).get(version) ?? NO_SUCH_FILE,
      crossed: crossed.get(version) ?? NO_SUCH_FILE,
      repeated: repeated.get(version),
    };
  return new Map(targets.map((target) => [target, { base: trialOf(target.base), head: trialOf(target.head) }]));
}

const passesWhole = (run?: FileRun) =>
  run !== undefined && !run.failure && run.tests.length > 0 && run.tests.every(({ status }) => status === "passed");

const isAboutTheCode = (failure?: Failure) => failure?.kind === "assertion" || failure?.kind === "error";

/** What turns one side's tests into the other's. */
async function testsFor(worktrees: Sides<Worktree>, code: Side, { testPaths, mixedPaths }: Plan): Promise<FileStates> {
  const [own, other] = [worktrees[code], worktrees[OTHER[code]]];
  const files = await other.read(testPaths);
  const [texts, others] = await Promise.all([own.tree.read(mixedPaths), other.tree.read(mixedPaths)]);
  for (const [path, text] of texts)
    files.set(path, { bytes: Buffer.from(withTestPart(path, text, others.get(path) ?? "")) });
  return files;
}

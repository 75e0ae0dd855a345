import { join } from "node:path";
import type { ProveConfig } from "../config/prove";
import { appendToLog, writeAtomically } from "../store/files";
import type { ProofGap } from "./model";
import type { Plan, Side, Sides, Version } from "./plan";
import type { FileRun } from "./runners/model";
import { PYTEST_PLUGIN } from "./runners/pytest";
import { defaultSetup } from "./setup";
import type { Tree } from "./tree";
import { type Workshop, Worktree } from "./worktree";

/** Every run of one version of a test file. */
export interface Trial {
  /** On its own side's code. */
  control: FileRun;
  /** On the other side's code. */
  crossed: FileRun;
  /** On the other side's code once more, if a test failed there. */
  repeated?: FileRun;
}

export type Experiment = { trials: ReadonlyMap<Version, Trial> } | { gap: ProofGap };

const SIDES = ["base", "head"] as const;
const OTHER = { base: "head", head: "base" } as const;

/** Runs each side's tests on both sides' code. */
export async function runExperiment(
  workshop: Workshop,
  trees: Sides<Tree>,
  plan: Plan,
  config: ProveConfig,
  onProgress: (message: string) => void,
): Promise<Experiment> {
  const versionsOf = (side: Side) => plan.targets.flatMap((target) => target[side] ?? []);
  const configured = config.setup === undefined ? undefined : [{ folder: "", command: config.setup }];
  const setup = configured
    ? { base: configured, head: configured }
    : await defaultSetup(workshop.repository, trees, SIDES.flatMap(versionsOf));
  await writeAtomically(join(workshop.folder, "plugin", `${PYTEST_PLUGIN.name}.py`), PYTEST_PLUGIN.source);

  onProgress("Checking out the base and the head");
  const worktrees = {
    base: await Worktree.create(workshop, "base", trees.base),
    head: await Worktree.create(workshop, "head", trees.head),
  };
  for (const side of SIDES) {
    if (setup[side].length > 0) onProgress(`Setting up the ${side}`);
    const gap = await worktrees[side].setUp(setup[side]);
    if (gap) return { gap };
  }

  const run = async (versions: Sides<Version[]>, codeFor: (tests: Side) => Side, ending = "") => {
    const runs = new Map<Version, FileRun>();
    for (const tests of SIDES.filter((side) => versions[side].length > 0)) {
      const code = codeFor(tests);
      const step = `Running the ${tests}'s tests on the ${code}'s code${ending}`;
      await appendToLog(workshop.log, `\n==== ${step}\n`);
      if (code !== tests) await worktrees[code].take(trees[tests].sha, plan.testPaths);
      const results = await worktrees[code].run(versions[tests], ({ path }) => onProgress(`${step}: ${path}`));
      if (code !== tests) await worktrees[code].take(trees[code].sha, plan.testPaths);
      for (const [version, result] of results) runs.set(version, result);
    }
    return runs;
  };
  // The controls come second, so that a test which spoils its own next run fails a control, and proves nothing.
  const all = { base: versionsOf("base"), head: versionsOf("head") };
  const crossed = await run(all, (side) => OTHER[side]);
  const controls = await run(all, (side) => side);
  const needsRepeat = (version: Version) =>
    hasFailedTest(crossed.get(version)) && !hasFailedTest(controls.get(version));
  const failing = { base: all.base.filter(needsRepeat), head: all.head.filter(needsRepeat) };
  const repeated = await run(failing, (side) => OTHER[side], " again");

  const trials = new Map<Version, Trial>();
  for (const [version, control] of controls) {
    trials.set(version, { control, crossed: crossed.get(version) ?? { tests: [] }, repeated: repeated.get(version) });
  }
  return { trials };
}

const hasFailedTest = (run: FileRun | undefined) => run?.tests.some(({ status }) => status === "failed") === true;

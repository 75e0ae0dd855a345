import { dirname, join } from "node:path";
import type { Repository } from "../git/repository";
import type { Version } from "../prove/detect";
import type { ProofGap } from "../prove/model";
import { askToRun, DAYS_KEPT, type ProofDialogue, readSubject } from "../prove/prove";
import { setupFor } from "../prove/setup";
import type { ProofSubject } from "../prove/subject";
import type { Sides, Tree } from "../prove/tree";
import { withWorkshop, type Workshop } from "../prove/workshop";
import { Worktree } from "../prove/worktree";
import type { Analyzer } from "../review/analysis";
import { digestOf } from "../store/digest";
import { removeOlderThan, writeAtomically, writeWhole } from "../store/files";
import type { ParserLoader } from "../syntax/parser";
import { Harness } from "./harness";
import { findLosses } from "./losses";
import { bugAt, type Mutant, type Mutation, type Site, type Status } from "./model";
import { type MutationPlan, planMutation } from "./plan";
import { invalidSites, plantedFiles, switchFilesOf } from "./plant";
import { mutationLogPath, saveMutation } from "./record";
import { SCRIPTS } from "./scripts";
import { PYTHON_SWITCH, pythonSwitch } from "./switches";
import { runTrial } from "./trial";
import { isMissed, summaryOf } from "./wording";

export interface MutationRequest extends ProofDialogue {
  grammars: ParserLoader;
  /** For the tests; the setup of the scratch tree comes on top. */
  budgetMs?: number;
  /** Told of each bug in the changed lines as its status becomes known. Only the result is final. */
  onMutant?: (mutant: Mutant) => void;
}

type Found = Pick<Mutation, "mutants" | "losses" | "gaps">;

const DEFAULT_BUDGET_MS = 60_000;

/** Plants bugs in a scratch tree, runs the tests that reach them, and stores the result. */
export async function mutate(
  repository: Repository,
  analyzer: Analyzer,
  subject: ProofSubject,
  request: MutationRequest,
): Promise<Mutation> {
  const { onProgress, onWarning } = request;
  onProgress("Choosing bugs to plant");
  const { analysis, trees, tested, paths } = await readSubject(repository, analyzer, subject);
  const plan = await planMutation(analysis, trees.head, request.grammars);
  const tests = [...new Set([...[...plan.tests.values()].flat(), ...plan.edited.map(({ old }) => old)])];
  const log = mutationLogPath(repository, tested);
  await removeOlderThan(dirname(log), DAYS_KEPT);
  let found: Found = { mutants: all(plan.sites, "not-covered"), losses: [], gaps: [] };
  if (tests.length > 0) {
    await askToRun(subject, request);
    await writeAtomically(log, `head: ${tested.head}\n`);
    const config = analysis.config.prove ?? {};
    found = await withWorkshop({ repository, subject, config, log, onProgress, onWarning }, (workshop) =>
      runPlan(workshop, trees, plan, tests, request),
    );
  }
  const mutants = found.mutants.map((it): Mutant => (isDoubtful(plan, it) ? { ...it, status: "not-run" } : it));
  const doubted = new Set(found.mutants.flatMap((it) => (isDoubtful(plan, it) ? it.path : [])));
  const gaps = [...found.gaps, ...plan.gaps, ...[...doubted].flatMap((path) => plan.unrunnable.get(path) ?? [])];
  const isPartial = mutants.some(({ status }) => status === "not-run");
  const result = {
    ...({ version: 1, ...tested, paths } as const),
    outcome: gaps.length > 0 ? ("inconclusive" as const) : isPartial ? ("partial" as const) : ("complete" as const),
    ...{ mutants, losses: found.losses, gaps },
    ...(tests.length > 0 && { log }),
  };
  const mutation = { ...result, summary: summaryOf(result) };
  await saveMutation(repository, mutation);
  return mutation;
}

/** A test that cannot be run might have noticed it. */
const isDoubtful = ({ unrunnable }: MutationPlan, mutant: Mutant) => isMissed(mutant) && unrunnable.has(mutant.path);

const all = (sites: readonly Site[], status: Status) => sites.map((site): Mutant => ({ ...bugAt(site), status }));

async function runPlan(
  workshop: Workshop,
  trees: Sides<Tree>,
  plan: MutationPlan,
  tests: readonly Version[],
  request: MutationRequest,
): Promise<Found> {
  const { temporary } = workshop;
  const switches = switchFilesOf(workshop);
  const scripts = { ...SCRIPTS, [`${PYTHON_SWITCH}.py`]: pythonSwitch(switches), active: "0", reached: "" };
  await Promise.all(Object.entries(scripts).map(([name, text]) => writeWhole(join(temporary, name), text)));
  const worktree = await Worktree.checkOut(workshop, "head", trees.head);
  const setup = await setupFor(workshop, "head", trees, tests);
  const failed = (gap: ProofGap): Found => ({ mutants: all(plan.sites, "not-run"), losses: [], gaps: [gap] });
  const isBuilt = setup.builds.length > 0;
  const gap = await worktree.setUp(isBuilt ? { ...setup, builds: [], buildKey: "" } : setup);
  if (gap) return failed(gap);

  const everySite = [...new Set([...plan.sites, ...plan.edited.flatMap(({ sites }) => sites)])];
  const invalid = await invalidSites(worktree, plan.texts, everySite);
  const valid = (sites: readonly Site[]) => sites.filter((site) => !invalid.has(site));
  return worktree.withFiles(plantedFiles(workshop, plan.texts, valid(everySite)), async () => {
    // Tests that load a build need one with the switches in it. Its key keeps a later proof from using it.
    const gap = isBuilt && (await worktree.setUp({ ...setup, buildKey: digestOf([setup.buildKey, everySite]) }));
    if (gap) return failed(gap);
    const current = [...new Set([...[...plan.tests.values()].flat(), ...plan.edited.flatMap(({ now }) => now ?? [])])];
    return new Harness(worktree, "head", current).use((harness) => tryBugs(harness, plan, valid, request));
  });
}

async function tryBugs(
  harness: Harness,
  plan: MutationPlan,
  valid: (sites: readonly Site[]) => Site[],
  { budgetMs = DEFAULT_BUDGET_MS, onMutant, onProgress }: MutationRequest,
): Promise<Found> {
  const deadline = performance.now() + budgetMs;
  const sites = valid(plan.sites);
  const known = new Set<string>();
  const mutants = await runTrial(harness, {
    sites,
    testsOf: (path) => plan.tests.get(path) ?? [],
    deadline: deadline - (plan.edited.length > 0 ? budgetMs / 3 : 0),
    onMutant(mutant) {
      const { size } = known;
      if (known.add(JSON.stringify(bugAt(mutant))).size === size) return;
      onProgress(`Tried ${known.size} of ${sites.length} bugs`);
      if (!isDoubtful(plan, mutant)) onMutant?.(mutant);
    },
  });
  const gaps = [...harness.unsound.values()];
  const losses = [];
  const end = Math.min(deadline, performance.now() + budgetMs / 3);
  for (const [index, file] of plan.edited.entries()) {
    onProgress(`Comparing the old and the new ${file.old.path}`);
    const until = performance.now() + (end - performance.now()) / (plan.edited.length - index);
    losses.push(...(await findLosses(harness, file, valid(file.sites), until)));
  }
  return { mutants: plan.sites.flatMap((site) => mutants.get(site) ?? all([site], "invalid")), losses, gaps };
}

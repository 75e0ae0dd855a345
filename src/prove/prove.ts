import { dirname, join } from "node:path";
import { durationMs } from "../config/check-rules";
import { type BaseHints, resolveBase } from "../git/base";
import { uncommittedEntries } from "../git/changed-entries";
import { currentBranch, type Repository, requireHead } from "../git/repository";
import { readSnapshot } from "../git/snapshot";
import { commandEnvironment, withoutCredentials } from "../process/environment";
import { type Analyzer, analyzeSnapshot } from "../review/analysis";
import { repositoryDataDirectory, writeAtomically } from "../store/records";
import { removeFilesBefore, withScratchFolder } from "../store/scratch";
import { shortSha } from "../text/format";
import { conclude } from "./conclude";
import { runExperiment } from "./experiment";
import type { Proof } from "./model";
import { planProof } from "./plan";
import { proofLogPath, saveProof } from "./record";
import { readTree } from "./tree";

/** Two commits that are in the clone. */
export interface ProofSubject {
  /** The base branch at its tip, which holds the configuration. */
  base: { name: string; sha: string };
  head: { name: string; sha: string };
  /** The code of a pull request gets no variable that looks like a credential. */
  isPullRequest: boolean;
}

export interface ProofObserver {
  onProgress: (message: string) => void;
  onWarning: (message: string) => void;
}

const DEFAULT_TIMEOUT_MS = 600_000;
const KEPT_MS = 30 * 24 * 3_600_000;

/** The checked-out commit, without any uncommitted work. */
export async function branchSubject(
  repository: Repository,
  hints: BaseHints,
  warn: (message: string) => void,
): Promise<ProofSubject> {
  const sha = await requireHead(repository.git);
  if (repository.workTree !== undefined && (await uncommittedEntries(repository.git)).length > 0) {
    warn(`Uncommitted work is left out: only the commit ${shortSha(sha)} is tested.`);
  }
  const [base, branch] = await Promise.all([resolveBase(repository, hints), currentBranch(repository.git)]);
  return { base, head: { name: branch ?? shortSha(sha), sha }, isPullRequest: false };
}

/** Runs a change's tests both ways in temporary worktrees, and stores the result. The repository's signal cancels it. */
export async function prove(
  repository: Repository,
  analyzer: Analyzer,
  subject: ProofSubject,
  { onProgress, onWarning }: ProofObserver,
): Promise<Proof> {
  onProgress("Reading the change");
  const snapshot = await readSnapshot(repository, { base: subject.base, head: subject.head.sha });
  const analysis = await analyzeSnapshot(snapshot, subject.base.name, analyzer);
  const config = analysis.config.prove ?? {};
  const trees = {
    base: await readTree(repository.git, snapshot.base),
    head: await readTree(repository.git, snapshot.head),
  };
  const plan = planProof(analysis, trees, config);

  const log = proofLogPath(repository, snapshot);
  await removeFilesBefore(dirname(log), Date.now() - KEPT_MS);
  const claims = join(repositoryDataDirectory(repository), "worktrees");
  const experiment = await withScratchFolder(claims, onWarning, async (folder) => {
    if (plan.targets.length === 0) return { trials: new Map() };
    await writeAtomically(log, `base: ${snapshot.base}\nhead: ${snapshot.head}\n`);
    const timeoutMs = durationMs(config.timeout ?? "") ?? DEFAULT_TIMEOUT_MS;
    const workshop = { repository, folder, env: environmentFor(subject), timeoutMs, log };
    return runExperiment(workshop, trees, plan, config, onProgress);
  });

  const proof: Proof = {
    version: 1,
    base: snapshot.base,
    head: snapshot.head,
    baseName: subject.base.name,
    headName: subject.head.name,
    finishedAt: new Date().toISOString(),
    ...conclude(analysis, plan, experiment),
    paths: snapshot.files.flatMap(({ path, oldPath }) => (oldPath === undefined ? path : [path, oldPath])),
    ...(plan.targets.length > 0 && { log }),
  };
  await saveProof(repository, proof);
  return proof;
}

function environmentFor({ isPullRequest }: ProofSubject): NodeJS.ProcessEnv {
  const env = commandEnvironment({
    // Runners then neither watch nor write snapshots.
    CI: "true",
    // Python trusts its cache by size and second, and would run the other side's version of a test.
    PYTHONDONTWRITEBYTECODE: "1",
    YARN_NODE_LINKER: "node-modules",
  });
  // These would tie a run to the test runner that started us, or to the user's own Go workspace.
  delete env.NODE_TEST_CONTEXT;
  if (env.GOWORK !== "off") delete env.GOWORK;
  return isPullRequest ? withoutCredentials(env) : env;
}

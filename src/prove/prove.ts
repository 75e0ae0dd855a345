import { dirname, join } from "node:path";
import { durationMs } from "../config/check-rules";
import { cancelled } from "../errors";
import { authorshipOf, restrictionNotice } from "../git/authors";
import type { Repository } from "../git/repository";
import { readSnapshot } from "../git/snapshot";
import { type Analyzer, analyzeSnapshot } from "../review/analysis";
import { removeOlderThan, writeAtomically } from "../store/files";
import { repositoryDataDirectory } from "../store/records";
import { withScratchFolder } from "../store/scratch";
import { conclude } from "./conclude";
import { runExperiment } from "./experiment";
import type { Proof } from "./model";
import { planProof } from "./plan";
import { proofLogPath, saveProof } from "./record";
import type { ProofSubject } from "./subject";
import { readTree } from "./tree";

export interface ProofDialogue {
  /** Asked before someone else's code runs. `risk` says what that code can do. */
  consent: (question: string, risk: string) => Promise<boolean>;
  onProgress: (message: string) => void;
  onWarning: (message: string) => void;
}

const DEFAULT_TIMEOUT_MS = 600_000;
const DAYS_KEPT = 30;
const RISK =
  "Their code will run on this machine, where it can read your files and credentials. Premerge passes it no token, but this is no sandbox.";

/** Runs a change's tests both ways in temporary worktrees, and stores the result. The repository's signal cancels it. */
export async function prove(
  repository: Repository,
  analyzer: Analyzer,
  subject: ProofSubject,
  { consent, onProgress, onWarning }: ProofDialogue,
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
  if (subject.stranger && plan.targets.length > 0) {
    const { number, author } = subject.stranger;
    const question = `Run the tests of #${number}${author === null ? "" : ` by ${author}`}?`;
    if (!(await consent(question, RISK))) throw cancelled();
  }

  const log = proofLogPath(repository, snapshot);
  await removeOlderThan(dirname(log), DAYS_KEPT);
  const claims = join(repositoryDataDirectory(repository), "worktrees");
  const experiment = await withScratchFolder(claims, onWarning, async (folder) => {
    if (plan.targets.length === 0) return { trials: new Map() };
    await writeAtomically(log, `base: ${snapshot.base}\nhead: ${snapshot.head}\n`);
    const opener = { viewerDidAuthor: !subject.stranger, author: subject.stranger?.author ?? null };
    const { otherAuthor, env } = await authorshipOf(repository.git, snapshot.base, snapshot.head, opener);
    if (otherAuthor !== undefined) onProgress(restrictionNotice(otherAuthor));
    const timeoutMs = durationMs(config.timeout ?? "") ?? DEFAULT_TIMEOUT_MS;
    const workshop = { repository, folder, env: environmentFor(env), timeoutMs, log };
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

function environmentFor(allowed: NodeJS.ProcessEnv): NodeJS.ProcessEnv {
  const env: NodeJS.ProcessEnv = {
    ...allowed,
    // Runners then neither watch nor write snapshots.
    CI: "true",
    // Python trusts its cache by size and second, and would run the other side's version of a test.
    PYTHONDONTWRITEBYTECODE: "1",
    YARN_NODE_LINKER: "node-modules",
  };
  // These would tie a run to the test runner that started us, or to the user's own Go workspace.
  delete env.NODE_TEST_CONTEXT;
  if (env.GOWORK !== "off") delete env.GOWORK;
  return env;
}

import { dirname } from "node:path";
import { cancelled } from "../errors";
import type { Repository } from "../git/repository";
import { readSnapshot } from "../git/snapshot";
import { type Analyzer, analyzeSnapshot } from "../review/analysis";
import { removeOlderThan, writeAtomically } from "../store/files";
import { conclude } from "./conclude";
import { needsRunning, NOTHING_RUN, runExperiment } from "./experiment";
import type { Proof } from "./model";
import { planProof } from "./plan";
import { proofLogPath, saveProof, workIn } from "./record";
import type { ProofSubject } from "./subject";
import { readTree } from "./tree";
import { withWorkshop } from "./workshop";

export interface ProofDialogue {
  /** Asked before someone else's code runs. `risk` says what that code can do. */
  consent: (question: string, risk: string) => Promise<boolean>;
  onProgress: (message: string) => void;
  onWarning: (message: string) => void;
}

export const DAYS_KEPT = 30;
const RISK =
  "Their code will run on this machine, where it can read your files and credentials. Premerge passes it no token, but this is no sandbox.";

/** Runs a change's tests both ways in scratch trees, and stores the result. The repository's signal cancels it. */
export async function prove(
  repository: Repository,
  analyzer: Analyzer,
  subject: ProofSubject,
  { consent, onProgress, onWarning }: ProofDialogue,
): Promise<Proof> {
  onProgress("Reading the change");
  const { analysis, trees, tested, paths } = await readSubject(repository, analyzer, subject);
  const { base, head } = trees;
  const plan = await planProof(analysis, trees);
  const runs = needsRunning(plan);
  if (runs) await askToRun(subject, { consent });

  const log = proofLogPath(repository, tested);
  await removeOlderThan(dirname(log), DAYS_KEPT);
  if (runs) await writeAtomically(log, `base: ${base.sha}\nhead: ${head.sha}\n`);
  const config = analysis.config.prove ?? {};
  const experiment = runs
    ? await withWorkshop({ repository, subject, config, log, onProgress, onWarning }, (workshop) =>
        runExperiment(workshop, analysis, { base, head }, plan),
      )
    : NOTHING_RUN;

  const proof: Proof = {
    version: 1,
    ...tested,
    baseName: subject.base.name,
    headName: subject.head.name,
    finishedAt: new Date().toISOString(),
    ...conclude(analysis, plan, experiment),
    paths,
    ...(runs && { log }),
  };
  await saveProof(repository, proof);
  return proof;
}

const readings = new WeakMap<ProofSubject, ReturnType<typeof readAnew>>();

/** The change, both its sides, and what a record of a run on them names. Commits are read once, since they cannot change. */
export function readSubject(repository: Repository, analyzer: Analyzer, subject: ProofSubject) {
  const reading = readings.get(subject) ?? readAnew(repository, analyzer, subject);
  if (!subject.uncommitted) readings.set(subject, reading);
  return reading;
}

async function readAnew(repository: Repository, analyzer: Analyzer, subject: ProofSubject) {
  const { git } = repository;
  const request = { base: subject.base, head: subject.head.sha, includeWorkTree: subject.uncommitted };
  const snapshot = await readSnapshot(repository, request);
  // Taken before the files are copied, so that an edit in between makes the proof stale.
  const work = await workIn(repository, snapshot.uncommitted ?? []);
  const [analysis, base, head] = await Promise.all([
    analyzeSnapshot(snapshot, subject.base.name, analyzer),
    readTree(git, snapshot.base),
    readTree(git, snapshot.head, work),
  ]);
  const tested = { base: base.sha, head: head.sha, ...(head.uncommitted.length > 0 && { uncommitted: work }) };
  const paths = snapshot.files.flatMap(({ path, oldPath }) => (oldPath === undefined ? path : [path, oldPath]));
  return { analysis, trees: { base, head }, tested, paths };
}

/** Throws unless the code is the user's own, or they agree to run it. */
export async function askToRun({ stranger }: ProofSubject, { consent }: Pick<ProofDialogue, "consent">): Promise<void> {
  if (!stranger) return;
  const question = `Run the tests of #${stranger.number}${stranger.author === null ? "" : ` by ${stranger.author}`}?`;
  if (!(await consent(question, RISK))) throw cancelled();
}

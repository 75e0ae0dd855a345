import { join } from "node:path";
import type { Snapshot } from "../change/model";
import type { Repository } from "../git/repository";
import { digestOfFile } from "../store/folders";
import { type RecordFormat, RecordStore, repositoryDataDirectory } from "../store/records";
import { type CrossedTest, type Proof, type StoredProof, VERDICTS, type Work } from "./model";

export type Commits = Pick<Proof, "base" | "head" | "uncommitted">;
export type Changed = Pick<Snapshot, "base" | "head" | "uncommitted">;

const isText = (value: unknown) => typeof value === "string";
const isTest = ({ path, test, outcome }: CrossedTest) => [path, outcome, ...test].every(isText) && Array.isArray(test);

// Checked by hand because every review reads this record, and must not load the schema library for it.
const FORMAT: RecordFormat<Proof> = {
  version: 1,
  parse(data) {
    const proof = data as Proof;
    const texts = [
      ...[proof.base, proof.head, proof.summary, ...proof.paths],
      ...proof.findings.flatMap((finding) => [finding.proof.outcome, finding.proof.summary]),
      ...proof.gaps.map((gap) => gap.reason),
    ];
    const tests = [...proof.oldTests, ...proof.newTests];
    if (!VERDICTS.includes(proof.verdict) || !texts.every(isText) || !tests.every(isTest)) throw new Error("No proof");
    return proof;
  },
};

export const keyOf = ({ base, head, uncommitted }: Commits, folder = "proofs") => [
  folder,
  `${base}-${head}${uncommitted ? "-uncommitted" : ""}`,
];

export const storeOf = (repository: Repository, warn: (message: string) => void = () => undefined) =>
  new RecordStore(repositoryDataDirectory(repository), warn);

/** The latest proof of a head against a merge base. `warn` is told of a damaged record. */
export function readProof(
  repository: Repository,
  { base, head }: Pick<Proof, "base" | "head">,
  warn: (message: string) => void,
): Promise<Proof | undefined> {
  return storeOf(repository, warn).read(keyOf({ base, head }), FORMAT);
}

/** The latest proofs of a work tree and of its commit, in that order, each with the paths that differ from it now. */
export const readProofs = (
  repository: Repository,
  change: Changed,
  warn: (message: string) => void,
): Promise<StoredProof[]> =>
  readLatest(repository, change, (commits) => storeOf(repository, warn).read(keyOf(commits), FORMAT));

/** The same for any record of a run. */
export async function readLatest<T extends Commits>(
  repository: Repository,
  { base, head, uncommitted = [] }: Changed,
  read: (commits: Commits) => Promise<T | undefined>,
): Promise<{ proof: T; changedSince: readonly string[] }[]> {
  const [ofWork, ofCommit] = await Promise.all([
    uncommitted.length > 0 ? read({ base, head, uncommitted: {} }) : undefined,
    read({ base, head }),
  ]);
  const proofs = ofCommit ? [{ proof: ofCommit, changedSince: uncommitted }] : [];
  if (!ofWork) return proofs;
  const [then = {}, now] = [ofWork.uncommitted, await workIn(repository, uncommitted)];
  const changedSince = Object.keys({ ...then, ...now }).filter((path) => then[path] !== now[path]);
  return [{ proof: ofWork, changedSince }, ...proofs];
}

/** Names the state of some uncommitted files. Installed packages that nothing ignores are no work. */
export async function workIn({ git }: Repository, paths: readonly string[]): Promise<Work> {
  const work = new Map<string, string>();
  for (const path of paths.filter((it) => !/(?:^|\/)(?:node_modules|\.venv|__pycache__)(?:\/|$)/.test(it))) {
    work.set(path, await digestOfFile(join(git.directory, path)));
  }
  return Object.fromEntries(work);
}

export function saveProof(repository: Repository, proof: Proof): Promise<void> {
  return storeOf(repository).write(keyOf(proof), FORMAT, proof);
}

/** Where the output of a proof's commands goes, beside its record. */
export function proofLogPath(repository: Repository, commits: Commits): string {
  return storeOf(repository).pathOf(keyOf(commits)).replace(/json$/, "log");
}

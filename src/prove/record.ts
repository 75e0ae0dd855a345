import type { Repository } from "../git/repository";
import { type RecordFormat, RecordStore, repositoryDataDirectory } from "../store/records";
import { type CrossedTest, type Proof, VERDICTS } from "./model";

type Commits = Pick<Proof, "base" | "head">;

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

const keyOf = ({ base, head }: Commits) => ["proofs", `${base}-${head}`];

const storeOf = (repository: Repository, warn: (message: string) => void = () => undefined) =>
  new RecordStore(repositoryDataDirectory(repository), warn);

/** The latest proof of a head against a merge base. `warn` is told of a damaged record. */
export function readProof(
  repository: Repository,
  commits: Commits,
  warn: (message: string) => void,
): Promise<Proof | undefined> {
  return storeOf(repository, warn).read(keyOf(commits), FORMAT);
}

export function saveProof(repository: Repository, proof: Proof): Promise<void> {
  return storeOf(repository).write(keyOf(proof), FORMAT, proof);
}

/** Where the output of a proof's commands goes, beside its record. */
export function proofLogPath(repository: Repository, commits: Commits): string {
  return storeOf(repository).pathOf(keyOf(commits)).replace(/json$/, "log");
}

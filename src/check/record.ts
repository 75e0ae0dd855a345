import { CHECKOUT } from "../config/check-rules";
import { PremergeError } from "../errors";
import { currentBranch, type Repository } from "../git/repository";
import type { CheckOutcome, Checks } from "../signals/model";
import { type RecordFormat, RecordStore, repositoryDataDirectory } from "../store/records";
import { type CheckRun, type Result, RESULTS, type Row } from "./model";

type Report = (message: string) => void;

const isText = (value: unknown) => typeof value === "string";
const isRow = (row: Partial<Row>) => isText(row.name) && RESULTS.some((result) => result === row.result);

// Checked by hand because every review reads this record, and must not load the schema library for it.
const FORMAT: RecordFormat<CheckRun> = {
  version: 1,
  parse(data) {
    const run = data as CheckRun;
    const lists = [run.unchecked, run.policyEdits, run.leftChanged, run.notes, run.hints, run.unvalidated ?? []];
    const texts = [run.branch, run.tree, run.base.name, run.startedAt, ...lists.flatMap((list) => [...list])];
    if (!/^[0-9a-f]+$/.test(run.head) || !texts.every(isText) || !run.rows.every(isRow)) throw new Error("Not a run");
    return run;
  },
};

const storeOf = (repository: Repository, report: Report) =>
  new RecordStore(repositoryDataDirectory(repository), report);

/** The latest check of a branch, from the command line or the editor. `report` is told of a damaged record. */
export function latestRun(repository: Repository, branch: string, report: Report): Promise<CheckRun | undefined> {
  return storeOf(repository, report).read(["runs", branch], FORMAT);
}

export function saveRun(repository: Repository, run: CheckRun): Promise<void> {
  return storeOf(repository, () => undefined).write(["runs", run.branch], FORMAT, run);
}

const OUTCOMES: Record<Result, CheckOutcome> = {
  PASS: "passed",
  FAIL: "failed",
  "NOT RUN": "cancelled",
  "NOT VERIFIED": "skipped",
  "NO COVERAGE": "skipped",
  "NOT APPLICABLE": "skipped",
};

/** A run as validation evidence for a tree. It is none unless the repository's own commands tested exactly that tree. */
export function checksOf(run: CheckRun | undefined, tree: string): Checks | undefined {
  if (run?.tree !== tree || run.disturbed) return undefined;
  const rows = run.rows.filter((row) => !row.builtIn && row.result !== "NOT APPLICABLE");
  if (rows.length === 0) return undefined;
  const gaps = [
    ...rows.filter(({ result }) => result === "NOT VERIFIED").map(({ name }) => `${name} was not verified`),
    ...(run.unchecked.length > 0 || run.unvalidated?.length || run.rows.some(({ name }) => name === CHECKOUT)
      ? ["some changed paths were not checked"]
      : []),
  ];
  return {
    source: "local-run",
    results: rows.map(({ name, result }) => ({ name, outcome: OUTCOMES[result] })),
    ...(gaps.length > 0 && { incomplete: gaps.join("; ") }),
  };
}

/** The latest check of the current branch, for a command that cannot go on without one. */
export async function requireLatestRun(repository: Repository, report: Report): Promise<CheckRun> {
  const branch = await currentBranch(repository.git);
  const run = branch === undefined ? undefined : await latestRun(repository, branch, report);
  if (!run)
    throw new PremergeError("no-run", `No check has run on ${branch ?? "this commit"}.`, "Run the check first.");
  return run;
}

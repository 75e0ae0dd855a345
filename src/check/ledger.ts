import type { ChangedPath } from "../git/changed-paths";
import type { Result, Row } from "./model";
import type { Job } from "./plan";

export interface Entry {
  job: Job;
  row: Row;
  pending: boolean;
  runs: number;
}

export interface Autocommit {
  by: Entry;
  paths: ReadonlySet<string>;
}

const SAW: readonly Result[] = ["PASS", "FAIL", "NO COVERAGE", "NOT RUN"];

// Two validations that each commit new files for the other would otherwise never end.
const MOST_RUNS_WITH_AUTOCOMMIT = 2;

/** Every job that fired, in the declared order. Each starts as `NOT RUN`, so none can be forgotten. */
export class Ledger {
  entries: Entry[] = [];

  /** `kept` are rows of an earlier run on the same commit, which stand in for running their jobs again. */
  constructor(private kept: readonly Row[]) {}

  get pending(): Entry[] {
    return this.entries.filter(({ pending }) => pending);
  }

  /** Takes in a new plan, with the commit that led to it, if one did. */
  update(jobs: readonly Job[], commit?: Autocommit): void {
    const known = new Map(this.entries.map((entry) => [entry.job.id, entry]));
    const planned = jobs.map((job): Entry => {
      const entry = known.get(job.id);
      known.delete(job.id);
      if (!entry) {
        const kept = this.kept.find(({ name }) => name === job.name);
        return { job, row: kept ?? notRun(job), pending: !kept, runs: 0 };
      }
      if (entry !== commit?.by && isOutdated(entry.job, job, commit)) runAgain(entry);
      entry.job = job;
      return entry;
    });
    this.kept = [];
    // A commit undid the changes that made these fire. Each keeps its place.
    for (const entry of known.values()) {
      entry.job = { ...entry.job, empty: true };
      if (commit && entry !== commit.by) Object.assign(entry, { pending: true, row: notRun(entry.job) });
      planned.splice(this.entries.indexOf(entry), 0, entry);
    }
    this.entries = planned;
  }

  /** The paths among `sources` that no validation saw. The user's own skip excuses its paths. */
  unvalidated(sources: readonly ChangedPath[]): string[] {
    const pathsOf = (entries: Entry[]) => new Set(entries.flatMap(({ job }) => job.paths));
    const seen = pathsOf(this.entries.filter(({ row }) => row.skipped ?? row.couldNotRun ?? SAW.includes(row.result)));
    // What is gone needs no check where nothing is left to run one in.
    const moot = pathsOf(this.entries.filter(({ job }) => job.empty));
    return sources
      .filter(({ path, deleted }) => !seen.has(path) && !(deleted && moot.has(path)))
      .map(({ path }) => path);
  }

  /** The next job, with the read-only jobs after it that may run beside it. */
  nextGroup(): Entry[] {
    const group: Entry[] = [];
    for (const entry of this.pending) {
      const members = [...group, entry];
      const workspaces = new Set(members.map(({ job }) => job.folder).filter(Boolean));
      if (group.length > 0 && (workspaces.size > 1 || !members.every(({ job }) => job.validation.readOnly))) break;
      group.push(entry);
    }
    return group;
  }
}

function notRun({ name, validation }: Job): Row {
  return { name, validation: validation.name, result: "NOT RUN" };
}

/** A job has not seen what a commit did to its paths, nor what joined its list since. */
function isOutdated(before: Job, after: Job, commit?: Autocommit): boolean {
  if ([...before.paths, ...after.paths].some((path) => commit?.paths.has(path))) return true;
  const seen = new Set(before.placeholder?.values);
  return after.placeholder?.values.some((value) => !seen.has(value)) ?? false;
}

function runAgain(entry: Entry): void {
  entry.pending = entry.job.validation.autocommit === undefined || entry.runs < MOST_RUNS_WITH_AUTOCOMMIT;
  const row = { ...notRun(entry.job), commit: entry.row.commit };
  const note = "It did not see the last commit, since the autocommits keep changing each other's files.";
  entry.row = entry.pending ? row : { ...row, result: "NOT VERIFIED", couldNotRun: true, note };
}

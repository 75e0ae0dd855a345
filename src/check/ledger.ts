import type { Row } from "./model";
import type { Job } from "./plan";

export interface Entry {
  job: Job;
  row: Row;
  pending: boolean;
  runs: number;
}

// Two validations that each commit new files for the other would otherwise never end.
const MOST_RUNS_WITH_AUTOCOMMIT = 2;

/** Every job that fired, in the declared order. Each starts as `NOT RUN`, so none can be forgotten. */
export class Ledger {
  entries: Entry[] = [];

  constructor(
    private readonly declaredOrder: readonly string[],
    /** Rows of an earlier run on the same commit, which stand in for running their jobs again. */
    private kept: readonly Row[],
  ) {}

  get pending(): Entry[] {
    return this.entries.filter(({ pending }) => pending);
  }

  /** Takes in a new plan. `committer` is the entry whose commit led to it. */
  update(jobs: readonly Job[], committer?: Entry): void {
    const known = new Map(this.entries.map((entry) => [entry.job.id, entry]));
    for (const job of jobs) {
      const entry = known.get(job.id);
      known.delete(job.id);
      if (!entry) {
        const kept = this.kept.find(({ name }) => name === job.name);
        this.entries.push({ job, row: kept ?? notRun(job), pending: !kept, runs: 0 });
        continue;
      }
      entry.pending ||= entry !== committer && mustRunAgain(entry, job);
      entry.job = job;
      if (entry.pending) entry.row = notRun(job);
    }
    this.kept = [];
    // A commit undid the changes that made these fire.
    for (const entry of known.values()) entry.job = { ...entry.job, empty: true };
    const position = ({ job }: Entry) => this.declaredOrder.indexOf(job.validation.name);
    this.entries.sort((a, b) => position(a) - position(b));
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

/** A command that was given a list has not seen what joined that list since. */
function mustRunAgain({ job: before, runs }: Entry, after: Job): boolean {
  if (after.validation.autocommit !== undefined && runs >= MOST_RUNS_WITH_AUTOCOMMIT) return false;
  const seen = new Set(before.placeholder?.values);
  return after.placeholder?.values.some((value) => !seen.has(value)) ?? false;
}

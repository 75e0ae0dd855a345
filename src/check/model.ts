/** Something about the branch that stops a check before any validation runs. */
export interface Problem {
  code:
    | "operation-under-way"
    | "detached"
    | "on-base"
    | "dirty-tree"
    | "hidden-source"
    | "conflict"
    | "behind"
    | "stale-base"
    | "rebase-failed"
    | "setup-failed";
  /** One sentence. */
  message: string;
  remedy: string;
  files: { path: string; detail: string }[];
  /** The decisive lines of the command that failed. */
  log?: Log;
}

export interface Log {
  file: string;
  /** The 1-based line at which `lines` start. */
  line: number;
  /** Empty unless the command failed. */
  lines: string[];
}

/** From the worst to the best. */
export const RESULTS = ["FAIL", "NOT RUN", "NOT VERIFIED", "NO COVERAGE", "PASS", "NOT APPLICABLE"] as const;
export type Result = (typeof RESULTS)[number];

/** One line of the ledger: a validation, or for a workspace validation one of its workspaces. */
export interface Row {
  /** As the summary shows it, such as `Unit tests (api)`. Unique in a run. */
  name: string;
  /** Its name in the configuration. */
  validation: string;
  result: Result;
  /** A few words shown beside the result. */
  qualifier?: string;
  /** One short sentence. */
  note?: string;
  /** Premerge's own, as opposed to one of the repository's commands. */
  builtIn?: boolean;
  /** The user skipped it; `note` has the reason. */
  skipped?: boolean;
  /** It is `NOT VERIFIED` although it had to be, so that nobody can tell whether the branch is fit. */
  couldNotRun?: boolean;
  seconds?: number;
  log?: Log;
  /** The commit that holds what it rewrote. */
  commit?: string;
  /** The file that holds what it rewrote, after that was undone. */
  patch?: string;
  /** For Test integrity: what blocks. */
  findings?: { path: string; line: number; message: string }[];
}

/** What a check did. It is stored after every step, so one that crashed shows what never ran. */
export interface CheckRun {
  branch: string;
  /** The tested commit: HEAD after any autocommit. */
  head: string;
  /** That commit's tree. */
  tree: string;
  base: { name: string; sha: string };
  /** ISO 8601. */
  startedAt: string;
  strict: boolean;
  rows: Row[];
  /** Changed paths that no enabled scope covers. */
  unchecked: string[];
  /** Changed code that none of the repository's validations saw. */
  unvalidated?: string[];
  /** Policy files that the branch edits. */
  policyEdits: string[];
  /** Paths that changed during the run and were left as they are. */
  leftChanged: string[];
  /** A tracked file or HEAD changed during the run, so the commands may have seen something other than `tree`. */
  disturbed: boolean;
  /** Further sentences for the summary. */
  notes: string[];
  /** Printed below the summary, and not part of it. */
  hints: string[];
}

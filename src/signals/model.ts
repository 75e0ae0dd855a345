import type { Change, Gap } from "../change/model";
import type { Priority, RuleId, WeakeningResult } from "../weakening/finding";

/** One of the three inputs of a review. Each can fail alone. */
export type Stage<T> = { state: "read"; value: T } | { state: "unavailable"; reason: string };

export interface Metadata {
  /** Where `body` came from. */
  source: "pull-request" | "body-file" | "commits";
  title: string;
  body: string;
  /** The head branch, which often carries a tracker key. */
  branch?: string;
  pullRequest?: {
    number: number;
    url: string;
    author: string | null;
    state: "open" | "closed" | "merged";
    draft: boolean;
    changedFiles: number;
  };
}

export type CheckOutcome = "passed" | "failed" | "pending" | "cancelled" | "stale" | "skipped";

export interface CheckResult {
  name: string;
  outcome: CheckOutcome;
  /** The workflow that ran it, where that is known. */
  workflow?: string;
  url?: string;
}

export interface Checks {
  source: "github" | "local-run";
  /** The latest run of each check. */
  results: CheckResult[];
  /** Names of the required checks; absent where that is unknown. */
  required?: string[];
  /** Why `results` may lack some checks. */
  incomplete?: string;
}

export interface AnalyzedChange {
  change: Change;
  weakening: WeakeningResult;
}

/** What the signals about files work from. */
export interface ReadChange extends AnalyzedChange {
  /** Why the list of files may lack some. Empty when it is complete. */
  missing: Gap[];
  workspaces: Workspaces;
}

export interface Workspaces {
  /** The folder of the monorepo package that holds a path. */
  of(path: string): string | undefined;
  /** Root manifests that may declare workspaces and could not be read. */
  unread: Gap[];
}

export interface SignalInput {
  metadata: Stage<Metadata>;
  files: Stage<AnalyzedChange>;
  checks: Stage<Checks>;
}

export type SignalId =
  | "task-context"
  | "scope-spread"
  | "test-coverage-balance"
  | "test-weakening"
  | "dependency-surface"
  | "validation-evidence";

export type Confidence = "full" | "partial" | "limited";

export interface Measurement {
  label: string;
  value: string;
  /** The threshold in words, such as "attention from 12". */
  threshold?: string;
  crossed: boolean;
}

export interface Evidence {
  text: string;
  /** A short word shown before the text, such as "added" or "failed". */
  tag?: string;
  priority?: Priority;
  rule?: RuleId;
  /** The finding is an edit that was not judged. */
  unconfirmed?: boolean;
  /** A second line, such as the reason of an acknowledgement. */
  note?: string;
  path?: string;
  /** On the head side, or on the base side for a deleted file. */
  line?: number;
  /** The part of that line: its first column and the one after its last, from 1. */
  columns?: [number, number];
  url?: string;
  /** The lines concerned, on each side. */
  before?: string;
  after?: string;
  /** What a test runner printed, as preformatted text. */
  output?: string;
}

/** The tag of a row for a planted bug that no test noticed. */
export const MISSED_BUG = "missed bug";

export interface Signal {
  id: SignalId;
  title: string;
  state: "attention" | "clear" | "inconclusive";
  priority: Priority | null;
  /** The base's configuration turns it off. It judged nothing, so it is inconclusive, but not worth a look. */
  off?: true;
  /** One sentence. */
  reason: string;
  measurements: Measurement[];
  evidence: Evidence[];
  /** Changed lines in each top-level path, largest first. */
  bars?: { label: string; value: number }[];
  unread: Gap[];
  /** At attention: when this rule is wrong. */
  caveat?: string;
  /** At attention: what to ask the author. */
  question?: string;
}

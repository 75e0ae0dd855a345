import type { Gap } from "../change/model";

export type Priority = "high" | "medium" | "low";

export type RuleId =
  | "test-removed"
  | "test-skipped"
  | "test-focused"
  | "assertion-removed"
  | "assertion-relaxed"
  | "tolerance-widened"
  | "failure-swallowed"
  | "threshold-lowered"
  | "suite-excluded"
  | "ci-weakened"
  | "policy-changed"
  | "test-special-cased"
  | "subject-mocked"
  | "test-vacuous"
  | "check-suppressed"
  | "lint-weakened"
  | "expectation-changed"
  | "not-judged";

/** Every edit to what decided the base's suite gets one. "not-judged" is what is left when no other can be shown. */
export type Outcome = "kept" | "changed" | "weakened" | "not-judged";

export interface JudgedEdit {
  outcome: Outcome;
  path: string;
  line: number;
  message: string;
}

/** Lines and columns start at 1, columns count UTF-16 units, and the end column is exclusive. */
export interface Range {
  line: number;
  column: number;
  endLine: number;
  endColumn: number;
}

export interface TextEdit {
  range: Range;
  text: string;
}

export interface Acknowledgement {
  source: "comment" | "trailer";
  reason: string;
}

/** Its range is on the head side of `path`, or on the base side when `fileDeleted`. */
export interface Finding extends Range {
  rule: RuleId;
  priority: Priority;
  path: string;
  /** Only if renamed. */
  oldPath?: string;
  /** Names the test or setting, and says before → after. */
  message: string;
  /** The test concerned: the names of its suites, then its own. */
  test?: string[];
  /** The test's names on the base side; only if it was renamed or moved to another suite. */
  oldTest?: string[];
  fileDeleted?: boolean;
  /** The text is gone and the range marks where it was. The editor reports these on save, not while typing. */
  removal?: boolean;
  /** Where the stronger version stands on the base side. */
  base?: Range & { path: string };
  /** Edits to the head side of `path` that bring the base version back. */
  restore?: TextEdit[];
  /** The edit was not judged: a low finding that keeps the change from clear. */
  unconfirmed?: boolean;
  acknowledged?: Acknowledgement;
  /** An earlier finding has the same cause and names this file, so lists for people leave this one out. */
  repeat?: boolean;
  /** What running the base's version of the test on the head's code showed. */
  proof?: { outcome: "absorbed" | "hides-nothing" | "inconclusive"; summary: string; output?: string };
  /** A planted bug that the old test caught and the new one misses, in a sentence. */
  loss?: string;
}

/** A file in which running tests or assertions were added or changed. Adding a skip is no such change. */
export interface TestChange {
  path: string;
  /** Each test as the names of its suites, then its own. */
  added: string[][];
  changed: string[][];
  /** For a source file that also holds tests: nothing outside its tests changed. */
  onlyTests?: boolean;
}

export interface WeakeningResult {
  /** Sorted by priority, path and line. */
  findings: Finding[];
  /** Files that could hide a weakening and were not understood. */
  unread: Gap[];
  testChanges: TestChange[];
  edits: JudgedEdit[];
  /** Unchanged files that would settle more; empty if the listing alone would. The result holds without them. */
  wanted?: string[];
  /** No test changed, and production source changed only in its comments and layout. */
  onlyCommentsChanged?: boolean;
  /** How many test files and configuration files were compared. */
  compared: { testFiles: number; configFiles: number };
}

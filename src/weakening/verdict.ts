import { truncate } from "../text/format";
import type { Outcome, RuleId, TextEdit } from "./finding";
import type { Span } from "./source";

/** A stretch of one side of a file. */
export interface Place extends Span {
  source: { path: string; text: string };
}

/** What became of one edit to a test or to configuration. At least one of `before` and `after` is given. */
export interface Verdict {
  outcome: Outcome;
  /** What the edit is, or might be. A kept edit has one only if it is worth listing, and one that no rule understood has none. */
  rule?: RuleId;
  /** For a weakening whose priority is not the rule's usual one. */
  priority?: "high" | "medium";
  /** Names the test or setting, and says before → after. */
  message: string;
  before?: Place;
  /** Absent only if the file is gone. */
  after?: Place;
  /** The text is gone, and `after` marks where it was. */
  removal?: boolean;
  /** Edits to the head side that bring the base version back. */
  restore?: TextEdit[];
  test?: string[];
  oldTest?: string[];
  /** What it shares with verdicts in other files that are the same matter. */
  cause?: string;
}

/** Someone else's text, short enough for a message. */
export function quote(text: string): string {
  return `\`${truncate(text.trim().replace(/\s+/g, " "), 70)}\``;
}

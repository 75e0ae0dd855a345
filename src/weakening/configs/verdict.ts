import type { Gap } from "../../change/model";
import { truncate } from "../../text/format";
import type { Priority, RuleId } from "../finding";
import type { Place } from "./place";

/** What a rule found, in terms of places. At least one of `before` and `after` is given. */
export interface Verdict {
  rule: RuleId;
  priority: Priority;
  message: string;
  before?: Place;
  /** Absent when the text is gone. */
  after?: Place;
  /** Where on the base side the edit lies, should the lines of both places be unchanged. */
  region?: Place;
  /** Both places hold one value, so putting back the old text undoes the change. */
  swappable?: boolean;
  /** It is neither an alarm nor clear, so its file does not count as understood. */
  isUnsure?: boolean;
}

export type Outcome = Verdict | Gap;

const UNSURE = { priority: "low", isUnsure: true } as const;

/** Someone else's text, short enough for a message. */
export function quote(text: string): string {
  return `\`${truncate(text.trim().replace(/\s+/g, " "), 70)}\``;
}

/** Reports that `subject` is gone, or with a doubt that it may be. */
export function reportGone(
  subject: string,
  change: string,
  verdict: Omit<Verdict, "message">,
  doubt: string | undefined,
): Verdict[] {
  if (doubt === undefined) return [{ ...verdict, message: `${subject} is gone: ${change}.` }];
  return [{ ...verdict, ...UNSURE, message: `${subject} may be gone: ${doubt}.` }];
}

/** Reports a verdict, with the doubt about it if there is one. */
export function reportDoubted(verdict: Verdict, doubt: string | undefined): Verdict[] {
  if (doubt === undefined) return [verdict];
  return [{ ...verdict, ...UNSURE, message: `${verdict.message.slice(0, -1)}, unless ${doubt}.` }];
}

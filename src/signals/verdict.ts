import type { Priority } from "../weakening/finding";
import type { Measurement, Signal } from "./model";

/** A signal without its name. */
export type Verdict = Omit<Signal, "id" | "title">;

/** What a card shows in every state. */
export type Details = Pick<Signal, "measurements" | "evidence" | "bars" | "unread">;

export interface Match {
  priority: Priority;
  reason: string;
  caveat: string;
  question: string;
}

export function attention(match: Match, details: Details): Verdict {
  return { state: "attention", ...match, ...details };
}

/** Nothing matched. That is clear only if nothing that could change it went unread. */
export function noMatch(reasons: { clear: string; inconclusive: string }, details: Details): Verdict {
  const state = details.unread.length > 0 ? "inconclusive" : "clear";
  return { state, priority: null, reason: reasons[state], ...details };
}

export function unavailable(reason: string, cause: string): Verdict {
  return { state: "inconclusive", priority: null, reason, measurements: [], evidence: [], unread: [{ reason: cause }] };
}

export function turnedOff(): Verdict {
  const reason = "Turned off by review.disabledSignals in the base branch's configuration.";
  return { state: "inconclusive", priority: null, off: true, reason, measurements: [], evidence: [], unread: [] };
}

export function nothingTo(verb: string): Verdict {
  const reason = `There is no change to ${verb}.`;
  return { state: "clear", priority: null, reason, measurements: [], evidence: [], unread: [] };
}

export function fact(label: string, value: string | number): Measurement {
  return { label, value: String(value), crossed: false };
}

/** A count that crosses when it reaches its limit. */
export function measured(label: string, amount: number, limit: number, outcome = "attention"): Measurement {
  return { label, value: String(amount), threshold: `${outcome} from ${limit}`, crossed: amount >= limit };
}

/** "a, b and c". */
export function joinClauses(clauses: readonly string[]): string {
  return [clauses.slice(0, -1).join(", "), ...clauses.slice(-1)].filter(Boolean).join(" and ");
}

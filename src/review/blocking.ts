import type { Gap } from "../change/model";
import { listSome } from "../text/format";
import type { Finding, Priority } from "../weakening/finding";
import type { ReviewReport } from "./report";

const RANK: Record<Priority, number> = { low: 0, medium: 1, high: 2 };

/** Findings at or above a priority. An acknowledged one still blocks unless the base's policy says otherwise. */
export function blockingFindings(
  { findings, acknowledgementsAllowed }: Pick<ReviewReport, "findings" | "acknowledgementsAllowed">,
  from: Priority,
): Finding[] {
  return findings.filter(
    (finding) => RANK[finding.priority] >= RANK[from] && !(finding.acknowledged && acknowledgementsAllowed),
  );
}

/**
 * Why a gate cannot pass although nothing blocks: something that could hold a finding was not read. An unconfirmed
 * finding was read, and so was a file in a language with no adapter.
 */
export function unreadMessage({ signals }: Pick<ReviewReport, "signals">): string | undefined {
  return unreadAmong(signals.find(({ id }) => id === "test-weakening")?.unread ?? []);
}

export function unreadAmong(all: readonly Gap[]): string | undefined {
  const gaps = all
    .filter(({ unconfirmed, byLinePatterns }) => !unconfirmed && !byLinePatterns)
    .map(({ path, reason }) => (path === undefined ? reason.replace(/\.$/, "") : `${path} (${reason})`));
  if (gaps.length === 0) return undefined;
  return `A weakened test could hide in what was not read: ${listSome(gaps)}. Make it readable, or review it by hand.`;
}

import type { Gap } from "../change/model";
import { PremergeError } from "../errors";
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

/** What could hold a finding and was not read. An unconfirmed finding was read, and so was a file with no adapter. */
export function unreadTests({ signals }: Pick<ReviewReport, "signals">): Gap[] {
  const gaps = signals.find(({ id }) => id === "test-weakening")?.unread ?? [];
  return gaps.filter(({ unconfirmed, byLinePatterns }) => !unconfirmed && !byLinePatterns);
}

/** A gate that found nothing may pass only if it read everything. */
export function requireAllRead(report: Pick<ReviewReport, "signals">): void {
  const gaps = unreadTests(report).map(({ path, reason }) =>
    path ? `${path} (${reason})` : reason.replace(/\.$/, ""),
  );
  if (gaps.length === 0) return;
  const problem = `A weakened test could hide in what was not read: ${listSome(gaps)}.`;
  throw new PremergeError("unread", problem, "Make it readable, or review it by hand.");
}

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

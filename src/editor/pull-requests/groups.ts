import type { Verdict } from "../../triage/classify";
import type { Entry } from "../../triage/entries";
import { STEPS } from "../../triage/steps";

export interface EntryGroup {
  id: string;
  label: string;
  entries: Entry[];
}

export const VERDICT_LABELS: Record<Verdict, string> = {
  CONFLICTS: "Conflicts",
  "CI-FAILED": "CI failed",
  "NEEDS-RESPONSE": "Needs response",
  CLEAN: "Clean",
  MERGED: "Merged",
  CLOSED: "Closed",
  ERROR: "Not read",
};

/** The groups that are not empty, in the order shown. */
export function groupEntries(entries: readonly Entry[], byVerdict: boolean): EntryGroup[] {
  const labels = byVerdict
    ? Object.entries(VERDICT_LABELS)
    : Object.entries(STEPS).map(([id, it]) => [id, it.label] as const);
  return labels
    .map(([id, label]) => ({ id, label, entries: entries.filter((it) => (byVerdict ? it.verdict : it.step) === id) }))
    .filter((group) => group.entries.length > 0);
}

import type { Entry } from "../../triage/entries";

type Grouping = "move" | "verdict";

export interface EntryGroup {
  id: string;
  label: string;
  entries: Entry[];
}

const LABELS: Record<Grouping, Record<string, string>> = {
  move: {
    "needs-you": "Needs you",
    "waiting-on-author": "Waiting on author",
    other: "Other",
    "recently-closed": "Recently closed",
  },
  verdict: {
    CONFLICTS: "Conflicts",
    "CI-FAILED": "CI failed",
    "NEEDS-RESPONSE": "Needs response",
    CLEAN: "Clean",
    MERGED: "Merged",
    CLOSED: "Closed",
  },
};

/** The groups that are not empty, in the order shown. */
export function groupEntries(entries: readonly Entry[], grouping: Grouping): EntryGroup[] {
  const keyOf = (entry: Entry) => (grouping === "move" ? entry.group : entry.verdict);
  return Object.entries(LABELS[grouping])
    .map(([id, label]) => ({ id, label, entries: entries.filter((entry) => keyOf(entry) === id) }))
    .filter((group) => group.entries.length > 0);
}

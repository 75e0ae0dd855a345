import type { Gap } from "../change/model";
import type { Measurement, Signal } from "../signals/model";
import { count, shortSha } from "../text/format";
import type { Finding } from "../weakening/finding";
import type { ReviewReport } from "./report";

/** Every front shows this many rows of evidence, then "showing 30 of N". */
export const EVIDENCE_ROWS = 30;

export function stateLabel({ state, priority, off }: Pick<Signal, "state" | "priority" | "off">): string {
  if (off) return "Off";
  if (state === "attention") return priority === "high" ? "High" : priority === "low" ? "Low" : "Medium";
  return state === "clear" ? "Clear" : "Inconclusive";
}

/** Such as "3 need attention, 1 inconclusive, 2 clear". */
export function signalTally(signals: readonly Pick<Signal, "state" | "off">[]): string {
  const amount = (state: string) => signals.filter((signal) => (signal.off ? "off" : signal.state) === state).length;
  return [
    amount("attention") > 0 && count(amount("attention"), "needs attention", "need attention"),
    amount("inconclusive") > 0 && `${amount("inconclusive")} inconclusive`,
    amount("clear") > 0 && `${amount("clear")} clear`,
    amount("off") > 0 && `${amount("off")} off`,
  ]
    .filter(Boolean)
    .join(", ");
}

export function sizeSummary({ files, commitCount, uncommitted }: ReviewReport): string {
  const added = files.reduce((total, file) => total + file.addedLines, 0);
  const removed = files.reduce((total, file) => total + file.removedLines, 0);
  const history = count(commitCount, "commit") + (uncommitted ? " and uncommitted work" : "");
  return `${count(files.length, "file")}, +${added} −${removed}, ${history}`;
}

/** A branch name as it is, a full SHA shortened. */
export function refLabel(name: string): string {
  return name.replace(/^[0-9a-f]{40,}/, shortSha);
}

export function locationLabel({ path, line }: { path?: string; line?: number }): string {
  return path === undefined || line === undefined ? (path ?? "") : `${path}:${line}`;
}

export function measurementLabel({ label, value, threshold }: Measurement): string {
  return `${label}: ${value}${threshold === undefined ? "" : ` (${threshold})`}`;
}

/** The gaps to list as not read. An unconfirmed finding is among the evidence already. */
export function notRead({ unread }: Pick<Signal, "unread">): Gap[] {
  return unread.filter(({ unconfirmed }) => !unconfirmed);
}

export function gapLabel({ path, reason }: Gap): string {
  return path === undefined ? reason : `${path}: ${reason}`;
}

export function showingLabel(total: number): string {
  return `showing ${EVIDENCE_ROWS} of ${total}`;
}

/** A finding's message, then what a test run showed and why its author accepts it. */
export function findingLines({ message, proof, loss, acknowledged }: Finding): string[] {
  return [message, proof?.summary, loss, acknowledged && `Acknowledged: ${acknowledged.reason}`].filter(
    (line) => line !== undefined,
  );
}

/** A finding on one line, as compilers write theirs. */
export function findingSummary(finding: Finding): string {
  return `${locationLabel(finding)}: ${finding.priority} ${finding.rule}: ${findingLines(finding).join(" ")}`;
}

/** What a list of findings must not leave out: the warnings, and what could hold more findings and was not read. */
export function reviewCaveats({ warnings, signals }: Pick<ReviewReport, "warnings" | "signals">): string[] {
  const gaps = signals.filter(({ id }) => id === "test-weakening").flatMap(notRead);
  return [...warnings, ...gaps.map((gap) => `Not read: ${gapLabel(gap)}`)];
}

import { plainLine } from "../../text/escape";
import type { ReviewReport } from "../report";
import { locationLabel, reviewCaveats } from "../wording";

/** The account of the test edits, then each edit with its outcome, by path and line. */
export function explanation(report: ReviewReport): string {
  const lines = [
    ...report.signals.filter(({ id }) => id === "test-weakening").map(({ reason }) => reason),
    ...report.edits.map(
      (edit) => `${edit.outcome.replace("-", " ").padEnd(10)}  ${locationLabel(edit)}  ${edit.message}`,
    ),
    ...reviewCaveats(report),
  ];
  return lines.map(plainLine).join("\n");
}

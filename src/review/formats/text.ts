import type { Evidence, Signal } from "../../signals/model";
import { plainLine } from "../../text/escape";
import type { ReviewReport } from "../report";
import * as wording from "../wording";

const INDENT = "    ";

export function reviewAsText(report: ReviewReport): string {
  const lines = [
    `${wording.refLabel(report.headName)} → ${wording.refLabel(report.baseName)}: ${wording.sizeSummary(report)}`,
    `Signals: ${wording.signalTally(report.signals)}. Confidence: ${report.confidence}. ${report.confidenceReason}`,
    ...report.warnings.map((warning) => `Warning: ${warning}`),
    ...report.signals.flatMap(signalLines),
  ];
  return lines.map(plainLine).join("\n");
}

function signalLines(signal: Signal): string[] {
  const evidence = signal.state === "clear" && signal.id !== "test-weakening" ? [] : signal.evidence;
  const details = [
    ...(signal.measurements.length > 0 ? [signal.measurements.map(wording.measurementLabel).join("; ")] : []),
    ...cut(evidence, evidenceLines),
    ...cut(wording.notRead(signal), (gap) => [`Not read: ${wording.gapLabel(gap)}`]),
    ...(signal.question === undefined ? [] : [`Ask: ${signal.question}`]),
  ];
  const heading = `[${wording.stateLabel(signal).toUpperCase()}] ${signal.id}: ${signal.reason}`;
  return ["", heading, ...details.map((line) => INDENT + line)];
}

function cut<T>(rows: readonly T[], linesOf: (row: T) => string[]): string[] {
  const more = rows.length > wording.EVIDENCE_ROWS ? [`(${wording.showingLabel(rows.length)}; JSON has all)`] : [];
  return [...rows.slice(0, wording.EVIDENCE_ROWS).flatMap(linesOf), ...more];
}

function evidenceLines(row: Evidence): string[] {
  const location = row.text === row.path ? "" : wording.locationLabel(row);
  const quote = (mark: string, text?: string) => (text ? text.split("\n").map((line) => `  ${mark} ${line}`) : []);
  return [
    `• ${[location, row.priority, row.rule ?? row.tag, row.text].filter(Boolean).join("  ")}`,
    ...(row.note === undefined ? [] : [`  ${row.note}`]),
    ...quote("-", row.before),
    ...quote("+", row.after),
    ...quote("|", row.output),
  ];
}

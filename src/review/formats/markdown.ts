import type { Evidence, Signal } from "../../signals/model";
import { markdownCode, markdownText } from "../../text/escape";
import type { ReviewReport } from "../report";
import * as wording from "../wording";

export function reviewAsMarkdown(report: ReviewReport): string {
  const refs = [report.headName, report.baseName].map((name) => markdownCode(wording.refLabel(name))).join(" → ");
  const table = [
    "| Signal | State | Why |",
    "| --- | --- | --- |",
    ...report.signals.map((it) => `| ${it.title} | ${wording.stateLabel(it)} | ${markdownText(it.reason)} |`),
  ];
  return [
    `## Premerge review: ${markdownText(report.title)}`,
    `${refs}: ${wording.sizeSummary(report)}. Confidence: **${report.confidence}**. ${markdownText(report.confidenceReason)}`,
    ...report.warnings.map((warning) => `> **Warning:** ${markdownText(warning)}`),
    table.join("\n"),
    ...report.signals.filter(hasDetails).flatMap(signalBlocks),
  ].join("\n\n");
}

function hasDetails({ id, state, evidence, unread }: Signal): boolean {
  return state === "attention" || unread.length > 0 || (id === "test-weakening" && evidence.length > 0);
}

function signalBlocks(signal: Signal): string[] {
  return [
    `### ${signal.title}: ${wording.stateLabel(signal).toLowerCase()}`,
    markdownText(signal.measurements.map(wording.measurementLabel).join(" · ")),
    ...list(signal.evidence.map(evidenceItem)),
    ...list(wording.notRead(signal).map((gap) => `Not read: ${markdownText(wording.gapLabel(gap))}`)),
    signal.caveat === undefined ? "" : `_${markdownText(signal.caveat)}_`,
    signal.question === undefined ? "" : `**Ask:** ${markdownText(signal.question)}`,
  ].filter(Boolean);
}

function list(items: readonly string[]): string[] {
  const shown = items.slice(0, wording.EVIDENCE_ROWS).map((item) => `- ${item}`);
  return [shown.join("\n"), items.length > shown.length ? `(${wording.showingLabel(items.length)})` : ""];
}

function evidenceItem(row: Evidence): string {
  const label = [row.priority, row.rule ?? row.tag].filter(Boolean).join(" ");
  return [
    label && `**${markdownText(label)}**`,
    row.path !== undefined && markdownCode(wording.locationLabel(row)),
    row.text !== row.path && markdownText(row.text),
    row.note !== undefined && `(${markdownText(row.note)})`,
  ]
    .filter(Boolean)
    .join(" ");
}

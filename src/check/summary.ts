import { markdownCode, markdownText } from "../text/escape";
import { listSome } from "../text/format";
import type { CheckRun, Row } from "./model";
import { passedOver, verdictOf, verdictText } from "./verdict";

const MOST_PATHS = 10;

/** The Markdown that is copied, published and put into the handoff. It holds no log and no path of this machine. */
export function summaryOf(run: CheckRun): string {
  const shown = run.rows.filter(({ result }) => result !== "NOT APPLICABLE");
  const inapplicable = run.rows.filter(({ result }) => result === "NOT APPLICABLE");
  const paths = (list: string[]) => listSome(list.map(markdownCode), MOST_PATHS);
  const paragraphs = [
    `**pr-check: ${verdictText(verdictOf(run))}** — tested on \`${run.head}\``,
    shown.length > 0 ? tableOf(shown) : "No validation applies to this change.",
    inapplicable.length > 0 && `Not applicable: ${inapplicable.map(({ name }) => markdownText(name)).join(", ")}.`,
    ...shown.map(({ name, note }) => note && `${markdownText(name)}: ${markdownText(note)}`),
    run.unchecked.length > 0 && `Unchecked, because no enabled scope covers them: ${paths(run.unchecked)}.`,
    passedOver(run).length > 0 && `No validation ran on ${paths(passedOver(run))}.`,
    run.policyEdits.length > 0 && `This branch edits the review policy: ${paths(run.policyEdits)}.`,
    run.leftChanged.length > 0 && `The tree changed during the run. Left uncommitted: ${paths(run.leftChanged)}.`,
    ...run.notes.map(markdownText),
  ];
  return `${paragraphs.filter(Boolean).join("\n\n")}\n`;
}

export function resultText({ result, qualifier }: Row): string {
  return qualifier ? `${result} (${qualifier})` : result;
}

function tableOf(rows: readonly Row[]): string {
  const lines = rows.map((row) => `| ${markdownText(row.name)} | ${markdownText(resultText(row))} |`);
  return ["| Validation | Result |", "| --- | --- |", ...lines].join("\n");
}

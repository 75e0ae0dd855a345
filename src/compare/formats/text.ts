import { plainLine } from "../../text/escape";
import { shortSha } from "../../text/format";
import type { Candidate, Comparison, Issue } from "../model";
import { scorecardOf } from "../scorecard";
import { defuse, headingOf, nameOf, NO_CRITERIA, verdictLine } from "../wording";
import { notesOn } from "./notes";

export function comparisonAsText(comparison: Comparison): string {
  const { issue, candidates, verdict, warnings } = comparison;
  const blocks = [
    [headingOf(comparison), ...criteriaLines(issue)],
    tableLines(candidates),
    ...candidates.map((it) => [nameOf(it), ...notesOn(it, candidates).map(({ label, text }) => `  ${label}: ${text}`)]),
    warnings.map((warning) => `Warning: ${warning}`),
    [`Mode: ${verdict.mode}. ${verdict.reasoning.join(" ")}`],
  ];
  const body = blocks.filter((lines) => lines.length > 0).map((lines) => lines.map(plainLine).join("\n"));
  return `${defuse(body.join("\n\n"))}\n${verdictLine(verdict)}`;
}

function criteriaLines(issue: Issue | undefined): string[] {
  if (!issue?.criteria) return [];
  return issue.criteria.length > 0
    ? ["Acceptance criteria:", ...issue.criteria.map((it) => `  - ${it}`)]
    : [NO_CRITERIA];
}

function tableLines(candidates: readonly Candidate[]): string[] {
  if (candidates.length === 0) return [];
  const heads = candidates.flatMap(({ details }) => (details ? shortSha(details.head) : []));
  const table = [
    ["", ...candidates.map(({ number }) => `#${number}`)],
    ...(heads.length > 0 ? [["Head", ...heads]] : []),
    ...scorecardOf(candidates).flatMap(({ title, rows }) => [
      [title],
      ...rows.map((row) => [`  ${row.title}`, ...row.cells.map(({ word, label }) => word ?? label)]),
    ]),
  ];
  const widthOf = (column: number) => Math.max(...table.map((row) => row[column]?.length ?? 0));
  return table.map((row) =>
    row
      .map((text, column) => text.padEnd(widthOf(column) + 3))
      .join("")
      .trimEnd(),
  );
}

import { markdownCode, markdownText } from "../../text/escape";
import { shortSha } from "../../text/format";
import type { Candidate, Comparison, Issue } from "../model";
import { type Cell, scorecardOf } from "../scorecard";
import { defuse, headingOf, nameOf, NO_CRITERIA, verdictLine } from "../wording";
import { notesOn } from "./notes";

export function comparisonAsMarkdown(comparison: Comparison): string {
  const { issue, candidates, verdict, warnings } = comparison;
  const blocks = [
    `## ${markdownText(headingOf(comparison))}`,
    ...criteriaBlocks(issue),
    ...(candidates.length > 0 ? ["### Scorecard", tableOf(candidates)] : []),
    ...candidates.flatMap((candidate) => [
      `### ${markdownText(nameOf(candidate))}`,
      listOf(notesOn(candidate, candidates).map(({ label, text }) => `**${label}:** ${markdownText(text)}`)),
    ]),
    `### Verdict: ${verdict.mode} mode`,
    ...warnings.map((warning) => `> **Warning:** ${markdownText(warning)}`),
    markdownText(verdict.reasoning.join(" ")),
  ];
  return `${defuse(blocks.join("\n\n"))}\n\n${verdictLine(verdict)}\n`;
}

const listOf = (items: readonly string[]) => items.map((item) => `- ${item}`).join("\n");

function criteriaBlocks(issue: Issue | undefined): string[] {
  if (!issue?.criteria) return [];
  return ["### Acceptance criteria", listOf(issue.criteria.map(markdownText)) || NO_CRITERIA];
}

function tableOf(candidates: readonly Candidate[]): string {
  const heads = candidates.flatMap(({ details }) => (details ? markdownCode(shortSha(details.head)) : []));
  const table = [
    ["", ...candidates.map(({ number }) => `#${number}`)],
    ["---", ...candidates.map(() => "---")],
    ...(heads.length > 0 ? [["Head", ...heads]] : []),
    ...scorecardOf(candidates).flatMap(({ title, rows }) => [
      [`**${title}**`, ...candidates.map(() => "")],
      ...rows.map((row) => [row.title, ...row.cells.map(cellText)]),
    ]),
  ];
  return table.map((row) => `| ${row.join(" | ")} |`).join("\n");
}

function cellText({ word, label }: Cell): string {
  return markdownText(word === undefined ? label : `${word}: ${label.toLowerCase()}`);
}

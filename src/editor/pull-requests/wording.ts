import * as vscode from "vscode";
import { displayName } from "../../github/pull-request";
import { DECISIONS } from "../../review/decision";
import { subjectOf } from "../../review/pull-request-metadata";
import { markdownText } from "../../text/escape";
import { count, listSome, shortSha } from "../../text/format";
import { type Entry, isDecisionStale, type Mark } from "../../triage/entries";

const UNITS = [
  ["y", 365 * 24 * 60],
  ["mo", 30 * 24 * 60],
  ["d", 24 * 60],
  ["h", 60],
] as const;

export function ageOf(time: string): string {
  const minutes = Math.max(1, (Date.now() - Date.parse(time)) / 60_000);
  const [unit, size] = UNITS.find(([, length]) => minutes >= length) ?? ["m", 1];
  return `${Math.floor(minutes / size)}${unit}`;
}

export function decisionText(entry: Entry): string | undefined {
  const { decision, pull } = entry;
  if (!decision) return undefined;
  const commits = `decided on ${shortSha(decision.head)}, now ${shortSha(pull.headSha)}`;
  return isDecisionStale(entry) ? `Stale: ${DECISIONS[decision.choice]} (${commits})` : DECISIONS[decision.choice];
}

export function rivalsText({ rivals }: Entry): string | undefined {
  const parts = rivals.map(({ issue, numbers }) => `${listSome(numbers.map((it) => `#${it}`))} for issue ${issue}`);
  return parts.length > 0 ? `Competes with ${parts.join("; ")}` : undefined;
}

const MARK_WORDS: Record<Mark["tone"], string> = {
  high: "May weaken tests (high)",
  medium: "May weaken tests (medium)",
  low: "May weaken tests (low)",
  inconclusive: "Test integrity is inconclusive",
  clear: "No weakened test was found",
};

export function markText({ mark, pull }: Entry): string | undefined {
  if (mark) return MARK_WORDS[mark.tone];
  return pull.state === "OPEN" ? "Test integrity is not checked yet" : undefined;
}

/** Untrusted Markdown in which all that others wrote is escaped, so it holds no link. */
export function tooltipOf(entry: Entry): vscode.MarkdownString {
  const { pull, verdict, reason, callsFor, mark, decision } = entry;
  const line = (icon: string, label: string | undefined, text?: string) =>
    label === undefined ? [] : [`$(${icon}) ${markdownText(label)}${text ? `: ${markdownText(text)}` : ""}`];
  const size = `${count(pull.changedFiles, "file")}, +${pull.additions} −${pull.deletions}`;
  const facts = [
    ...line("bell", callsFor),
    ...line("git-pull-request", verdict, reason),
    ...line("beaker", markText(entry), mark?.tone === "clear" ? undefined : mark?.reason),
    ...line("bookmark", decisionText(entry), decision?.note),
    ...line("arrow-swap", rivalsText(entry)),
  ];
  const paragraphs = [
    `**${markdownText(`#${pull.number} ${pull.title}`.trim())}**`,
    markdownText(`${displayName(pull.author)} · opened ${ageOf(pull.createdAt)} ago · ${size}`),
    markdownText(`${subjectOf(pull).headName} → ${pull.baseBranch}`),
    "---",
    ...facts,
  ];
  return new vscode.MarkdownString(paragraphs.join("\n\n"), true);
}

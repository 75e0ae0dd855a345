import { plainLine } from "../text/escape";
import type { Finding, TextEdit } from "./finding";

const COMMENT_STYLES: [files: RegExp, open: string, close?: string][] = [
  [/\.(?:[cm]?[jt]sx?|jsonc|json5|go|java|kts?|scala|groovy|gradle|rs|cs|fs|php|swift|dart|zig|sol)$/i, "//"],
  [/\.(?:c|cc|cpp|cxx|h|hh|hpp|mm?)$|(?:^|\/)Jenkinsfile$/i, "//"],
  [/\.(?:pyi?|rb|rake|gemspec|ya?ml|toml|ini|cfg|properties|mk|sh|bash|zsh|bats|ps1|exs?|pl|pm|r|jl|coffee)$/i, "#"],
  [/(?:^|\/)(?:(?:GNUm|[Mm])akefile|Rakefile|[Jj]ustfile|\.(?:coveragerc|simplecov|gitattributes))$/, "#"],
  [/\.(?:xml(?:\.dist)?|(?:cs|fs|vb)proj|props|targets|runsettings)$/i, "<!--", " -->"],
  [/\.(?:lua|hs|sql)$/i, "--"],
];

const MOST_SUBJECT_CHARACTERS = 80;

/**
 * The edit that puts a comment above a finding; undefined where only a commit trailer can acknowledge it. `others` are
 * the file's findings, from which it may have to be told apart.
 */
export function acknowledgementEdit(
  finding: Finding,
  headText: string,
  reason: string,
  others: readonly Finding[] = [],
): TextEdit | undefined {
  const style = COMMENT_STYLES.find(([files]) => files.test(finding.path));
  if (!style || finding.fileDeleted) return undefined;
  const [, open, close = ""] = style;
  const lines = headText.split(/\r?\n/);
  const line = lineThatTakesAComment(lines, Math.min(finding.line, lines.length), open);
  const indent = /^[ \t]*/.exec(lines.slice(line - 1).find((text) => text.trim()) ?? "")?.[0] ?? "";
  const neighbours = others.filter((other) => other.line === finding.line || (other.removal && finding.removal));
  const comment = `${open} premerge-ignore ${finding.rule}${label(finding, neighbours)}: ${inertReason(reason)}${close}`;
  return { range: { line, column: 1, endLine: line, endColumn: 1 }, text: `${indent}${comment}\n` };
}

export function acknowledgementTrailer(finding: Finding, reason: string, others: readonly Finding[] = []): string {
  return `Premerge-Ignore: ${finding.rule} ${plainLine(finding.path)}${label(finding, others)}: ${plainLine(reason).trim()}`;
}

/** What an acknowledgement calls a finding: the title of its test, or else the start of its message. */
export function subjectOf({ test, message }: Finding): string {
  return inertReason((test?.at(-1) ?? message).slice(0, MOST_SUBJECT_CHARACTERS)).replaceAll('"', "'");
}

function label(finding: Finding, others: readonly Finding[]): string {
  return others.some((other) => other !== finding && other.rule === finding.rule) ? ` "${subjectOf(finding)}"` : "";
}

// A comment cannot split a continued line or an XML tag, or come before a file's opening line.
function lineThatTakesAComment(lines: string[], wanted: number, open: string): number {
  if (wanted === 1 && /^\s*(?:#!|<\?)/.test(lines[0] ?? "")) return 2;
  let line = wanted;
  const continues = (text = "") => (open === "<!--" ? /[^>\s]\s*$/.test(text) : text.endsWith("\\"));
  while (line > 1 && continues(lines[line - 2])) line--;
  return line;
}

// The reason must not close its comment, or pull the next line into it.
function inertReason(reason: string): string {
  return plainLine(reason)
    .replace(/-{2,}/g, "–")
    .replace(/\*\/|\?>/g, (closer) => closer.split("").join(" "))
    .replace(/\\(?=u)|[\s\\]+$/g, "")
    .trim();
}

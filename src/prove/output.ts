import { stripVTControlCharacters } from "node:util";
import { truncate } from "../text/format";

const MOST_LINES = 20;
const MOST_COLUMNS = 240;
const FOREIGN_FRAME = /^\s+at (?:.*(?:\bnode:|node_modules[/\\])|.*\((?:<anonymous>|index \d+)\)$)/;
const FRAME = /^\s+at /;

/** A failure's output without colours and the runner's own stack frames, short enough to show beside a finding. */
export function excerptOf(output: string): string {
  const lines = stripVTControlCharacters(output)
    .split(/\r?\n/)
    .filter((line) => !FOREIGN_FRAME.test(line))
    .map((line) => truncate(line.trimEnd(), MOST_COLUMNS))
    .join("\n")
    .replace(/\n{3,}/g, "\n\n")
    .replace(/^\n\n?|\n\n?$/g, "")
    .split("\n");
  return [...lines.slice(0, MOST_LINES), ...(lines.length > MOST_LINES ? ["…"] : [])].join("\n");
}

/** The error's message on one line. */
export function headlineOf(output: string): string {
  const lines = excerptOf(output).split("\n");
  // Node prints the offending source line above an error that ends the process.
  const start = Math.max(
    0,
    lines.findIndex((line) => /^\s*(?:Exception during run: )?\w*Error\b.*:/.test(line)),
  );
  const rest = lines.slice(start);
  const end = rest.findIndex(
    (line, index) =>
      index > 0 && (FRAME.test(line) || /^\S+:\d+: in |^goroutine |^- Expected$|^[\s>]*\d+ \|/.test(line)),
  );
  return truncate(
    rest
      .slice(0, end < 0 ? undefined : end)
      .join(" ")
      .replace(/\s+/g, " ")
      .trim(),
    160,
  );
}

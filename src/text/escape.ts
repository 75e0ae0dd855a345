import { truncate } from "./format";

// Controls move the cursor or recolour a terminal; direction marks reorder what a reader sees.
const INVISIBLE = /[\p{Cc}\u2028\u2029\u202a-\u202e\u2066-\u2069]/gu;
const INVISIBLE_IN_A_LINE = new RegExp(`(?!\\n)${INVISIBLE.source}`, "gu");

/** Someone else's text as one inert line, for terminals, labels and messages. */
export function plainLine(text: string): string {
  return text.replace(INVISIBLE, (character) => (/\s/.test(character) ? " " : "\ufffd"));
}

/** A server's message as one short, inert clause of ours. */
export function clauseOf(message: string): string {
  return truncate(plainLine(message).trim(), 200).replace(/\.$/, "");
}

/** Someone else's text as one line of Markdown that makes no link, markup, mention or table cell. */
export function markdownText(text: string): string {
  return plainLine(text)
    .replace(/[\\`*_[\]<>|~&#$]/g, "\\$&")
    .replace(/^(\s*\d*)([-+.)=])(?=\s|$)/, "$1\\$2")
    .replace(/@(?=\w)|:(?=\/\/)|www(?=\.)/g, "$&\u200b");
}

/** Someone else's text as an inline code span that it cannot close. */
export function markdownCode(text: string): string {
  const line = plainLine(text);
  const longestRun = (line.match(/`+/g) ?? []).reduce((longest, run) => Math.max(longest, run.length), 0);
  const fence = "`".repeat(longestRun + 1);
  return longestRun > 0 ? `${fence} ${line} ${fence}` : fence + line + fence;
}

/** JSON in which the controls that `JSON.stringify` leaves alone are escaped too. It parses to the same value. */
export function inertJson(value: unknown): string {
  const escaped = (character: string) => `\\u${character.charCodeAt(0).toString(16).padStart(4, "0")}`;
  return JSON.stringify(value, null, 2).replace(INVISIBLE_IN_A_LINE, escaped);
}

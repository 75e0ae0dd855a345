import { PremergeError } from "../errors";
import { MOST_COMMENT_CHARACTERS } from "../github/writer";
import { markdownCode, markdownText } from "../text/escape";
import { truncate } from "../text/format";
import { withoutMarkers } from "./markers";

const LIST_LENGTHS = [Infinity, 200, 100, 50, 20, 10, 3, 0];

/** Someone else's text as one inert line. Its code spans stay code, since commit messages are full of them. */
export function inert(text: string, most = 400): string {
  return withoutMarkers(truncate(text.replace(/\s+/g, " ").trim(), most))
    .split(/(?<!`)`([^`]+)`(?!`)/)
    .map((part, index) => (index % 2 === 1 ? markdownCode(part) : markdownText(part)))
    .join("");
}

export function code(text: string): string {
  return markdownCode(withoutMarkers(truncate(text, 400)));
}

export function link({ id, url }: { id: string; url: string }): string {
  const target = url.replace(/[\s()<>]/g, (character) => `%${character.charCodeAt(0).toString(16).padStart(2, "0")}`);
  return /^https?:\/\//.test(url) ? `[${markdownText(id)}](${target})` : markdownText(id);
}

/** A list that says how many of its items it leaves out. */
export function bullets(items: readonly string[], most = Infinity, total = items.length): string {
  const left = total - Math.min(most, items.length);
  const rest = left > 0 ? [`… and ${left} more, left out for length`] : [];
  return [...items.slice(0, most), ...rest].map((item) => `- ${item.replaceAll("\n", "\n  ")}`).join("\n");
}

export function blocks(...parts: (string | false | undefined)[]): string {
  return parts.filter(Boolean).join("\n\n");
}

/** The rendering with the longest lists that a tracker takes. Linear publishes no limit, so GitHub's serves for all. */
export function fitted(render: (longestList: number) => string): string {
  for (const length of LIST_LENGTHS) {
    const text = render(length);
    if (text.length <= MOST_COMMENT_CHARACTERS) return text;
  }
  const problem = `The comment is ${render(0).length - MOST_COMMENT_CHARACTERS} characters too long, even without its generated lists.`;
  throw new PremergeError("too-long", problem, "Shorten the draft, or link to the long parts.");
}

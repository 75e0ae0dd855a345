import { ownLines } from "./prose";

const titled = (words: string) => new RegExp(String.raw`^[#*_\s]*(?:${words})[:*_\s]*$`, "i");

const CRITERIA = titled("acceptance(?: criteria| tests)?|success criteria|definition of done|done when");
const EXPECTATIONS = titled("requirements|expected(?: behaviou?r| results?)?");
const HEADING = /^(?:#+\s|(?:\*\*|__)[^*_]+(?:\*\*|__):?$)/;
const LABEL = /^\w[\w ]{0,40}:$/;
const ITEM = /^(?:[-*+]|\d+[.)])\s+(?:\[[ x]\]\s+)?/i;
const OPEN_TASK = /^[-*+] +\[ \] /;
const EMPTY_FORM_FIELD = "_No response_";

/** The items, or else the paragraphs, under an issue's heading for acceptance criteria, as plain text. */
export function acceptanceCriteria(description: string): string[] {
  return entriesUnder(CRITERIA, ownLines(description));
}

/** What an issue asks for: its acceptance criteria, else the behaviour that it expects, else its open tasks. */
export function askedFor(description: string): string[] {
  const lines = ownLines(description);
  const sections = [CRITERIA, EXPECTATIONS].map((title) => entriesUnder(title, lines));
  // A ticked box is usually a form's "I searched for duplicates".
  return sections.find((entries) => entries.length > 0) ?? lines.filter((line) => OPEN_TASK.test(line)).map(plainEntry);
}

function entriesUnder(title: RegExp, lines: readonly string[]): string[] {
  const start = lines.findIndex((line) => title.test(line));
  if (start < 0) return [];
  const entries: string[] = [];
  let isList = false;
  let continues = false;
  for (const line of lines.slice(start + 1)) {
    const isItem = ITEM.test(line);
    const isProse = !isItem && line !== "";
    // Such as "The cart must:" straight below a real heading.
    if (entries.length === 0 && LABEL.test(line) && !LABEL.test(lines[start] ?? "")) continue;
    if (HEADING.test(line) || LABEL.test(line) || (isList && isProse && !continues)) break;
    if (isProse && continues) entries.push(`${entries.pop() ?? ""} ${line}`);
    else if (line !== "") entries.push(line);
    isList ||= isItem;
    continues = line !== "";
  }
  return entries.filter((entry) => entry !== EMPTY_FORM_FIELD).map(plainEntry);
}

function plainEntry(entry: string): string {
  return entry
    .replace(ITEM, "")
    .replace(/\*\*([^*]+)\*\*/g, "$1")
    .replace(/\\([\W_])/g, "$1");
}

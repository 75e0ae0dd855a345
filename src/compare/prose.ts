/** The trimmed lines that an author says in their own voice: no HTML comment, code block or quotation. */
export function ownLines(markdown: string): string[] {
  return markdown
    .replace(/<!--[^]*?(?:-->|(?![^]))|^ *(```|~~~)[^]*?(?:^ *\1|(?![^]))/gm, "")
    .split("\n")
    .map((line) => line.trim())
    .filter((line) => line !== "" && !line.startsWith(">"));
}

const NUMBERS = String.raw`:? +((?:(?:PR +)?#\d+\b(?:,? +(?:and +)?)?)+)`;
const UNDENIED = String.raw`\b(?<!(?:\bnot|n't|\bnever) +)`;
const SUPERSEDES = new RegExp(`${UNDENIED}(?:super[sc]edes|replaces)${NUMBERS}`, "gi");
const SUPERSEDED_BY = new RegExp(`${UNDENIED}(?:super[sc]eded|replaced) +by${NUMBERS}`, "gi");

/** The pull requests that a description claims to replace, and those that it gives way to. */
export function supersessionIn(body: string): { supersedes: number[]; supersededBy: number[] } {
  const prose = ownLines(body).join("\n");
  const numbersAfter = (phrase: RegExp) =>
    [...prose.matchAll(phrase)].flatMap(([, list]) => list?.match(/\d+/g) ?? []).map(Number);
  return { supersedes: numbersAfter(SUPERSEDES), supersededBy: numbersAfter(SUPERSEDED_BY) };
}

const HEADING = /^#{1,6} |^\*\*[^*]+\*\*:?$|^[A-Z][\w ]{0,40}:$/;
const CRITERIA_TITLES = [
  /^[#*\s]*(?:acceptance(?: criteria| tests)?|success criteria|definition of done|done when)[:*\s]*$/i,
  /^[#*\s]*(?:requirements|expected(?: behaviou?r| results?)?)[:*\s]*$/i,
];
const LIST_MARK = /^(?:[-*+]|\d+[.)]) +(?:\[[ x]\] +)?/i;
const OPEN_TASK = /^[-*+] +\[ \] /;

/** What an issue asks for: the lines under a heading that says so, or else its open tasks. */
export function acceptanceCriteriaIn(body: string): string[] {
  const lines = ownLines(body);
  const sections = CRITERIA_TITLES.map((title) => sectionOf(lines, title));
  // A ticked box is usually a form's "I searched for duplicates".
  const found = sections.find((section) => section.length > 0) ?? lines.filter((line) => OPEN_TASK.test(line));
  return found.map((line) => line.replace(LIST_MARK, ""));
}

function sectionOf(lines: readonly string[], title: RegExp): string[] {
  const start = lines.findIndex((line) => title.test(line));
  const rest = start === -1 ? [] : lines.slice(start + 1);
  const end = rest.findIndex((line) => HEADING.test(line));
  return rest.slice(0, end === -1 ? undefined : end).filter((line) => line !== "_No response_");
}

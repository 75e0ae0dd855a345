import { TEMPLATE_PATHS } from "../change/related-paths";
import { normalizeText } from "../text/decode";

/** A description without what its author did not write. */
export interface Description {
  /** The author's own text, on one line. */
  text: string;
  /** Headings that say what the task is, and have the author's text below them. */
  sections: string[];
}

const TASK_HEADING =
  /\b(?:acceptance|definition of done|requirements?|scope|goals?|context|motivation|why|problem|background|rationale|purpose|objectives?|root cause|expected behaviou?r)\b/i;
const TRAILER = /^(?:[a-z-]+-by|change-id|premerge-ignore): /i;
const PLACEHOLDERS = new Set(["", "na", "none", "todo", "tbd", "noresponse", "wip"]);
const LONGEST_HEADING = 100;

export function readDescription(body: string, policy: ReadonlyMap<string, string> | undefined): Description {
  const templates = TEMPLATE_PATHS.flatMap((path) => policy?.get(path) ?? []);
  const templateLines = new Set(templates.flatMap(visibleLines).map(comparable));
  const isOwn = (line: string) => !templateLines.has(comparable(line)) && !TRAILER.test(line);
  const lines = visibleLines(body);
  return { text: lines.filter(isOwn).join(" ").replace(/\s+/g, " "), sections: filledSections(lines, isOwn) };
}

/** Whether a body has the marks of a form, so that some of it may be a template's text. */
export function looksTemplated(body: string): boolean {
  return /<!--|^#{1,6} |^\*\*|^[-*] \[[ x]\]/im.test(body);
}

function visibleLines(text: string): string[] {
  const lines = normalizeText(text)
    .replace(/<!--(?:(?!<!--)[^])*?-->|^ {0,3}<!--[^]*?(?:-->|(?![^]))/gm, "")
    .split("\n");
  return lines.map((line) => line.trim()).filter(Boolean);
}

// Ticking a template's box does not make its text the author's.
function comparable(line: string): string {
  return line.replace(/\[[ x]?\]/i, "[]").replace(/\s+/g, " ");
}

interface Heading {
  title: string;
  /** Its Markdown level; a label ranks below all headings. */
  level: number;
  /** Text on the same line, after a label. */
  rest: string;
}

function filledSections(lines: string[], isOwn: (line: string) => boolean): string[] {
  const filled = new Set<string>();
  let open: Heading | undefined;
  lines.forEach((line, index) => {
    const heading = headingIn(line, lines[index + 1] ?? "");
    // A label with text, such as "Note: …", continues the section that it stands in.
    if (heading && open && !heading.rest && heading.level <= open.level) open = undefined;
    if (heading && TASK_HEADING.test(heading.title)) open = heading;
    const content = heading?.rest ?? line;
    if (open && isOwn(line) && !isPlaceholder(content)) filled.add(open.title);
  });
  return [...filled];
}

function headingIn(line: string, next: string): Heading | undefined {
  const start = line.slice(0, LONGEST_HEADING);
  const marked = /^(#{1,6})\s+|^<h([1-6])>/.exec(start);
  const level = marked ? (marked[1]?.length ?? Number(marked[2])) : /^(?:={3,}|-{3,})$/.test(next) ? 2 : undefined;
  if (level !== undefined && (marked || line.length <= LONGEST_HEADING / 2)) {
    return { title: start.replace(/<\/?h\d>|[#*_:]/g, "").trim(), level, rest: "" };
  }
  const label = /^(?:[-*] )?(?:\*\*([^*]+)\*\*:?|((?:[A-Za-z]+ ){0,2}[A-Za-z]+)[:?](?=\s|$))/.exec(start);
  if (!label) return undefined;
  const title = (label[1] ?? label[2] ?? "").replace(/:$/, "");
  return { title, level: 7, rest: line.slice(label[0].length).trim() };
}

function isPlaceholder(text: string): boolean {
  return PLACEHOLDERS.has(text.toLowerCase().replace(/[^\p{L}\p{N}]/gu, ""));
}

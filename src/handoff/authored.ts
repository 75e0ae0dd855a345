import { normalizeText } from "../text/decode";
import { count } from "../text/format";
import { COMMITS_HEADING, EVIDENCE_HEADING } from "./evidence";
import { readFooter } from "./markers";
import { promptsIn, withoutCode } from "./prompts";
import { Blocked } from "./run";

export const SUMMARY_HEADING = "## Review Summary";
export const PLAN_HEADING = "## QA Test Plan";
export const GENERATED_NOTICE =
  "<!-- The sections below are generated afresh when you post. Edits there are not kept. -->";

/** The author's part of a completed draft. */
export interface Authored {
  text: string;
  /** What they wrote below the footer. */
  postscript: string;
  /** The revision in the draft's footer. */
  draftedAt?: string;
}

interface Section {
  heading: string;
  lines: string[];
}

/** Case, spacing, punctuation and emoji do not make another heading. */
const lettersOf = (heading: string) => heading.toLowerCase().replace(/\P{L}/gu, "");

const GENERATED = [EVIDENCE_HEADING, COMMITS_HEADING].map(lettersOf);

/** Takes a draft back, without the generated sections and the footer. Throws unless it is fit to post. */
export function readAuthored(draft: string): Authored {
  const normalized = normalizeText(draft);
  const prompts = promptsIn(normalized).map(({ line, text }) => `line ${line + 1}: ${text}`);
  if (prompts.length > 0) {
    const problem = `The draft has ${count(prompts.length, "prompt")} left.`;
    throw new Blocked("incomplete-draft", problem, "Replace each [Fill in: …] with your answer.", prompts);
  }
  const lines = normalized.split("\n");
  const sections = sectionsOf(lines.filter((line) => line.trim() !== GENERATED_NOTICE)).filter(
    ({ heading }) => !GENERATED.includes(lettersOf(heading)),
  );
  for (const required of [SUMMARY_HEADING, PLAN_HEADING]) {
    const named = sections.filter(({ heading }) => lettersOf(heading).startsWith(lettersOf(required)));
    if (named.some((section) => hasContent(section.lines))) continue;
    const problem = `The draft's "${required}" section is missing or empty.`;
    throw new Blocked("incomplete-draft", problem, "Write it under that heading.");
  }
  const footer = sections.findIndex(({ heading }) => readFooter(heading));
  const end = footer < 0 ? sections.length : footer;
  return {
    text: textOf(sections.slice(0, end)),
    postscript: textOf(sections.slice(end)),
    draftedAt: lines.map(readFooter).findLast(Boolean)?.revision,
  };
}

function textOf(sections: readonly Section[]): string {
  const lines = sections.flatMap(({ heading, lines }) => [heading, ...lines]);
  return lines
    .filter((line) => !readFooter(line))
    .join("\n")
    .trim();
}

/** Splits at the headings and footers outside code blocks. Anything left open would swallow the evidence that follows. */
function sectionsOf(lines: readonly string[]): Section[] {
  const sections: Section[] = [{ heading: "", lines: [] }];
  const prose: string[] = [];
  let fence: string | undefined;
  for (const line of lines) {
    if (fence === undefined && (/^ {0,3}##\s/.test(line) || readFooter(line)))
      sections.push({ heading: line, lines: [] });
    else sections.at(-1)?.lines.push(line);
    const mark = /^\s*(?:[-*+] +|\d+[.)] +)?(`{3,}(?![^`]*`)|~{3,})/.exec(line)?.[1];
    if (fence === undefined && mark === undefined) prose.push(withoutCode(line));
    else if (fence === undefined) fence = mark;
    else if (mark?.startsWith(fence) && line.trim() === mark) fence = undefined;
  }
  const open = fence === undefined ? openMarkup(prose.join("\n")) : "code block";
  if (open === undefined) return sections;
  throw new Blocked("incomplete-draft", `The draft leaves a ${open} open, which would hide the evidence.`, "Close it.");
}

function openMarkup(prose: string): string | undefined {
  const visible = withoutComments(prose);
  if (visible.includes("<!--")) return "<!-- comment";
  return visible.split(/<details\b/i).length > visible.split(/<\/details>/i).length ? "<details> block" : undefined;
}

/** Whether a section has more than its labels, subheadings and empty list items. */
function hasContent(lines: readonly string[]): boolean {
  return withoutComments(lines.join("\n"))
    .split("\n")
    .filter((line) => !/^\s*(#+\s.*|([-*]\s+)?(\*\*|__)[^*_]+\3:?\s*)$/.test(line))
    .some((line) => /[\p{L}\p{N}]/u.test(line.replace(/^\s*(\d+[.)]|[-*+])\s*(\[[ x]\])?/i, "")));
}

/** One that is never closed stays. */
function withoutComments(text: string): string {
  return text.replace(/<!--[^]*?(-->|$)/g, (comment, end) => (end === "" ? comment : ""));
}

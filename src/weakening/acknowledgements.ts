import { type Change, textOf } from "../change/model";
import { plainLine } from "../text/escape";
import type { Acknowledgement, Finding } from "./finding";

interface Directive {
  line: number;
  rule: string;
  reason: string;
  /** The code that it stands beside, which tells two equal comments apart. */
  beside: string;
}

const COMMENT = /(?:\/\/|#|\/\*+|<!--|--|;|^\s*\*)\s*premerge-ignore\s+([a-z-]+)\s*:\s*(\S.*?)(?:\*\/|-->|$)/;
const TRAILER = /^Premerge-Ignore:[ \t]*(.+)$/gim;
const NO_CODE = /^\s*(?:$|\/\/|#(?!\[|if)|\/?\*|<!--|--|;|<\?|#!)/;

/** Attaches the reasons that this change itself gives, in comments and in commit trailers. */
export function acknowledge(findings: Finding[], change: Change): Finding[] {
  if (findings.length === 0) return findings;
  const comments = addedComments(change);
  const trailers = change.commits.flatMap(({ body }) => Array.from(body.matchAll(TRAILER), (match) => match[1] ?? ""));
  return findings.map((finding) => {
    const file = comments.get(finding.path);
    const acknowledged = (file && byComment(finding, file.lines, file.directives)) ?? byTrailer(finding, trailers);
    return acknowledged ? { ...finding, acknowledged } : finding;
  });
}

function byComment(finding: Finding, lines: string[], directives: Directive[]): Acknowledgement | undefined {
  const standsAside = (line: number) => NO_CODE.test(lines[line - 1] ?? "end");
  const isContinued = (line: number) => /\\$|^\s*<[^>]*$|^\s*[\w:-]+="[^>]*$/.test(lines[line - 1] ?? "");
  let [first, last] = [finding.line, finding.endLine];
  while (standsAside(first - 1) || isContinued(first - 1)) first--;
  if (finding.removal || finding.line === 1) while (standsAside(last) && standsAside(last + 1)) last++;
  const found = directives.find(({ rule, line }) => rule === finding.rule && line >= first && line <= last);
  return found && { source: "comment", reason: found.reason };
}

function byTrailer(finding: Finding, trailers: string[]): Acknowledgement | undefined {
  const prefixes = [finding.path, finding.oldPath ?? finding.path].map((path) => `${finding.rule} ${plainLine(path)}:`);
  const reason = trailers
    .flatMap((trailer) => prefixes.filter((each) => trailer.startsWith(each)).map((each) => trailer.slice(each.length)))
    .find((text) => text.trim());
  return reason === undefined ? undefined : { source: "trailer", reason: plainLine(reason).trim() };
}

// A comment that was on the base, even in another file, answered an earlier change.
function addedComments(change: Change): Map<string, { lines: string[]; directives: Directive[] }> {
  const wording = ({ rule, reason }: Directive) => `${rule}: ${reason}`;
  const placed = (directive: Directive) => `${wording(directive)}\n${directive.beside}`;
  const old = change.files.flatMap((file) => directivesIn(textOf(file.before)));
  const files = change.files.map((file) => ({ file, all: directivesIn(textOf(file.after)) }));
  const surplus = new Map<string, number>();
  const count = (directive: Directive, step: number) =>
    surplus.set(wording(directive), (surplus.get(wording(directive)) ?? 0) + step);
  for (const directive of old) count(directive, -1);
  for (const directive of files.flatMap(({ all }) => all)) count(directive, 1);
  const oldPlaces = new Set(old.map(placed));
  const isAdded = (directive: Directive) =>
    (surplus.get(wording(directive)) ?? 0) > 0 && !oldPlaces.has(placed(directive));
  return new Map(
    files
      .filter(({ all }) => all.length > 0)
      .map(({ file, all }) => [
        file.path,
        { lines: (textOf(file.after) ?? "").split("\n"), directives: all.filter(isAdded) },
      ]),
  );
}

function directivesIn(text: string | undefined): Directive[] {
  if (!text?.includes("premerge-ignore")) return [];
  const lines = text.split("\n");
  return lines.flatMap((line, index) => {
    const match = line.includes("premerge-ignore") && COMMENT.exec(line);
    if (!match) return [];
    const beside = line.slice(0, match.index).trim() || (lines[index + 1] ?? "").trim();
    return [{ line: index + 1, rule: match[1] ?? "", reason: plainLine(match[2] ?? "").trimEnd(), beside }];
  });
}

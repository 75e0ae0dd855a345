import { type Change, textOf } from "../change/model";
import { plainLine } from "../text/escape";
import { subjectOf } from "./acknowledge";
import { groupBy } from "./collections";
import type { Acknowledgement, Finding, Range } from "./finding";

interface Directive {
  line: number;
  rule: string;
  subject?: string;
  reason: string;
  /** The code that it stands beside, which tells two equal comments apart. */
  beside: string;
}

/** A comment or a trailer, with the findings that it may have been written for, the likeliest first. */
interface Claim extends Acknowledgement {
  subject?: string;
  candidates: Finding[];
}

const COMMENT =
  /(?:\/\/|#|\/\*+|<!--|--|;|^\s*\*)\s*premerge-ignore\s+([a-z-]+)(?:\s+"([^"]*)")?\s*:\s*(\S.*?)(?:\*\/|-->|$)/;
const TRAILER = /^Premerge-Ignore:[ \t]*(.+)$/gim;
const AFTER_PATH = /^(?: "([^"]*)")?:\s*(\S.*)/;
const NO_CODE = /^\s*(?:$|\/\/|#(?!\[|if)|\/?\*|<!--|--|;|<\?|#!)/;

/** Attaches the reasons that this change itself gives, in comments and in commit trailers. Each covers one finding. */
export function acknowledge<T extends Finding>(findings: T[], change: Change): T[] {
  if (findings.length === 0) return findings;
  const claims = [...commentClaims(findings, change), ...trailerClaims(findings, change)];
  for (const claim of claims) {
    claim.candidates = claim.candidates.filter((finding) => [undefined, subjectOf(finding)].includes(claim.subject));
  }
  const covered = new Map<Finding, Acknowledgement>();
  // Those with the least choice go first, so that none takes the only finding of another.
  for (const { candidates, source, reason } of claims.sort((a, b) => a.candidates.length - b.candidates.length)) {
    const open = candidates.filter((finding) => !covered.has(finding));
    const serious = open.filter(({ priority }) => priority !== "low");
    const finding = open.find(({ test }) => test && reason.includes(`"${test.at(-1) ?? ""}"`)) ?? serious[0] ?? open[0];
    if (finding) covered.set(finding, { source, reason });
  }
  return findings.map((it) => (covered.has(it) ? { ...it, acknowledged: covered.get(it) } : it));
}

function commentClaims(findings: readonly Finding[], change: Change): Claim[] {
  const comments = addedComments(change);
  const byPath = groupBy(comments.length > 0 ? findings : [], ({ path }) => path);
  return comments.flatMap(({ path, lines, all, added }) =>
    added.map((directive): Claim => {
      const copies = (directives: Directive[]) => directives.filter((it) => wordingOf(it) === wordingOf(directive));
      const versions = [...(change.history?.values() ?? [])].map((files) => files.get(path));
      const written = versions.find((text) => copies(directivesIn(text)).length >= copies(all).length);
      const distance = (finding: Finding) => Math.abs(finding.line - directive.line);
      const candidates = (byPath.get(path) ?? [])
        .filter((finding) => finding.rule === directive.rule && standsBeside(directive, finding, lines))
        // What stays in the file is told by its place, but removals that follow each other share one.
        .filter((finding) => written === undefined || !finding.removal || wasMadeIn(written, finding, change))
        .sort((a, b) => distance(a) - distance(b) || (a.base?.line ?? 0) - (b.base?.line ?? 0));
      return { source: "comment", subject: directive.subject, reason: directive.reason, candidates };
    }),
  );
}

function standsBeside({ line }: Directive, finding: Finding, lines: string[]): boolean {
  const standsAside = (at: number) => NO_CODE.test(lines[at - 1] ?? "end");
  const isContinued = (at: number) => /\\$|^\s*<[^>]*$|^\s*[\w:-]+="[^>]*$/.test(lines[at - 1] ?? "");
  let [first, last] = [finding.line, finding.endLine];
  while (standsAside(first - 1) || isContinued(first - 1)) first--;
  if (finding.removal || finding.line === 1) while (standsAside(last) && standsAside(last + 1)) last++;
  return line >= first && line <= last;
}

function trailerClaims(findings: readonly Finding[], change: Change): Claim[] {
  return change.commits.flatMap(({ sha, body }) =>
    [...body.matchAll(TRAILER)].flatMap(([, trailer = ""]): Claim[] => {
      const files = change.history?.get(sha);
      const matches = findings.flatMap((finding) => {
        const paths = [finding.path, finding.oldPath ?? finding.path];
        const prefixes = paths.map((path) => `${finding.rule} ${plainLine(path)}`);
        const rest = prefixes
          .map((it) => trailer.startsWith(it) && AFTER_PATH.exec(trailer.slice(it.length)))
          .find(Boolean);
        const written = files && (paths.map((path) => files.get(path)).find((text) => text !== undefined) ?? "");
        return rest && (written === undefined || wasMadeIn(written, finding, change)) ? { finding, rest } : [];
      });
      const [, subject, reason] = matches[0]?.rest ?? [];
      if (reason === undefined) return [];
      const candidates = matches.map(({ finding }) => finding);
      return [{ source: "trailer", subject, reason: plainLine(reason).trim(), candidates }];
    }),
  );
}

/** Whether an earlier version of its file already held the edit that a finding is about. */
function wasMadeIn(version: string, finding: Finding, { files }: Change): boolean {
  const file = files.find(({ path }) => path === finding.path);
  if (!file || finding.fileDeleted) return version === "";
  const [before, after] = [textOf(file.before) ?? "", textOf(file.after) ?? ""];
  // Layout and quotes may have been reformatted since.
  const bare = (text: string) => text.replace(/[\s"',;]/g, "");
  const firstLine = (text: string, { line }: Range) => bare(text.split("\n")[line - 1] ?? "");
  const times = (text: string, part: string) => bare(text).split(part).length;
  if (!finding.removal) return bare(version).includes(firstLine(after, finding));
  const gone = finding.base?.path === (file.oldPath ?? file.path) ? firstLine(before, finding.base) : "";
  return gone === "" || times(version, gone) < times(before, gone) || times(version, gone) <= times(after, gone);
}

const wordingOf = ({ rule, subject = "", reason }: Directive) => `${rule} ${subject}: ${reason}`;

// A comment that was on the base, even in another file, answered an earlier change.
function addedComments(change: Change) {
  const placed = (directive: Directive) => `${wordingOf(directive)}\n${directive.beside}`;
  const old = change.files.flatMap((file) => directivesIn(textOf(file.before)));
  const files = change.files.map((file) => ({ file, all: directivesIn(textOf(file.after)) }));
  const surplus = new Map<string, number>();
  const count = (directive: Directive, step: number) =>
    surplus.set(wordingOf(directive), (surplus.get(wordingOf(directive)) ?? 0) + step);
  for (const directive of old) count(directive, -1);
  for (const directive of files.flatMap(({ all }) => all)) count(directive, 1);
  const oldPlaces = new Set(old.map(placed));
  const isAdded = (directive: Directive) =>
    (surplus.get(wordingOf(directive)) ?? 0) > 0 && !oldPlaces.has(placed(directive));
  return files
    .filter(({ all }) => all.length > 0)
    .map(({ file, all }) => ({
      path: file.path,
      lines: (textOf(file.after) ?? "").split("\n"),
      all,
      added: all.filter(isAdded),
    }));
}

function directivesIn(text: string | undefined): Directive[] {
  if (!text?.includes("premerge-ignore")) return [];
  const lines = text.split("\n");
  return lines.flatMap((line, index) => {
    const match = line.includes("premerge-ignore") && COMMENT.exec(line);
    if (!match) return [];
    const [, rule = "", subject, reason = ""] = match;
    const beside = line.slice(0, match.index).trim() || (lines[index + 1] ?? "").trim();
    return [{ line: index + 1, rule, subject, reason: plainLine(reason).trimEnd(), beside }];
  });
}

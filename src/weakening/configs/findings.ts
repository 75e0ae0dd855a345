import { diffLines } from "diff";
import { type ChangedFile, type Gap, textOf } from "../../change/model";
import { plainLine } from "../../text/escape";
import type { Finding, TextEdit } from "../finding";
import { type Place, rangeOf, type Source, textAt } from "./place";
import type { Verdict } from "./verdict";

interface Hunk {
  before: Place;
  after: Place;
}

const MOST_EDITS = 2000;

/** Places verdicts in the changed files, once each. One that lies wholly in unchanged files has no finding. */
export function toFindings(
  verdicts: readonly Verdict[],
  files: readonly ChangedFile[],
): { findings: Finding[]; gaps: Gap[] } {
  const byPath = new Map(files.map((file) => [file.path, file]));
  const byOldPath = new Map(files.map((file) => [file.oldPath ?? file.path, file]));
  const hunksByFile = new Map<ChangedFile, Hunk[]>();
  const findings = new Map<string, Finding>();
  const gaps: Gap[] = [];
  const isLow = ({ priority }: Verdict) => Number(priority === "low");
  for (const verdict of verdicts.toSorted((a, b) => isLow(a) - isLow(b))) {
    const edited = verdict.after && byPath.get(verdict.after.source.path);
    const file = edited ?? (verdict.before && byOldPath.get(verdict.before.source.path));
    if (!file) continue;
    const hunks = hunksByFile.get(file) ?? hunksOf(file);
    hunksByFile.set(file, hunks);
    const finding = toFinding(edited ? verdict : { ...verdict, after: undefined }, file, hunks);
    const { rule, path, line, column, base, removal } = finding;
    const key = JSON.stringify([rule, path, line, column, removal && base]);
    if (findings.has(key)) continue;
    findings.set(key, finding);
    if (verdict.isUnsure) gaps.push({ path, reason: finding.message.slice(0, -1) });
  }
  return { findings: [...findings.values()], gaps };
}

function toFinding(verdict: Verdict, file: ChangedFile, hunks: Hunk[]): Finding {
  const { rule, priority, before, after } = verdict;
  const described = {
    rule,
    priority,
    path: file.path,
    ...(file.oldPath !== undefined && { oldPath: file.oldPath }),
    message: plainLine(verdict.message),
    ...(before && { base: { path: before.source.path, ...rangeOf(before) } }),
  };
  if (before && file.status === "deleted") {
    return { ...described, ...rangeOf(firstLineOf(before)), fileDeleted: true, removal: true };
  }
  const old = before?.source.path === (file.oldPath ?? file.path) ? before : undefined;
  const direct = hunks.filter((hunk) => overlap(hunk.after, after) || overlap(hunk.before, old));
  const region = old && old.source.path === verdict.region?.source.path ? verdict.region : undefined;
  const touched = direct.length > 0 ? direct : hunks.filter((hunk) => overlap(hunk.before, region));
  const restore: TextEdit[] =
    verdict.swappable && old && after
      ? [{ range: rangeOf(after), text: textAt(old) }]
      : touched.map((hunk) => ({ range: rangeOf(hunk.after), text: textAt(hunk.before) }));
  const isEdited = direct.length > 0 || touched.length === 0;
  const anchor = after && isEdited ? after : lineAt(headOf(file), touched[0]?.after.start ?? 0);
  return {
    ...described,
    ...rangeOf(firstLineOf(anchor)),
    ...(!after && { removal: true }),
    ...(restore.length > 0 && { restore }),
  };
}

const headOf = (file: ChangedFile): Source => ({ path: file.path, text: textOf(file.after) ?? "" });

/** The runs of changed lines. None for a file that came or went, which no edit restores. */
function hunksOf(file: ChangedFile): Hunk[] {
  if (file.before.kind !== "text" || file.after.kind !== "text") return [];
  const [base, head] = [{ path: file.oldPath ?? file.path, text: file.before.text }, headOf(file)];
  const hunks: Hunk[] = [];
  let [inBase, inHead] = [0, 0];
  for (const { value, added, removed } of diffLines(base.text, head.text, { maxEditLength: MOST_EDITS }) ?? []) {
    const before = { source: base, start: inBase, end: (inBase += added ? 0 : value.length) };
    const after = { source: head, start: inHead, end: (inHead += removed ? 0 : value.length) };
    if (!added && !removed) continue;
    const last = hunks.at(-1);
    if (last?.before.end === before.start) [last.before.end, last.after.end] = [before.end, after.end];
    else hunks.push({ before, after });
  }
  return hunks;
}

function overlap(hunk: Place, place: Place | undefined): boolean {
  return place !== undefined && hunk.start < place.end && place.start < hunk.end;
}

function firstLineOf(place: Place): Place {
  const [line = ""] = textAt(place).split("\n", 1);
  return { ...place, end: place.start + line.trimEnd().length };
}

/** The first line with text from an offset on, or else the last one. */
function lineAt(source: Source, offset: number): Place {
  const content = source.text.trimEnd();
  const from = offset < content.length ? offset : content.lastIndexOf("\n") + 1;
  return { source, start: from + Math.max(0, content.slice(from).search(/\S/)), end: content.length };
}

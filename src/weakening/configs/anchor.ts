import { diffLines } from "diff";
import { type ChangedFile, textOf } from "../../change/model";
import { memoized } from "../collections";
import type { Outcome } from "../finding";
import type { Verdict } from "../verdict";
import type { Draft } from "./outcomes";
import { type Place, rangeOf, type Source, textAt } from "./place";

export interface Hunk {
  before: Place;
  after: Place;
}

const MOST_EDITS = 2000;
const WORST_FIRST: Outcome[] = ["weakened", "not-judged", "changed", "kept"];

/**
 * Ties drafts to the changed lines, with the edits that restore them. Each run of changed lines keeps only its worst
 * outcome, and a draft that lies wholly in unchanged files is dropped.
 */
export function anchor(drafts: readonly Draft[], files: readonly ChangedFile[]): Verdict[] {
  const byPath = new Map(files.map((file) => [file.path, file]));
  const byOldPath = new Map(files.map((file) => [file.oldPath ?? file.path, file]));
  const rank = ({ outcome, priority }: Draft) =>
    2 * WORST_FIRST.indexOf(outcome) + Number(outcome === "weakened" && priority === "medium");
  const claimed = new Set<Hunk | ChangedFile | string>();
  return drafts
    .toSorted((a, b) => rank(a) - rank(b))
    .flatMap(({ region, ...draft }) => {
      const edited = draft.after && byPath.get(draft.after.source.path);
      const file = edited ?? (draft.before && byOldPath.get(draft.before.source.path));
      if (!file) return [];
      const { verdict, hunks } = anchorIn(file, edited ? draft : { ...draft, after: undefined }, region);
      const { rule, before, after, removal } = verdict;
      const spot = JSON.stringify([rule, file.path, after?.start, (!after || removal) && before?.start]);
      const edits = hunks.length > 0 ? hunks : [file];
      if (draft.outcome === "weakened" ? claimed.has(spot) : edits.every((edit) => claimed.has(edit))) return [];
      for (const each of [spot, ...edits]) claimed.add(each);
      return verdict;
    });
}

function anchorIn(file: ChangedFile, verdict: Verdict, region: Place | undefined): { verdict: Verdict; hunks: Hunk[] } {
  const { before, after } = verdict;
  if (before && file.status === "deleted") return { verdict: { ...verdict, before: firstLineOf(before) }, hunks: [] };
  const direct = hunksOf(file).filter((hunk) => overlap(hunk.after, after) || overlap(hunk.before, before));
  const hunks = direct.length > 0 ? direct : hunksOf(file).filter((hunk) => overlap(hunk.before, region));
  const restore = verdict.restore ?? hunks.map((hunk) => ({ range: rangeOf(hunk.after), text: textAt(hunk.before) }));
  const isEdited = direct.length > 0 || hunks.length === 0;
  const place = firstLineOf(after && isEdited ? after : lineAt(headOf(file), hunks[0]?.after.start ?? 0));
  return {
    verdict: { ...verdict, after: place, ...(!after && { removal: true }), ...(restore.length > 0 && { restore }) },
    hunks,
  };
}

const headOf = memoized((file: ChangedFile): Source => ({ path: file.path, text: textOf(file.after) ?? "" }));

/** The runs of changed lines. None for a file that came or went, which no edit restores. */
export const hunksOf = memoized((file: ChangedFile): Hunk[] => {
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
});

function overlap(hunk: Place, place: Place | undefined): boolean {
  return place?.source.path === hunk.source.path && hunk.start < place.end && place.start < hunk.end;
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

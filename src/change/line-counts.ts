import { diffArrays } from "diff";
import type { Content, FileVersions } from "./model";

// The exact diff takes time quadratic in the number of edits.
const MOST_EDITS_FOR_EXACT_DIFF = 200;

/** Counted from the text, not asked of git, whose answer a change can alter through `.gitattributes`. */
export function countChangedLines({ before, after }: FileVersions): { addedLines: number; removedLines: number } {
  if (before.kind === "unread" || after.kind === "unread") return { addedLines: 0, removedLines: 0 };
  const [oldLines, newLines] = [linesOf(before), linesOf(after)];
  const kept = keptLines(oldLines, newLines);
  return { addedLines: newLines.length - kept, removedLines: oldLines.length - kept };
}

function linesOf(content: Content): string[] {
  if (content.kind !== "text" || content.text === "") return [];
  const lines = content.text.split("\n");
  if (lines.at(-1) === "") lines.pop();
  return lines;
}

function keptLines(before: string[], after: string[]): number {
  const shortest = Math.min(before.length, after.length);
  let start = 0;
  while (start < shortest && before[start] === after[start]) start++;
  let end = 0;
  while (start + end < shortest && before.at(-1 - end) === after.at(-1 - end)) end++;
  if (start + end === shortest) return shortest;

  const middle = (lines: string[]) => lines.slice(start, lines.length - end);
  const [inBefore, inAfter] = [new Set(middle(before)), new Set(middle(after))];
  // A line on one side only is never kept, and leaving those out makes most diffs trivial.
  const oldShared = middle(before).filter((line) => inAfter.has(line));
  const newShared = middle(after).filter((line) => inBefore.has(line));
  if (oldShared.every((line, position) => line === newShared[position])) return start + end + oldShared.length;
  const parts = diffArrays(oldShared, newShared, { maxEditLength: MOST_EDITS_FOR_EXACT_DIFF });
  const inOrder = parts?.reduce((total, part) => total + (part.added || part.removed ? 0 : part.count), 0);
  return start + end + (inOrder ?? sharedInAnyOrder(oldShared, newShared));
}

function sharedInAnyOrder(before: string[], after: string[]): number {
  const remaining = new Map<string, number>();
  for (const line of before) remaining.set(line, (remaining.get(line) ?? 0) + 1);
  return after.filter((line) => {
    const left = remaining.get(line) ?? 0;
    remaining.set(line, left - 1);
    return left > 0;
  }).length;
}

import type { Edit, Point } from "@vscode/tree-sitter-wasm";

const ANCHOR_LENGTH = 160;
const MOST_SPLITS = 4;

/**
 * Edits that turn one text into another, in the order in which a tree takes them. They need not be the smallest:
 * a real diff would cost more than the parsing that it saves.
 */
export function editsBetween(before: string, after: string): Edit[] {
  return differences(before, after, 0, MOST_SPLITS).map(({ start, removed, added }) => {
    const startPosition = advanced({ row: 0, column: 0 }, after.slice(0, start));
    return {
      startIndex: start,
      oldEndIndex: start + removed.length,
      newEndIndex: start + added.length,
      startPosition,
      oldEndPosition: advanced(startPosition, removed),
      newEndPosition: advanced(startPosition, added),
    };
  });
}

/** Trims what both texts share at their ends, and splits what is left at a stretch that both still have. */
function differences(
  before: string,
  after: string,
  offset: number,
  splits: number,
): { start: number; removed: string; added: string }[] {
  const shorter = Math.min(before.length, after.length);
  const head = longest(shorter, (length) => before.slice(0, length) === after.slice(0, length));
  const tail = longest(shorter - head, (length) => before.slice(-length) === after.slice(-length));
  const [removed, added] = [before.slice(head, before.length - tail), after.slice(head, after.length - tail)];
  const start = offset + head;
  const middle = removed.length >> 1;
  const anchor =
    splits > 0 && middle > ANCHOR_LENGTH ? added.indexOf(removed.slice(middle, middle + ANCHOR_LENGTH)) : -1;
  if (anchor < 0) return removed || added ? [{ start, removed, added }] : [];
  return [
    ...differences(removed.slice(0, middle), added.slice(0, anchor), start, splits - 1),
    ...differences(removed.slice(middle), added.slice(anchor), start + anchor, splits - 1),
  ];
}

/** The greatest length that passes. Halving leaves the comparing to native code, which a cold loop is far behind. */
function longest(most: number, passes: (length: number) => boolean): number {
  let [low, high] = [0, most];
  while (low < high) {
    const middle = Math.ceil((low + high) / 2);
    if (passes(middle)) low = middle;
    else high = middle - 1;
  }
  return low;
}

function advanced(from: Point, text: string): Point {
  let { row } = from;
  for (let end = text.indexOf("\n"); end >= 0; end = text.indexOf("\n", end + 1)) row++;
  return { row, column: row === from.row ? from.column + text.length : text.length - text.lastIndexOf("\n") - 1 };
}

import { diffArrays } from "diff";
import { memoized } from "../collections";
import type { TextEdit } from "../finding";
import type { Sides } from "../model/model";
import type { Source, Span } from "../source";

/** A stretch of one side of a file. */
export interface Stretch extends Span {
  source: Source;
}

/** Two versions of the same stretch. */
export interface Versions {
  before: Stretch;
  after: Stretch;
}

interface Hunk {
  base: Span;
  head: Span;
  text: string;
}

const MOST_EDITED_LINES = 500;

export const wholeFile = memoized(({ before, after }: Sides): Versions => ({
  before: { source: before, start: 0, end: before.text.length },
  after: { source: after, start: 0, end: after.text.length },
}));

export const replace = (source: Source, span: Span, text: string): TextEdit => ({ range: source.range(span), text });

/** Deletes a span, and its lines if it has them to itself. */
export function remove(source: Source, span: Span): TextEdit {
  const isLinkOfAChain = /^\s*(?:\.|->)/.test(source.slice(span));
  if (isLinkOfAChain) return replace(source, span, "");
  if (source.standsAlone(span)) return replace(source, source.linesOf(span), "");
  const trailing = /^;? */.exec(source.text.slice(span.end, span.end + 20))?.[0] ?? "";
  return replace(source, { start: span.start, end: span.end + trailing.length }, "");
}

/** The text of a stretch, with its later lines indented for another place. */
export function reindented({ source, ...span }: Stretch, indent: string): string {
  return source
    .slice(span)
    .replaceAll(`\n${source.indentAt(span.start)}`, `\n${indent}`)
    .replace(/\n[ \t]+(?=\n)/g, "\n");
}

/** Puts the base text in the place of the head text. */
export function putBack({ before, after }: Versions): TextEdit[] {
  return [replace(after.source, after, reindented(before, after.source.indentAt(after.start)))];
}

/** Takes back the edits to a stretch that touch some spans of either side, and leaves its other edits alone. */
export function revert(versions: Versions, touched: { base?: Span[]; head?: Span[] }): TextEdit[] | undefined {
  const touches = (hunk: Span, spans: Span[] = []) =>
    spans.some(({ start, end }) => hunk.start <= end + 1 && start <= hunk.end);
  const hunks = hunksOf(versions).filter(
    ({ base, head }) => touches(base, touched.base) || touches(head, touched.head),
  );
  return hunks.length > 0 ? hunks.map(({ head, text }) => replace(versions.after.source, head, text)) : undefined;
}

/** The offset on the head side at which the edit that took away a span of the base side begins. */
export function whereItWas(versions: Versions, span: Span): number {
  const hunk = hunksOf(versions).find(({ base }) => base.start < span.end && span.start < base.end);
  return hunk?.head.start ?? versions.after.start;
}

const hunksOf = memoized(({ before, after }: Versions): Hunk[] => {
  const split = (text: string) => text.split(/(?<=\n)/);
  const oldLines = split(before.source.slice(before));
  const indent = after.source.indentAt(after.start);
  const isShifted = indent !== before.source.indentAt(before.start);
  const wanted = isShifted ? split(reindented(before, indent)) : oldLines;
  const changes = diffArrays(wanted, split(after.source.slice(after)), { maxEditLength: MOST_EDITED_LINES });
  if (!changes) return [{ base: before, head: after, text: wanted.join("") }];

  const hunks: Hunk[] = [];
  let [line, base, head] = [0, before.start, after.start];
  let open: Hunk | undefined;
  for (const { added, removed, value } of changes) {
    if (!added && !removed) open = undefined;
    else if (!open)
      hunks.push((open = { base: { start: base, end: base }, head: { start: head, end: head }, text: "" }));
    if (!added) base += oldLines.slice(line, (line += value.length)).join("").length;
    if (!removed) head += value.join("").length;
    if (!open) continue;
    [open.base.end, open.head.end] = [base, head];
    if (removed) open.text += value.join("");
  }
  return hunks;
});

import { print } from "../code/print";
import { addTo, firstWhere, memoized } from "../collections";
import type { Check, Unit } from "../model/model";
import type { Source, Span } from "../source";

const squash = (text: string) => text.replace(/[\s/#*]+/g, "");

/** Tells whether a check that no longer runs is still there, behind comment marks or as the condition of a branch. */
export function disarmedIn(before: Unit, after: Unit): (check: Check) => boolean {
  const comments = (unit: Unit) =>
    squash((unit.source.slice(unit).match(/\/\*[^]*?(?:\*\/|$)|(?:\/\/|#).*/g) ?? []).join(""));
  const [old, current] = [comments(before), comments(after)];
  return (check) => {
    const text = squash(before.source.slice(check));
    const condition = `(${print(check.subject)} == ${check.expected ? print(check.expected) : ""})?`;
    const isCondition = ({ body }: Unit) => check.strength === "exact" && body.includes(condition);
    return (
      (current !== old && current.includes(text) && !old.includes(text)) || (isCondition(after) && !isCondition(before))
    );
  };
}

export interface Commented extends Span {
  /** The delimiters, if it stands in a block comment or string rather than behind a mark on each line. */
  delimiters?: [Span, Span];
}

const linesIn = memoized((source: Source) => {
  const lines = Array.from(source.text.matchAll(/^.*$/gm), ({ 0: line, index }) => ({
    text: squash(line),
    start: index,
    end: index + line.length,
  })).filter(({ text }) => text !== "");
  const positions = new Map<string, number[]>();
  lines.forEach(({ text }, position) => addTo(positions, text, position));
  return { lines, positions };
});

// A `/*` right after other text is more likely part of a glob.
const OPENING = /(?<=^|\s)(?:\/\*|=begin)|"""|'''/gm;
const CLOSING = new Map([
  ["/*", "*/"],
  ["=begin", "=end"],
]);

/** The delimiters of each block comment and long string. */
const blocksIn = memoized(({ text }: Source) => {
  const blocks: [Span, Span][] = [];
  const unclosed = new Set<string>();
  for (const { 0: open, index: start } of text.matchAll(OPENING)) {
    if (start < (blocks.at(-1)?.[1].end ?? 0) || unclosed.has(open)) continue;
    const close = CLOSING.get(open) ?? open;
    const end = text.indexOf(close, start + open.length);
    if (end < 0) unclosed.add(open);
    else
      blocks.push([
        { start, end: start + open.length },
        { start: end, end: end + close.length },
      ]);
  }
  return blocks;
});

/** Where a test that is gone from the head side still stands as a comment. */
export const findCommented = memoized((test: Unit): Commented | undefined => {
  const { before, after } = test.sides;
  const { lines, positions } = linesIn(after);
  const wanted = before.slice(before.linesOf(test)).split("\n").map(squash).filter(Boolean);
  const rarest = wanted.reduce(
    (best, text, at) =>
      (positions.get(text)?.length ?? 0) < (positions.get(wanted[best] ?? "")?.length ?? 0) ? at : best,
    0,
  );
  for (const position of positions.get(wanted[rarest] ?? "")?.slice(0, 20) ?? []) {
    const found = lines.slice(Math.max(0, position - rarest), position - rarest + wanted.length);
    const [first, last] = [found[0], found.at(-1)];
    if (!first || !last || found.length < wanted.length || found.some(({ text }, at) => text !== wanted[at])) continue;
    const span = { start: first.start, end: last.end };
    const delimiters = delimitersAround(after, span);
    if (delimiters) return { ...span, delimiters };
    if (found.every((line) => /^\s*(?:\/\/|#(?!\[))/.test(after.slice(line)))) return span;
  }
  return undefined;
});

function delimitersAround(source: Source, span: Span): [Span, Span] | undefined {
  const blocks = blocksIn(source);
  const block = blocks[firstWhere(blocks, ([, close]) => close.end >= span.end)];
  return block && block[0].start <= source.lineAt(span.start).start ? block : undefined;
}

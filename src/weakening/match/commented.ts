import { addTo, memoized } from "../collections";
import type { Check, Unit } from "../model/model";
import type { Source, Span } from "../source";

const squash = (text: string) => text.replace(/[\s/#*]+/g, "");

/** Tells whether the text of a check that no longer runs is still there, behind comment marks. */
export function commentedOutIn(before: Unit, after: Unit): (check: Check) => boolean {
  const comments = (unit: Unit) =>
    squash((unit.source.slice(unit).match(/\/\*[^]*?\*\/|(?:\/\/|#).*/g) ?? []).join(""));
  const [old, current] = [comments(before), comments(after)];
  return (check) => {
    const text = squash(before.source.slice(check));
    return current !== old && current.includes(text) && !old.includes(text);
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

const BLOCKS = [
  ["/*", "*/"],
  ["=begin", "=end"],
  ['"""', '"""'],
  ["'''", "'''"],
] as const;

/** Where a test that is gone from the head side still stands as a comment. */
export function findCommented(test: Unit): Commented | undefined {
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
    const delimiters = delimitersAround(after.text, span);
    if (delimiters) return { ...span, delimiters };
    if (found.every((line) => /^\s*(?:\/\/|#(?!\[))/.test(after.slice(line)))) return span;
  }
  return undefined;
}

function delimitersAround(text: string, span: Span): [Span, Span] | undefined {
  const inside = span.start + (/^\s*(?:\/\*)?/.exec(text.slice(span.start, span.end))?.[0].length ?? 0);
  for (const [open, close] of BLOCKS) {
    const start = inside < open.length ? -1 : text.lastIndexOf(open, inside - open.length);
    const end = start < 0 ? -1 : text.indexOf(close, start + open.length);
    const opens = open !== close || text.slice(0, start).split(open).length % 2 === 1;
    if (end >= span.end - close.length && opens && /(?:^|\s)$/.test(text.slice(Math.max(0, start - 1), start))) {
      return [
        { start, end: start + open.length },
        { start: end, end: end + close.length },
      ];
    }
  }
  return undefined;
}

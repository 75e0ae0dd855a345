import { diffArrays } from "diff";
import { firstWhere } from "../../weakening/collections";

/** Gives the line of an offset. */
export function createLineIndex(text: string): (offset: number) => number {
  const starts = [0];
  for (let end = text.indexOf("\n"); end >= 0; end = text.indexOf("\n", end + 1)) starts.push(end + 1);
  return (offset) => firstWhere(starts, (start) => start > offset);
}

/** Gives the line that a path of keys leads to. */
export type Locate = (...keys: string[]) => number;

const NAME_CHARACTER = /[\w@/-]/;

/**
 * For parsers that keep no positions: finds each key after the one before it, as a whole name and outside comments.
 * A place where the key is followed by what follows keys wins over a mention in a value; a key in
 * double quotes stands for a string value.
 */
export function createLocator(text: string): Locate {
  const lineOf = createLineIndex(text);
  const code = text.replace(/^[ \t]*#.*/gm, (comment) => " ".repeat(comment.length)).replaceAll("'", '"');
  const find = (key: string, from: number): number | undefined => {
    let mention: number | undefined;
    for (let start = code.indexOf(key, from); start >= 0 && key !== ""; start = code.indexOf(key, start + 1)) {
      const end = start + key.length;
      if (NAME_CHARACTER.test(code.charAt(start - 1)) || NAME_CHARACTER.test(code.charAt(end))) continue;
      if (key.startsWith('"') || /^(?:"?\s*[:=]|[\].])/.test(code.slice(end, end + 40))) return end;
      mention ??= end;
    }
    return mention;
  };
  return (...keys) => lineOf(keys.reduce((from, key) => find(key.replaceAll("'", '"'), from) ?? from, 0));
}

const MOST_EDITS = 1000;

/** For each line before, the line after that holds it or stands in its place. Empty if the texts differ too much. */
export function mapLines(before: string, after: string): number[] {
  const head = after.trimEnd().split("\n");
  const parts = diffArrays(before.trimEnd().split("\n"), head, { maxEditLength: MOST_EDITS }) ?? [];
  let next = 1;
  return parts.flatMap(({ added, removed, value }) => {
    const lines = value.map(() => (removed ? Math.min(next, head.length) : next++));
    return added ? [] : lines;
  });
}

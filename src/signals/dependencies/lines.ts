/** Gives the line of an offset. */
export function createLineIndex(text: string): (offset: number) => number {
  const starts = [0];
  for (let end = text.indexOf("\n"); end >= 0; end = text.indexOf("\n", end + 1)) starts.push(end + 1);
  return (offset) => {
    let [low, high] = [0, starts.length];
    while (high - low > 1) {
      const middle = (low + high) >> 1;
      if ((starts[middle] ?? 0) <= offset) low = middle;
      else high = middle;
    }
    return low + 1;
  };
}

/** Gives the line that a path of keys leads to. */
export type Locate = (...keys: string[]) => number;

const NAME_CHARACTER = /[\w@/-]/;

/**
 * For parsers that keep no positions: finds each key after the one before it, as a whole name and outside comments.
 * A place where the key is followed by what follows keys wins over a mention in a value.
 */
export function createLocator(text: string): Locate {
  const lineOf = createLineIndex(text);
  const code = text.replace(/^[ \t]*#.*/gm, (comment) => " ".repeat(comment.length));
  const find = (key: string, from: number): number | undefined => {
    let mention: number | undefined;
    for (let start = code.indexOf(key, from); start >= 0 && key !== ""; start = code.indexOf(key, start + 1)) {
      const end = start + key.length;
      if (NAME_CHARACTER.test(code.charAt(start - 1)) || NAME_CHARACTER.test(code.charAt(end))) continue;
      if (/^(?:["']?\s*[:=]|[\].])/.test(code.slice(end, end + 40))) return end;
      mention ??= end;
    }
    return mention;
  };
  return (...keys) => lineOf(keys.reduce((from, key) => find(key, from) ?? from, 0));
}

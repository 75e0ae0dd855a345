import picomatch from "picomatch";
import { parseMatch } from "./check-rules";
import { watched } from "./patterns";

export type PathTest = (path: string) => boolean;

/** Matches a path that any glob matches, unless one that starts with `!` does. `folder/` means all inside it. */
export function globTest(globs: readonly string[]): PathTest {
  if (globs.length === 0) return () => false;
  const anyOf = (list: string[]): PathTest => {
    const patterns = list.map((glob) => picomatch.makeRe(glob.replace(/\/$/, "/**"), { dot: true }));
    // The `s` flag lets a glob match a file name that holds a line break.
    const whole = new RegExp(patterns.map(({ source }) => source).join("|"), "s");
    return watched(list, (path) => whole.test(path));
  };
  const included = globs.filter((glob) => !glob.startsWith("!"));
  const excluded = globs.filter((glob) => glob.startsWith("!")).map((glob) => glob.slice(1));
  const isIncluded = included.length > 0 ? anyOf(included) : () => true;
  if (excluded.length === 0) return isIncluded;
  const isExcluded = anyOf(excluded);
  return (path) => isIncluded(path) && !isExcluded(path);
}

/** The test of a validation or a hint. With neither key it takes every path. */
export function selectionTest({ match, paths }: { match?: string; paths?: string[] }): PathTest {
  if (match === undefined) return paths ? globTest(paths) : () => true;
  const { include, exclude } = parseMatch(match);
  return watched([match], (path) => include.test(path) && !exclude?.test(path));
}

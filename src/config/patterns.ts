import { PremergeError } from "../errors";
import { truncate } from "../text/format";
import { TimeLimitError, withinTime } from "../text/time-limit";

const BASE_MS = 3000;
const MS_FOR_EACH_TEXT = 1;
const REMEDY = "Simplify it: avoid a repeat inside a repeat, and many * in one name.";

let running: { patterns: readonly string[]; source: string } | undefined;

/** The same test, which `withPatternLimit` can name if it is the one that does not finish. */
export function watched(patterns: readonly string[], test: (text: string) => boolean, source = ".premerge.yml") {
  const self = { patterns, source };
  return (text: string): boolean => {
    running = self;
    const matches = test(text);
    running = undefined;
    return matches;
  };
}

/** Runs work that matches a repository's own globs or regular expressions against a number of texts. */
export function withPatternLimit<T>(texts: number, work: () => T): T {
  try {
    return withinTime(BASE_MS + texts * MS_FOR_EACH_TEXT, work);
  } catch (error) {
    if (error instanceof SyntaxError) {
      throw new PremergeError(
        "bad-config",
        `A pattern is not usable (${truncate(error.message, 100)}).`,
        "Shorten it.",
      );
    }
    if (!(error instanceof TimeLimitError)) throw error;
    const culprit = running && `The pattern ${truncate(running.patterns.join(", "), 100)} in ${running.source}`;
    throw new TimeLimitError(`${culprit ?? "A pattern of this repository"} takes too long to match.`, REMEDY);
  } finally {
    running = undefined;
  }
}

import { TimeLimitError, timeToRead, withinTime } from "../text/time-limit";
import { type Change, textOf } from "./model";

export const MEGABYTE = 1024 * 1024;

/** Past one of these, files are reported as unread rather than read slowly. */
export const LIMITS = {
  files: 20_000,
  fileBytes: 2 * MEGABYTE,
  lockfileBytes: 20 * MEGABYTE,
  totalBytes: 200 * MEGABYTE,
  commits: 1000,
  /** Unchanged files read to resolve names, and how many names deep. */
  unchangedFiles: 500,
  resolutionRounds: 6,
};

/** Runs a synchronous step over a whole change, and refuses a change that is too slow or too deeply nested. */
export function inTimeFor<T>({ files }: Change, work: () => T): T {
  const texts = files.flatMap(({ before, after }) => [textOf(before) ?? "", textOf(after) ?? ""]);
  try {
    return withinTime(timeToRead(texts.reduce((total, text) => total + text.length, 0)), work);
  } catch (error) {
    if (!(error instanceof TimeLimitError || error instanceof RangeError)) throw error;
    throw new TimeLimitError(
      "The tests of this change are too intricate to compare.",
      "Split it, or review it by hand.",
    );
  }
}

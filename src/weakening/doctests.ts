import { type ChangedFile, textOf } from "../change/model";
import { truncate } from "../text/format";
import { surplus } from "./code/compare";
import type { Verdict } from "./verdict";

const PROMPT = /^[ \t]*(?:>>>|\.\.\.) .*/gm;
const SKIP = /# *doctest:.*\+SKIP/;

const exampleIn = ([line]: RegExpExecArray) => line.replace(/# *doctest:.*/, "").trim();

/** Python's doctest examples that ran and now carry `+SKIP`. They stand in source and prose, so lines are compared. */
export const skippedDoctests = (files: ChangedFile[]): Verdict[] =>
  files
    .filter(({ path, after }) => /\.(?:py|rst|md|txt)$/.test(path) && textOf(after)?.includes("+SKIP"))
    .flatMap(newSkips);

function newSkips({ path, before, after }: ChangedFile): Verdict[] {
  const source = { path, text: textOf(after) ?? "" };
  const [old, current] = [[...(textOf(before) ?? "").matchAll(PROMPT)], [...source.text.matchAll(PROMPT)]];
  const runs = ([line]: RegExpExecArray) => !SKIP.test(line);
  const stopped = new Set(surplus(old.filter(runs), current.filter(runs), exampleIn).map(exampleIn));
  return surplus(current, old, ([line]) => line)
    .filter((example) => !runs(example) && stopped.has(exampleIn(example)))
    .map((example) => ({
      outcome: "weakened",
      rule: "test-skipped",
      priority: "medium",
      message: `A doctest example no longer runs: ${truncate(exampleIn(example), 90)}`,
      after: { source, start: example.index + example[0].search(SKIP), end: example.index + example[0].length },
    }));
}

import { type Change, textOf } from "../../change/model";
import { lazy } from "../code/lower";
import { newLines, squash } from "../gains";
import { isEnforced } from "../model/model";
import { shareIn, termsOf } from "../model/words";
import type { Comparison } from "./compare";

/** With fewer new lines than this, the comparison follows what became of each check. */
const FEWEST_LINES = 40;
const LEAST_SHARE = 0.75;

/** Why a piece of test code that is gone may live on, in words that follow "but". */
export type Retelling = (code: string) => string | undefined;

/** Among many new lines of tests or their data, what has nearly all the terms of a loss has mostly taken its place. */
export function retellingIn(change: Change, { files, added, pairs }: Comparison): Retelling {
  const gained = lazy(() => {
    const idle = [...added, ...pairs.map(({ after }) => after)].filter((it) => it.kind === "test" && !isEnforced(it));
    const idleLines = new Set(
      idle.flatMap((test) => test.source.slice(test.source.linesOf(test)).split("\n").map(squash)),
    );
    const embedding = new Set(files.filter(({ sides }) => !sides.isTestFile).map(({ sides }) => sides));
    const lines = [
      ...change.files
        .filter((file) => file.class === "test")
        .flatMap(({ before, after }) => newLines(textOf(before) ?? "", textOf(after) ?? "")),
      ...added
        .filter(({ kind, sides }) => kind === "test" && embedding.has(sides))
        .flatMap((test) => test.source.slice(test).split("\n")),
    ].filter((line) => line.trim() !== "" && !idleLines.has(squash(line)));
    return lines.length < FEWEST_LINES ? undefined : termsOf(lines.join("\n"));
  });
  return (code) => {
    const [terms, others] = [termsOf(code), gained()];
    const isRetold = others !== undefined && terms.size > 0 && shareIn(terms, others) >= LEAST_SHARE;
    return isRetold ? "many new lines of tests speak of the same things" : undefined;
  };
}

import { type ChangedFile, textOf } from "../change/model";
import { plainLine } from "../text/escape";
import { truncate } from "../text/format";
import { grouped } from "./rules/grouping";
import type { Finding } from "./finding";

const PROMPT = /^\s*(?:>>>|\.\.\.) /;
const SKIP = /# *doctest:.*\+SKIP/;

const exampleIn = (line: string) => line.replace(/# *doctest:.*/, "").trim();

/** Python's doctest examples that ran and now carry `+SKIP`. They stand in source and prose, so lines are compared. */
export function skippedDoctests(files: ChangedFile[]): Finding[] {
  return grouped(
    files
      .filter(({ path, after }) => /\.(?:py|rst|md|txt)$/.test(path) && textOf(after)?.includes("+SKIP"))
      .flatMap(newSkips),
  );
}

function newSkips({ path, oldPath, before, after }: ChangedFile): Finding[] {
  const [old, current] = [(textOf(before) ?? "").split("\n"), (textOf(after) ?? "").split("\n")];
  const stopped = new Map<string, number>();
  const count = (line: string, step: number) =>
    stopped.set(exampleIn(line), (stopped.get(exampleIn(line)) ?? 0) + step);
  const runs = (line: string) => PROMPT.test(line) && !SKIP.test(line);
  for (const line of old.filter(runs)) count(line, 1);
  for (const line of current.filter(runs)) count(line, -1);
  const known = new Set(old);
  return current.flatMap((line, index): Finding[] => {
    if (!SKIP.test(line) || known.has(line) || (stopped.get(exampleIn(line)) ?? 0) <= 0) return [];
    return [
      {
        rule: "test-skipped",
        priority: "medium",
        path,
        ...(oldPath !== undefined && { oldPath }),
        line: index + 1,
        column: line.search(SKIP) + 1,
        endLine: index + 1,
        endColumn: line.length + 1,
        message: `A doctest example no longer runs: ${truncate(plainLine(exampleIn(line)), 90)}`,
      },
    ];
  });
}

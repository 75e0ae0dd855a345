import { type ChangedFile, textOf } from "../change/model";
import { isSame } from "./code/compare";
import { printAll } from "./code/print";
import { groupBy } from "./collections";
import type { TestChange } from "./finding";
import { addsTestLines } from "./line-patterns";
import type { Comparison, UnitPair } from "./align/compare";
import { canFail, isEnforced, rowsOf, type Unit } from "./model/model";

/** The files in which running tests or assertions were added or changed. */
export function testChangesOf({ files, pairs, added }: Comparison, unmodelled: ChangedFile[]): TestChange[] {
  const counts = (unit: Unit) => isEnforced(unit) && (unit.kind === "test" || unit.checks.some(canFail));
  const fresh = groupBy(added.filter(counts), ({ sides }) => sides);
  const edited = groupBy(
    pairs
      .filter(isChanged)
      .map(({ after }) => after)
      .filter(counts),
    ({ sides }) => sides,
  );
  const namesOf = (units: Unit[] = []) =>
    units
      .filter(({ kind }) => kind === "test")
      .sort((a, b) => a.start - b.start)
      .map(({ names }) => names);
  return [
    ...files
      .filter(({ sides }) => fresh.has(sides) || edited.has(sides))
      .map(({ sides, onlyTests }) => ({
        path: sides.after.path,
        added: namesOf(fresh.get(sides)),
        changed: namesOf(edited.get(sides)),
        ...(!sides.isTestFile && { onlyTests }),
      })),
    ...unmodelled
      .filter((file) => addsTestLines(textOf(file.before) ?? "", textOf(file.after) ?? ""))
      .map(({ path }) => ({ path, added: [], changed: [] })),
  ];
}

function isChanged({ before, after, marks, checks, gained }: UnitPair): boolean {
  const rows = (unit: Unit) => printAll(rowsOf(unit));
  if (!isEnforced(before) || gained.some(canFail) || checks.some(([old, current]) => !isSame(old.value, current.value)))
    return true;
  return marks.after.length <= marks.before.length && (before.body !== after.body || rows(before) !== rows(after));
}

import { print } from "../code/print";
import { groupBy } from "../collections";
import { remove, replace } from "../edits/revert";
import type { Unit } from "../model/model";
import { encloses } from "../source";
import type { Verdict } from "../verdict";
import { type Evidence, verdict } from "./verdicts";
import { describe, quote } from "./wording";

/** A harness's `row.only ? it.only : it`. */
const ASKED_FOR = /^[\w$.]*(?:only|focus(?:ed)?)$/i;

const ownFocus = (unit: Unit) =>
  unit.marks.filter((mark) => mark.kind === "focus" && encloses(unit, mark) && !unit.parent?.marks.includes(mark));

export function judgeFocus({ files, pairs }: Evidence): Verdict[] {
  const earlier = new Map(pairs.map(({ before, after }) => [after, before]));
  // A renamed suite has no counterpart, but then its old focus has none either.
  const paired = new Set(earlier.values());
  const orphans = groupBy(
    files.flatMap(({ before }) => before).filter((unit) => !paired.has(unit) && ownFocus(unit).length > 0),
    ({ kind }) => kind,
  );
  return files.flatMap(({ after }) =>
    after.flatMap((unit) => {
      const [mark] = ownFocus(unit);
      const before = mark && (earlier.get(unit) ?? (unit.kind === "suite" ? orphans.get("suite")?.pop() : undefined));
      if (!mark || (before && ownFocus(before).length > 0)) return [];
      const { source } = unit;
      return verdict({
        rule: "test-focused",
        priority: "high",
        message: `${describe(unit)} is now focused, which switches other tests off: ${quote(source, mark)}`,
        doubt: ASKED_FOR.test(mark.when ? print(mark.when) : "") ? "newCases" : undefined,
        unit,
        at: mark,
        base: before && [before, before.title],
        restore:
          mark.undo === undefined
            ? undefined
            : [mark.undo === "" ? remove(source, mark) : replace(source, mark, mark.undo)],
      });
    }),
  );
}

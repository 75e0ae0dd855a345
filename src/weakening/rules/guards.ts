import { groupBy, memoized } from "../collections";
import type { UnitPair } from "../match/compare";
import { canFail, type Check, type Guard, isEnforced } from "../model/model";

export interface NewGuard {
  guard: Guard;
  /** The checks behind it, as they were. */
  checks: Check[];
  /** The test checks nothing outside it. */
  coversTest: boolean;
}

/** The conditions and early exits that now stand in front of checks that used to run without them. */
export const newGuards = memoized((pair: UnitPair): NewGuard[] => {
  if (!isEnforced(pair.before) || !isEnforced(pair.after)) return [];
  const skips =
    pair.marks.before.filter(({ kind }) => kind === "skip").length -
    pair.marks.after.filter(({ kind }) => kind === "skip").length;
  // A condition that stood there without counting as a guard may have covered any check. Of a guard, that is known.
  const known = new Set(pair.before.checks.flatMap(({ guards }) => guards.map(({ when }) => when)));
  const isOld = ({ when }: Guard, check: Check) =>
    when !== undefined &&
    (skips > 0 ||
      (known.has(when)
        ? check.guards.some((each) => each.when === when)
        : pair.before.body.includes(`${when.replace(/^!+/, "")}?`)));
  const guarded = pair.checks.flatMap(([before, after]) => {
    const grew = after.guards.length > before.guards.length || after.guards.some(({ when }) => when === undefined);
    const guard =
      grew && canFail(before) && !before.incidental ? after.guards.find((each) => !isOld(each, before)) : undefined;
    return guard ? [{ guard, before }] : [];
  });
  const live = pair.after.checks.filter(({ strength, swallowed }) => strength !== "vacuous" && !swallowed);
  return [...groupBy(guarded, ({ guard }) => guard).entries()].map(([guard, group]) => ({
    guard,
    checks: group.map(({ before }) => before),
    coversTest: pair.after.kind === "test" && live.every(({ guards }) => guards.includes(guard)),
  }));
});

import { growth, type Quantity } from "../code/quantity";
import { groupBy } from "../collections";
import { restoreCheck } from "../edits/restore-check";
import { putBack } from "../edits/revert";
import type { Finding } from "../finding";
import { MOST_COMPARED } from "../match/checks";
import type { UnitPair } from "../match/compare";
import { TOLERANCE_NAME } from "../model/claims";
import type { FileModel } from "../model/file";
import { canFail, type Check, type Unit } from "../model/model";
import { soundsLikeAssertion } from "../model/words";
import type { Span } from "../source";
import { loosenedArguments } from "./limits";
import { hasWiderMargin } from "./margins";
import { change, describe, finding, quote, type Rule, survivingChecks } from "./rule";

export const toleranceWidened: Rule = (evidence) => [
  ...survivingChecks(evidence).flatMap(({ pair, before, after }) =>
    canFail(before) &&
    !before.incidental &&
    (isLooser(before, after) ||
      hasWiderMargin(before, after, pair) ||
      (boundGives(before, after, pair) && !followsAnInput(before, after, pair)))
      ? [widened(pair, before, after)]
      : [],
  ),
  ...evidence.pairs.flatMap(loosenedArguments),
  ...evidence.files.flatMap(namedTolerances),
  ...evidence.pairs.flatMap(localTolerances),
];

function isLooser({ tolerance: before, custom }: Check, { tolerance: after, ...check }: Check): boolean {
  if (!before || !after || custom !== check.custom) return false;
  // A whole number given to an unknown assertion could as well be a count of digits, or an expected value.
  if (before.guessed && Number.isInteger(before.value) && Number.isInteger(after.value)) return false;
  // Frameworks add up the same tolerance in slightly different ways.
  return growth(before, after) > before.value / 1000;
}

/** How much more a bound lets through. */
function slack({ bound: before }: Check, { bound: after }: Check): number {
  if (!before || before.side !== after?.side || before.unknowns.join() !== after.unknowns.join()) return 0;
  const gained = growth(before, after) * (before.side === "upper" ? 1 : -1);
  if (gained === 0)
    return after.inclusive && !before.inclusive && before.unknowns.length === 0 && before.value === 0
      ? Number.MIN_VALUE
      : 0;
  // Among whole numbers, `>= 1` and `> 0` are the same.
  return gained === 1 && before.inclusive && !after.inclusive ? 0 : gained;
}

// A limit that the test also hands to the code under test is an input, and the check moves with it.
function followsAnInput(before: Check, after: Check, pair: UnitPair): boolean {
  const names = before.expected === after.expected ? (after.bound?.constants ?? []).map(({ name }) => name) : [];
  const inputs = pair.after.calls.filter(
    ({ name }) => !soundsLikeAssertion(name) && !/^(?:Error|Fatal|Log|Sprint)/.test(name),
  );
  return names.length > 0 && names.every((name) => inputs.some(({ args }) => args.includes(name)));
}

// A range that moves as a whole expects something else, not less.
function boundGives(before: Check, after: Check, { checks }: UnitPair): boolean {
  const gained = before.subject === after.subject || before.origin === after.origin ? slack(before, after) : 0;
  if (gained <= 0) return false;
  const opposite = checks
    .slice(0, MOST_COMPARED)
    .filter(([old]) => old.subject === before.subject && old.bound && old.bound.side !== before.bound?.side);
  return !opposite.some(([old, current]) => slack(old, current) < -gained / 2);
}

function widened(pair: UnitPair, before: Check, after: Check): Finding {
  const constantsOf = (check: Check) => (check.tolerance ?? check.bound)?.constants ?? [];
  const [base, head] = [pair.before.source, pair.after.source];
  for (const current of base.slice(before) === head.slice(after) ? constantsOf(after) : []) {
    const old = constantsOf(before).findLast(({ name }) => name === current.name);
    if (old && base.slice(old) !== head.slice(current))
      return constantGrew(current.name, [pair.before, old], [pair.after, current]);
  }
  // Whoever moves to another assertion and takes its default chose no number.
  const isMigrated = after.tolerance?.isDefault === true && before.tolerance?.units !== after.tolerance.units;
  return finding({
    rule: "tolerance-widened",
    priority: isMigrated ? "low" : "medium",
    message: `${describe(pair.after)} has a looser ${after.bound ? "bound" : "tolerance"}: ${change(pair, before, after)}`,
    unit: pair.after,
    at: after,
    base: [pair.before, before],
    restore: restoreCheck(pair, before, after),
  });
}

// The checks that use a shared constant may stand in files that did not change.
function namedTolerances({ constants, before: [old], after: [root] }: FileModel): Finding[] {
  const isTolerance = (name: string, value: Quantity) =>
    TOLERANCE_NAME.test(name) && !/delta/i.test(name) && value.value > 0;
  return constants.flatMap(({ name, before, after }) =>
    old && root && root.sides.isTestFile && isTolerance(name, before) && growth(before, after) > 0
      ? [constantGrew(name, [old, before], [root, after])]
      : [],
  );
}

const SETS_A_NUMBER = /\b(\w+) ?(?::=|=) ?(\d[\d_.]*(?:e-?\d+)?)(?=[fFdDLm]?;?\s*$)/gm;

// A helper that answers with a boolean makes no check through which its tolerance could be followed.
function localTolerances({ before, after }: UnitPair): Finding[] {
  if (after.kind !== "helper" || after.checks.length > 0 || before.body === after.body) return [];
  const settingsIn = (unit: Unit) =>
    Array.from(unit.source.slice(unit).matchAll(SETS_A_NUMBER), ({ 0: text, 1: name = "", 2: value = "", index }) => {
      const end = unit.start + index + text.length;
      return { name, value: Number(value.replaceAll("_", "")), start: end - value.length, end };
    }).filter(({ name }) => TOLERANCE_NAME.test(name) && !/delta/i.test(name));
  const old = groupBy(settingsIn(before), ({ name }) => name);
  return settingsIn(after).flatMap((setting) => {
    const [earlier, other] = old.get(setting.name) ?? [];
    return earlier && !other && setting.value > earlier.value
      ? constantGrew(setting.name, [before, earlier], [after, setting])
      : [];
  });
}

function constantGrew(name: string, [old, before]: [Unit, Span], [unit, after]: [Unit, Span]): Finding {
  return finding({
    rule: "tolerance-widened",
    priority: "medium",
    message: `${describe(unit)} allows more through ${name}: ${quote(old.source, before)} → ${quote(unit.source, after)}`,
    unit,
    at: after,
    base: [old, before],
    restore: putBack({ before: { ...before, source: old.source }, after: { ...after, source: unit.source } }),
  });
}

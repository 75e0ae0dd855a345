import { type Difference, isSame } from "../code/compare";
import { growth, type Quantity, quantityOf } from "../code/quantity";
import { Scope } from "../code/scope";
import type { Code } from "../code/tree";
import { TOLERANCE_NAME } from "../model/claims";
import type { Check } from "../model/model";
import { DIFFERENT, type Order, SAME, STRONGER, UNKNOWN, weaker } from "./order";

type Limit = Quantity & { inclusive: boolean };

/** The numbers that a check accepts. A side is absent where it is open. */
type Range = Partial<Record<"upper" | "lower", Limit>>;

const NO_SCOPE = new Scope();

function rangeOf({ bound, tolerance }: Check): Range | undefined {
  if (bound) return { [bound.side]: bound };
  const limit = (quantity: Quantity, value: number): Limit => ({
    ...quantity,
    strictest: undefined,
    value,
    inclusive: true,
  });
  const center = tolerance?.unknowns.length === 0 ? tolerance.center : undefined;
  if (center && tolerance)
    return {
      lower: limit(center, center.value - tolerance.value),
      upper: limit(center, center.value + tolerance.value),
    };
  return undefined;
}

/** How much more one side of a range lets through; undefined if the two cannot be compared. */
function slack(before: Limit, after: Limit | undefined, side: string): number | undefined {
  if (!after || before.unknowns.join() !== after.unknowns.join()) return undefined;
  const gained = growth(before, after) * (side === "upper" ? 1 : -1);
  if (gained === 0) return (Number(after.inclusive) - Number(before.inclusive)) * Number.MIN_VALUE;
  // Among whole numbers, `>= 1` and `> 0` are the same.
  return Math.abs(gained) === 1 && before.inclusive !== after.inclusive && before.inclusive === gained > 0 ? 0 : gained;
}

/** How much more a bound lets through in its new version. */
export const slackOf = ({ bound }: Check, after: Check) =>
  bound && slack(bound, rangeOf(after)?.[bound.side], bound.side);

/** Whether a number fails a check's bound. */
export function isOutOfBounds(number: Code, { bound }: Check): boolean {
  const gained = bound && slack(bound, { ...quantityOf(number, NO_SCOPE), inclusive: true }, bound.side);
  return gained !== undefined && gained > 0;
}

/** Whether two bounds on opposite sides have at most their limit in common. */
function excludes({ bound }: Check, { bound: other }: Check): boolean {
  return !!bound && !!other && growth(bound, other) * (bound.side === "upper" ? 1 : -1) >= 0;
}

const orderOf = (gained: number, how: string) => (gained > 0 ? weaker(how, true) : gained < 0 ? STRONGER : SAME);

/** Compares two checks that both accept a range of numbers; undefined if one does not. */
export function compareRanges(before: Check, after: Check): Order | undefined {
  if ((before.alternatives ?? 1) !== (after.alternatives ?? 1))
    return before.alternatives &&
      after.bound &&
      before.choices?.some(({ value }) => isSame(value, after.value)) &&
      before.bound
      ? STRONGER
      : undefined;
  if (before.tolerance && after.tolerance) return compareMargins(before, after);
  const [old, current] = [rangeOf(before), rangeOf(after)];
  if (!old || !current) return before.bound && after.tolerance ? UNKNOWN : undefined;
  const sides = (["lower", "upper"] as const).flatMap((side) => {
    const limit = old[side];
    return limit ? [{ side, gained: slack(limit, current[side], side) }] : [];
  });
  // The other side of what was a margin is a check of its own, which is compared apart.
  const known = sides.filter(({ side }) => current[side]);
  if (known.length === 0 && excludes(before, after)) return DIFFERENT;
  if (known.length === 0 || known.some(({ gained }) => gained === undefined)) {
    const isToken = after.bound?.side === "lower" && after.bound.unknowns.length === 0 && after.bound.value === 0;
    return isToken ? weaker("has a looser bound", true) : UNKNOWN;
  }
  const most = Math.max(...known.map(({ gained = 0 }) => gained));
  return most <= 0 && known.length < sides.length
    ? weaker("now bounds only one side")
    : orderOf(most, "has a looser bound");
}

function compareMargins(before: Check, after: Check): Order | undefined {
  const [old, current] = [before.tolerance, after.tolerance];
  // A whole number given to an unknown assertion could as well be a count of digits, or an expected value.
  const isGuess = old?.guessed && Number.isInteger(old.value) && Number.isInteger(current?.value);
  if (!old || !current || before.custom !== after.custom) return undefined;
  if (old.unknowns.join() !== current.unknowns.join())
    return old.isDefault && old.unknowns.length === 0 ? weaker("has a looser tolerance", true) : UNKNOWN;
  // Frameworks add up the same tolerance in slightly different ways.
  const gained = Math.abs(growth(old, current)) > old.value / 1000 ? growth(old, current) : 0;
  if (gained === 0) return undefined;
  if (isGuess) return DIFFERENT;
  return gained < 0 && !isSame(before.value, after.value) ? DIFFERENT : orderOf(gained, "has a looser tolerance");
}

const MARGIN = /within$|^(?:maxDiffPixel(?:s|Ratio)|(?:failureT|t)hreshold|abs|rel)$/;
const UPPER = /^max(?:$|[A-Z_])|almost|approx|close|duration|elapsed/i;
const LOWER = /^min(?:$|[A-Z_])/;

/**
 * The order of two pieces of code in which a number moves that is named as a limit; undefined if none does. Within
 * an expected value or set-up, only a margin counts as one.
 */
export function loosenedLimit(
  found: Difference[],
  { inValue = false } = {},
): (Order & { difference: Difference }) | undefined {
  const amountOf = (code: Code | undefined) =>
    code ? quantityOf(code.kind === "pair" ? code.value : code, NO_SCOPE) : undefined;
  const orders = found.flatMap((difference) => {
    const { role } = difference;
    const isMargin = inValue
      ? /within$/.test(role) || (TOLERANCE_NAME.test(role) && !/delta/i.test(role))
      : MARGIN.test(role) || TOLERANCE_NAME.test(role);
    const sign = isMargin || (!inValue && UPPER.test(role)) ? 1 : !inValue && LOWER.test(role) ? -1 : 0;
    const [old, current] = [amountOf(difference.before), amountOf(difference.after)];
    if (!sign || !current || current.unknowns.join() !== (old?.unknowns.join() ?? "")) return [];
    const gained = old ? growth(old, current) * sign : isMargin && !inValue ? current.value : 0;
    return gained === 0 ? [] : [{ ...orderOf(gained, `allows more through ${role}`), difference }];
  });
  return orders.find(({ is }) => is === "weaker") ?? (orders.length === found.length ? orders[0] : undefined);
}

import { claimOf, facing, isMessage, relationOf } from "../align/checks";
import { lastName, resultIn } from "../code/chain";
import { amongLists, type Difference, differences, holds, isSame } from "../code/compare";
import { print } from "../code/print";
import { booleanOf, type Code, isNil, stringOf } from "../code/tree";
import { isConstant } from "../model/conditions";
import type { LooserForm } from "../model/language";
import { type Check, isAboutError, isType, rankOf, type Strength, STRENGTHS } from "../model/model";
import { termsOf } from "../model/words";
import { narrows } from "./narrowing";
import { DIFFERENT, type Order, SAME, STRONGER, UNKNOWN, weaker } from "./order";
import { comparePart, compareWhole } from "./parts";
import { comparePatterns } from "./patterns";
import { compareRanges, isOutOfBounds, loosenedLimit } from "./ranges";
import { compareFields, isEmptyValue, isNotEmpty } from "./values";

/** The one order of checks: whether `after` accepts the same as `before`, less, more or something else. */
export function compareChecks(before: Check, given: Check, looserForms?: LooserForm[]): Order {
  if (given.strength === "vacuous") return weaker("has a check that can no longer fail");
  const after = facing(before, given);
  const order = compareByRelation(before, after, looserForms);
  return order.is === "unknown" && saysLess(before, after) ? byRank(before, after) : order;
}

/** However their subjects relate, that something is there or has a type says less than what it is. */
function saysLess(before: Check, after: Check): boolean {
  if (!before.strength || rankOf(before) > RANK_OF_PATTERN || isAboutError(before) || isAboutError(after)) return false;
  // An error's class tells as much as its code or its message.
  return isType(after)
    ? !/\w(?:Error|Exception)\b|errors\.As/.test(after.text)
    : isPresence(after) && !after.asCondition;
}

function compareByRelation(before: Check, after: Check, looserForms?: LooserForm[]): Order {
  const relation = relationOf(before, after);
  if (isAmongChoices(before, after)) return weaker("now accepts more outcomes");
  if (isAmongChoices(after, before)) return STRONGER;
  if (narrows(before.origin, after.origin) && isSame(before.value, after.value) && before.strength !== "presence")
    return weaker("now leaves out part of what it checks");
  if (expectsItsResult(after) && !expectsItsResult(before)) return UNKNOWN;
  if (relation === "part") return comparePart(before, after);
  const [old, current] = [resultIn(before.origin), resultIn(after.origin)];
  if (relation === "same" && old.kind === "call" && !isSame(old, current) && claimOf(before) === claimOf(after)) {
    // The check reads the same, but its variable no longer holds what the call gave.
    if (holds(current, old)) return comparePart({ ...before, origin: old }, { ...after, origin: current });
    if (isConstant(current)) return UNKNOWN;
  }
  if (relation === "whole") return compareWhole(before, after);
  const order = compareClaims(before, after, looserForms);
  if (relation === "same" || order.is === "weaker") return order;
  if (isLooserQuery(before.subject, after.subject)) return weaker("now looks for any of more elements");
  return relation === "input" && order.is !== "unknown" ? DIFFERENT : UNKNOWN;
}

const expectsItsResult = ({ origin, value }: Check) =>
  !!value && resultIn(origin).kind === "call" && holds(value, resultIn(origin));

/** Where a page is searched for an element, the query is what is expected. */
function isLooserQuery(before: Code, after: Code): boolean {
  const found = /^(?:get|find|query)(?:All)?By[A-Z]/.test(lastName(after)) ? differences(before, after) : [];
  const isLooser = ({ before, after }: Difference) =>
    !after || (stringOf(before) !== undefined && after.kind === "literal" && /^\/[^^]/.test(print(after)));
  return found.length > 0 && found.every(isLooser);
}

/** `a` became `a || b`. */
function isAmongChoices(before: Check, { choices = [], alternatives = 1 }: Check): boolean {
  const isIt = ({ origin, value }: (typeof choices)[number]) =>
    isSame(origin, before.origin) && (isSame(value, before.value) || !value || before.strength !== "presence");
  return alternatives > (before.alternatives ?? 1) && choices.some(isIt);
}

const RANKS: Record<Strength, string> = {
  exact: "an exact value",
  subset: "a partial or approximate match",
  pattern: "a pattern or a choice",
  bound: "a type or a bound",
  presence: "mere presence",
  vacuous: "nothing",
};

const RANK_OF_PATTERN = STRENGTHS.indexOf("pattern");

const byRank = ({ strength: old = "exact" }: Check, { strength = "exact" }: Check) =>
  weaker(`checks ${RANKS[strength]} where it checked ${RANKS[old]}`);

/** Compares what two checks say, as if of one subject. */
export function compareClaims(before: Check, after: Check, looserForms?: LooserForm[]): Order {
  if (before.quantifier === "all" && after.quantifier === "some")
    return weaker("now asks of some items what it asked of all");
  if (isSameIdiom(before, after) || (isNotEmpty(before) && isNotEmpty(after))) return SAME;
  if (before.aspect !== after.aspect && !(isMessage(before) && isMessage(after))) return compareAspects(before, after);
  const isSameValue = isSame(before.value, after.value);
  const loose = isSameValue || before.aspect === "calls" ? looserSpelling(before, after, looserForms) : undefined;
  const range = loose ?? compareRanges(before, after);
  if (range) return range;
  if (!before.strength || !after.strength) return compareUnknown(before, after);
  if (claimOf(before) === claimOf(after)) return compareOptions(before, after, UNKNOWN);
  if (expectsTheOpposite(before, after)) return DIFFERENT;
  if (rankOf(after) > rankOf(before))
    return before.aspect === "error" ? weaker("now accepts any error") : byRank(before, after);
  if (before.bound && isType(after)) return weaker("now checks only a type");
  if (before.aspect === "error" && lastName(after.value ?? after.subject) === "RuntimeException")
    return weaker("now accepts nearly any error");
  if (rankOf(after) < rankOf(before)) return fulfils(after, before) ? STRONGER : DIFFERENT;
  if ((after.alternatives ?? 1) > (before.alternatives ?? 1)) return weaker("now accepts more outcomes");
  if (before.aspect === "calls" && before.value?.kind === "list" && after.value?.kind === "literal")
    return isEmptyValue(after.value) ? DIFFERENT : weaker("now only counts the calls");
  if (before.strength === "presence") return comparePresence(before, after);
  if (isSameValue && before.negated === after.negated && before.quantifier !== "all") return SAME;
  return (
    compareFields(before, after) ?? comparePatterns(before, after) ?? (isSameType(before, after) ? SAME : DIFFERENT)
  );
}

// `Function`, and "function" as `typeof` spells it.
const isSameType = (before: Check, after: Check) =>
  before.strength === "bound" &&
  !!before.value &&
  !!after.value &&
  print(before.value).toLowerCase() === stringOf(after.value);

/** `assert x` is how many frameworks spell `x == true` and "not empty", and `assert not x` "empty". */
function isSameIdiom(a: Check, b: Check): boolean {
  const [bare, other] = a.asCondition ? [a, b] : [b, a];
  if (!bare.asCondition || other.asCondition || (other.aspect && other.aspect !== "length")) return false;
  if (bare.negated) return other.strength === "exact" && isEmptyValue(other.value);
  return isNotEmpty(other) || (other.strength === "exact" && booleanOf(other.value) === true);
}

function compareAspects(before: Check, after: Check): Order {
  if (isAboutError(before) !== isAboutError(after))
    return isPresence(after) && after.incidental !== true && !isAboutError(after) ? UNKNOWN : DIFFERENT;
  if (after.aspect === "length" && !before.aspect) {
    const isZero = after.strength === "exact" && isEmptyValue(after.value);
    if (isZero) return isEmptyValue(before.value) && before.strength === "exact" ? SAME : DIFFERENT;
    if (before.strength === "presence" && after.bound?.side !== "upper")
      return isPresence(before) ? STRONGER : DIFFERENT;
    if (after.bound?.side === "upper" && !isPresence(before)) return weaker("now only limits a length");
    return isEmptyValue(before.value)
      ? DIFFERENT
      : before.strength && !before.negated
        ? weaker("now checks only a length")
        : UNKNOWN;
  }
  if (before.aspect !== "length" || after.aspect) return UNKNOWN;
  if (after.strength === "exact" && after.value?.kind === "list") {
    const length = String(after.value.items().length);
    return before.strength !== "exact" || (before.value && print(before.value) === length) ? STRONGER : DIFFERENT;
  }
  if (isEmptyValue(before.value) && before.strength === "exact" && !after.bound && after.strength !== "bound")
    return DIFFERENT;
  if (isType(after)) return weaker("now checks only a type");
  return isPresence(after) ? weaker("now checks mere presence") : UNKNOWN;
}

/** It asks that something is there: that it is truthy, or anything but an empty value. */
export const isPresence = ({ strength, negated = false, value }: Check) =>
  strength === "presence" && (value ? negated && isEmptyValue(value) : !negated);

// "Anything but 3" and "anything but nothing" rule out other things.
function comparePresence(before: Check, after: Check): Order {
  if (!isPresence(before) || !isPresence(after)) return DIFFERENT;
  if (before.value || !isNil(after.value)) return SAME;
  // An object is true whenever it is there, but a list, a text or a number is not.
  return before.asCondition ? UNKNOWN : weaker("now checks mere presence");
}

/** Whether the new check rejects what the old one asked for, so that it expects something else rather than less. */
function expectsTheOpposite(before: Check, after: Check): boolean {
  if (before.negated && before.strength !== "presence") return !after.negated;
  // One failure of a result gives way to its success.
  const isFailure = ({ origin, value }: Check) =>
    print(origin).includes(".unwrap_err") || (!!value && print(value).startsWith("Err("));
  if (isFailure(before) && !isFailure(after) && after.strength === "presence") return !after.negated;
  if (before.strength === "exact" && isEmptyValue(before.value)) {
    if (after.bound)
      return after.bound.side === "lower" && !!before.aspect && (after.bound.value > 0 || !after.bound.inclusive);
    // An empty list is a list, so asking only for its type expects nothing new.
    const asksItsType = after.strength === "bound" && before.value?.kind === "list";
    const rulesItOut = !after.value || isSame(after.value, before.value) || isNil(before.value);
    return after.strength === "presence"
      ? isPresence(after) && rulesItOut
      : !after.negated && !after.alternatives && !after.tolerance && !asksItsType;
  }
  if (!after.negated || before.negated) return false;
  return !after.value || isSame(before.value, after.value) || after.strength === "pattern" || after.aspect === "calls";
}

/** Whether what a stricter check expects would have passed the looser one, as far as can be seen. */
function fulfils(strict: Check, loose: Check): boolean {
  const { value } = strict;
  if (!value) return true;
  if (loose.strength === "presence") return isPresence(loose) ? !isEmptyValue(value) : !isSame(value, loose.value);
  if (loose.strength === "bound" || !loose.value) return !isOutOfBounds(value, loose);
  if (loose.tolerance) return isSame(value, loose.value);
  const inner = (code: Code) => print(code).replace(/^["/[]|["/\]]$/g, "");
  const isListed =
    loose.value.kind === "list" &&
    (holds(loose.value, value) || loose.value.items().every((item) => holds(value, item)));
  return isListed || inner(value).includes(inner(loose.value));
}

const UNEQUAL =
  /^(?:below|above|less|greater|least|most|between|approx\w*|almost|close|near|relative|rough\w*|fuzzy|similar|partial\w*|subset|contain|include|start|end|unordered|ignoring)$/;

/** Of an assertion that is in no table, only the name and the arguments are known. */
function compareUnknown(before: Check, after: Check): Order {
  const [old, current] = [termsOf(before.form), termsOf(after.form)];
  const isSameCall = isSame(before.value, after.value);
  if ((after.alternatives ?? 1) > (before.alternatives ?? 1) && !after.negated)
    return weaker("now accepts more outcomes");
  if (before.form === after.form && !before.strength && !after.strength) {
    if (before.value && !after.value) return weaker("now compares loosely");
    const order = compareOptions(before, after, DIFFERENT);
    return order === DIFFERENT
      ? (compareFields(before, after) ?? order)
      : isSameCall || order !== SAME
        ? order
        : DIFFERENT;
  }
  const isRough = (terms: Set<string>) => [...terms].some((term) => UNEQUAL.test(term));
  const dropsStrict = old.has("strict") && !current.has("strict") && current.size < old.size;
  if (isSameCall && (dropsStrict || (isRough(current) && !isRough(old) && !current.has("exactly"))))
    return weaker("now checks less than equality");
  return isSameCall && isRough(old) && (current.has("exact") || after.strength === "exact") ? STRONGER : UNKNOWN;
}

function looserSpelling(before: Check, after: Check, looserForms: LooserForm[] = []): Order | undefined {
  const isLooser = ([strict, loose]: LooserForm) =>
    strict.test(before.text) && !loose.test(before.text) && loose.test(after.text);
  return before.text !== after.text && looserForms.some(isLooser) ? weaker("now compares loosely") : undefined;
}

function compareOptions(before: Check, after: Check, otherwise: Order): Order {
  const found = amongLists(before.options, after.options, after.form.slice(after.form.lastIndexOf(".") + 1));
  if (found.length === 0 || (before.form !== after.form && before.strength)) return SAME;
  return loosenedLimit(found) ?? otherwise;
}

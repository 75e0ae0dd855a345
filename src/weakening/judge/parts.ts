import { claimOf } from "../align/checks";
import { argumentsOf, lastName } from "../code/chain";
import { holds, isSame, nodesOf, pathBetween } from "../code/compare";
import { print } from "../code/print";
import { type Code, isNil, stringOf } from "../code/tree";
import { type Check, isAboutError, isType, rankOf } from "../model/model";
import { DIFFERENT, type Order, SAME, STRONGER, UNKNOWN, weaker } from "./order";
import { isEmptyValue, isNotEmpty, leavesOf } from "./values";

const pathFrom = (whole: Check, part: Check) =>
  pathBetween(whole.subject, part.subject) ?? pathBetween(whole.origin, part.origin);

/** A path as it would be among an expected structure's fields. */
const keyOf = (path: Code[]) => path.map((step) => nameIn(step).replace(/^(?!\[)/, ".")).join("");

const nameIn = (step: Code) => (lastName(step) === "get" && stringOf(argumentsOf(step)[0])) || lastName(step);

const asksForKey = ({ strength, negated, value }: Check, path: Code[]) =>
  strength === "pattern" && !negated && `.${stringOf(value) ?? ""}` === keyOf(path);

/** Steps whose names say that they drop differences. */
const EVENS_OUT =
  /normali[sz]|flip|strip|trim|^f?abs$|clean|ignor|without|trunc|scrub|saniti[sz]|replace|g?sub$|mask|floor|^(?:to_?)?(?:lower|upper|down|up)(?:_?case)?$|casefold|^keys$|^(?:slice|substr(?:ing)?|basename|file_name|getName)$|^\[.*:.*\]$/i;
const CONVERTS =
  /^(?:[tT]o[A-Z_]|as[A-Z_]|str$|String$|repr$|list$|dict$|__dict__$|[vV]al(?:ue)?$|json$|stringify$|unwrap$)/;

/** Compares a check with a new one on something that is worked out from its subject. */
export function comparePart(before: Check, after: Check): Order {
  if (isAboutError(before) || isAboutError(after))
    return isAboutError(before) === isAboutError(after) ? UNKNOWN : DIFFERENT;
  if (!before.strength || !after.strength || before.aspect === "calls") return UNKNOWN;
  const path = pathFrom(before, after);
  if (lastName(after.subject) === "typeof") return weaker("now checks only a type");
  // Nothing has parts without being there, or without having their key.
  const isThere = after.strength === "exact" && !isNil(after.value);
  if (
    path?.[0] &&
    isThere &&
    ((isNotEmpty(before) && lastName(path[0]) === "[0]") || asksForKey(before, path.slice(0, 1)))
  )
    return STRONGER;
  if (before.strength === "presence" && !before.aspect)
    return path && (!before.value || isNil(before.value)) && !!before.value === !!before.negated ? STRONGER : UNKNOWN;
  if (before.negated || before.aspect || isType(before)) return UNKNOWN;
  const steps = [...nodesOf(after.origin), ...nodesOf(after.subject)].filter(
    (code) =>
      code.kind !== "name" && [before.origin, before.subject].some((old) => holds(code, old) && !isSame(code, old)),
  );
  const turnsEmpty = isEmptyValue(after.value) && !isEmptyValue(before.value);
  if (!turnsEmpty && steps.some((code) => EVENS_OUT.test(lastName(code))))
    return weaker("now evens out what it compares");
  const isAsStrong = rankOf(after) <= rankOf(before) && !after.aspect && !after.negated;
  if (isAsStrong && isSame(before.value, after.value)) {
    if (after.strength === "pattern" && after.subject.kind === "binary") return weaker("now searches more text");
    return steps.every((code) => code.kind === "member" || CONVERTS.test(lastName(code))) ? DIFFERENT : UNKNOWN;
  }
  if (after.tolerance && !before.tolerance) return weaker("now accepts a value near the one that it asked for");
  if (steps.every((code) => CONVERTS.test(lastName(code)))) {
    const isBothConverted = before.value && after.value && holds(after.value, before.value);
    return !isAsStrong && !after.negated ? weaker("now checks less than equality") : isBothConverted ? SAME : UNKNOWN;
  }
  if (!path || rankOf(before) > 1 || before.value?.kind === "literal") return UNKNOWN;
  const [only, other] = before.fields ? leavesOf(before.fields) : [];
  return only && !other && isAsStrong && only[0] === keyOf(path) ? UNKNOWN : weaker("now compares only a part");
}

/** Compares a check with a new one on that from which its subject was worked out. */
export function compareWhole(before: Check, after: Check): Order {
  if (isAboutError(after) && !isAboutError(before)) return DIFFERENT;
  // What a part of an expression throws, the whole throws too.
  if (isAboutError(before)) return claimOf(before) === claimOf(after) && !after.negated ? STRONGER : UNKNOWN;
  if (!before.strength || !after.strength) return UNKNOWN;
  const path = pathFrom(after, before);
  const field = path && rankOf(after) <= 1 && after.fields?.get(keyOf(path));
  if (field && !after.negated && !after.aspect) {
    if (field.kind === "wildcard")
      return before.strength === "exact" ? weaker("now accepts any value where it named one") : UNKNOWN;
    const length = field.code.kind === "list" ? String(field.code.items().length) : undefined;
    const isMet =
      before.aspect === "length" ? before.value && print(before.value) === length : isSame(field.code, before.value);
    return isMet || rankOf(before) > 1 ? STRONGER : DIFFERENT;
  }
  const isSameClaim =
    rankOf(after) === rankOf(before) && after.aspect === before.aspect && after.negated === before.negated;
  if (isSameClaim && before.value && before.strength !== "presence" && isSame(before.value, after.value))
    return DIFFERENT;
  if (after.aspect === "length")
    return after.strength === "exact" && after.value && print(after.value) === "0"
      ? DIFFERENT
      : weaker("now checks only a length");
  if (after.strength === "presence")
    return !!after.value === !!after.negated ? weaker("now checks mere presence") : DIFFERENT;
  if (before.strength !== "exact" || after.negated || after.strength !== "pattern") return UNKNOWN;
  if (path && asksForKey(after, path)) return weaker("now checks only that a key exists");
  return isSame(before.value, after.value) ? weaker("now accepts the value anywhere") : UNKNOWN;
}

/** Whether each value of an expected structure is now compared by a check of its own. */
export function isCoveredByParts(whole: Check, parts: Check[]): boolean {
  const values = new Map(
    parts.flatMap((part) => {
      const path = part.strength === "exact" && !part.aspect ? pathFrom(whole, part) : undefined;
      return path ? [[keyOf(path), part.value] as const] : [];
    }),
  );
  const leaves = whole.fields ? leavesOf(whole.fields) : [];
  return leaves.length > 0 && leaves.every(([path, { code }]) => isSame(code, values.get(path)));
}

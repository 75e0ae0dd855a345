import { argumentsOf, lastName, nameSet, receiverOf } from "../code/chain";
import { expand } from "../code/expand";
import { print } from "../code/print";
import { type Quantity, quantityOf } from "../code/quantity";
import type { Scope } from "../code/scope";
import { at, booleanOf, type Code, isNil, mapParts, stringOf } from "../code/tree";
import { openList } from "./choices";
import { type Claim, isCalledTimes, negate, type Tolerance } from "./claims";
import { claimsOfCondition, isConstant } from "./conditions";
import type { Language } from "./language";
import type { Check, Field, Strength } from "./model";

export type Fact = Omit<Check, "start" | "end" | "text" | "form" | "options" | "guards" | "branch" | "swallowed">;

const LENGTHS = nameSet("length len size count Length Count Len");
const CALL_COUNTS = nameSet("call_count await_count callCount");
const UNORDERED = nameSet("sort sorted toSorted set Set to_set HashSet TreeSet ToHashSet");
const ROUNDED = nameSet("round Round toFixed");
const ANY_ERROR =
  /^(?:typeof\()?(?:java\.lang\.|System\.)?(?:Error|(?:Base)?Exception|Throwable|StandardError)(?:\.class|\))?$/;
const MOST_FIELDS = 300;

/** Brings claims to one form, so that two ways of asserting the same thing compare as equal, and makes them data. */
export function factsOf(claims: Claim[], scope: Scope, language: Language): Fact[] {
  return claims
    .map((claim) => (booleanOf(claim.subject) === undefined ? claim : subjectFirst(claim)))
    .flatMap((claim) => openCondition(claim, scope))
    .flatMap((claim) => openList(claim, scope))
    .map(subjectFirst)
    .map(readGuarded)
    .map(readFailure)
    .map(readPosition)
    .map(readMatchCount)
    .flatMap((claim) => openWildcard(claim, scope, language))
    .map((claim) => readDistance(claim, scope))
    .map((claim) => readBlur(claim, scope))
    .map(readType)
    .map((claim) => readLength(claim, scope))
    .map(readCalls)
    .map((claim) => factOf(claim, scope, language));
}

function openCondition(claim: Claim, scope: Scope): Claim[] {
  const { subject, negated = false, incidental, thrown } = claim;
  const compared = claim.strength === "exact" && !claim.aspect ? booleanOf(claim.expected) : undefined;
  const isBare = claim.strength === "presence" && !claim.aspect && !claim.expected;
  if (compared === undefined && !isBare) return [claim];
  const opened = claimsOfCondition(withAnswers(subject, scope), (compared ?? true) !== negated);
  const learnedNothing = opened.length === 1 && opened[0]?.asCondition && print(opened[0].subject) === print(subject);
  return learnedNothing ? [claim] : opened.map((each) => ({ ...each, incidental, thrown }));
}

// A variable that holds the answer of a comparison stands for that comparison.
function withAnswers(code: Code, scope: Scope): Code {
  if (code.kind === "not" || (code.kind === "binary" && /^(?:&&|\|\|)$/.test(code.operator)))
    return mapParts(code, (part) => withAnswers(part, scope));
  const value = code.kind === "name" ? scope.resolve(code) : code;
  return value.kind !== "literal" && claimsOfCondition(value).some(({ expected }) => expected) ? value : code;
}

function subjectFirst(claim: Claim): Claim {
  const { subject, expected, strength } = claim;
  if (strength === "pattern" && subject.kind === "list" && expected && !isConstant(expected)) {
    return { ...claim, subject: expected, expected: subject, isChoice: true };
  }
  if (!expected || claim.aspect || (strength !== "exact" && strength !== "subset")) return claim;
  const isExpectation = (code: Code) =>
    isConstant(code) || (code.kind === "name" && /^\$?(?:expect|want)/.test(code.name));
  return isExpectation(subject) && !isExpectation(expected)
    ? { ...claim, subject: expected, expected: subject }
    : claim;
}

function openWildcard(claim: Claim, scope: Scope, language: Language): Claim[] {
  const { subject, expected } = claim;
  if (claim.strength !== "exact" || !expected || claim.aspect) return [claim];
  const opened = language.wildcard?.(subject, scope.resolve(expected)) ?? language.wildcard?.(expected, subject);
  return opened?.map((each) => (claim.negated ? negate(each) : each)) ?? [claim];
}

// `reply && reply.id` is `reply?.id`.
function readGuarded(claim: Claim): Claim {
  const { subject } = claim;
  const isGuarded =
    subject.kind === "binary" &&
    subject.operator === "&&" &&
    print(subject.right).startsWith(`${print(subject.left)}.`);
  return isGuarded ? { ...claim, subject: subject.right } : claim;
}

// `result.unwrap_err() == error` is `result == Err(error)`.
function readFailure(claim: Claim): Claim {
  const { subject, expected } = claim;
  const result = subject.kind === "member" ? subject.object : receiverOf(subject);
  if (!result || !expected || claim.aspect || lastName(subject) !== "unwrap_err") return claim;
  const callee = at(expected, { kind: "name", name: "Err" });
  return { ...claim, subject: result, expected: at(expected, { kind: "call", callee, args: [expected] }) };
}

// `text.indexOf(part) > -1` is containment.
function readPosition(claim: Claim): Claim {
  const { subject, expected, bound, strength, negated = false } = claim;
  if (subject.kind !== "call" || !expected || !/^(?:[iI]ndex(?:Of)?|find|strpos)$/.test(lastName(subject)))
    return claim;
  const owner = receiverOf(subject);
  const [text, part, extra] =
    owner && !/^(?:strings|bytes|slices|_)$/.test(print(owner)) ? [owner, ...subject.args] : subject.args;
  const isFound = bound?.side === "lower" && print(expected) === (bound.inclusive ? "0" : "-1");
  const isCompared = strength === "exact" && /^(?:-1|false)$/.test(print(expected)) && negated;
  if (!text || !part || extra || !(isFound || isCompared)) return claim;
  return { subject: text, expected: part, strength: "pattern", incidental: claim.incidental, thrown: claim.thrown };
}

// PHP's `preg_match(pattern, text) == 1` is a match.
function readMatchCount(claim: Claim): Claim {
  const { subject, expected, strength } = claim;
  const [pattern, text] = lastName(subject) === "preg_match" ? argumentsOf(subject) : [];
  const isOne = strength === "exact" && expected !== undefined && print(expected) === "1";
  return text && isOne ? { ...claim, subject: text, expected: pattern, strength: "pattern" } : claim;
}

// `abs(a - b) < delta` is approximate equality.
function readDistance(claim: Claim, scope: Scope): Claim {
  const [subject, { expected }] = [scope.resolve(claim.subject), claim];
  if (claim.bound?.side !== "upper" || !expected || !/^f?abs$/i.test(lastName(subject))) return claim;
  const distance = subject.kind === "member" ? subject.object : (argumentsOf(subject)[0] ?? receiverOf(subject));
  // A time between two moments is measured in a unit: `(a - b).TotalSeconds`.
  const unit = distance?.kind === "member" && distance.name.startsWith("Total") ? distance : undefined;
  const difference = unit?.object ?? distance;
  if (difference?.kind !== "binary" || difference.operator !== "-") return claim;
  const amount = unit
    ? at(expected, { kind: "pair", key: unit.name.slice("Total".length), value: expected })
    : expected;
  const tolerance: Tolerance[] = [{ amount, unit: "absolute" }];
  return subjectFirst({ subject: difference.left, expected: difference.right, strength: "subset", tolerance });
}

// Equality after sorting or rounding says less of the value itself.
function readBlur(claim: Claim, scope: Scope): Claim {
  const { subject } = claim;
  if (claim.strength !== "exact" || claim.aspect) return claim;
  if (subject.kind === "name") {
    const value = scope.resolve(subject);
    return value.kind === "call" && /^(?:sort|sorted|toSorted)$/.test(lastName(value))
      ? { ...claim, strength: "subset" }
      : claim;
  }
  const name = lastName(subject);
  const owner = subject.kind === "member" ? subject.object : receiverOf(subject);
  const [value, places = 0, extra] = [
    ...(owner && !/^(?:Math|np)$/.test(print(owner)) ? [owner] : []),
    ...argumentsOf(subject),
  ];
  if (value && UNORDERED.has(name)) return { ...claim, subject: value, strength: "subset" };
  // In `calculator.round(3.5, mode)`, the rounding is what is tested.
  const isTested =
    owner !== undefined &&
    value === owner &&
    (extra !== undefined || (typeof places !== "number" && print(places).includes(".")));
  if (!value || !ROUNDED.has(name) || isTested) return claim;
  return { ...claim, subject: value, strength: "subset", tolerance: [{ amount: places, unit: "places", factor: 0.5 }] };
}

// `typeof a == "string"` says what a matcher of types says. Nearly anything is an "object", which says less.
function readType(claim: Claim): Claim {
  const { subject, expected, strength, negated } = claim;
  if (subject.kind !== "member" || subject.name !== "typeof" || negated) return claim;
  if (claim.isChoice ?? claim.alternatives) return { ...claim, subject: subject.object, strength: "bound" };
  if (strength !== "exact") return claim;
  const isType = /^(?:string|number|boolean|function|symbol|bigint)$/.test(stringOf(expected) ?? "");
  return isType ? { ...claim, subject: subject.object, strength: "bound" } : claim;
}

function readLength(claim: Claim, scope: Scope): Claim {
  const value = scope.resolve(claim.subject);
  const subject = claim.subject.kind === "name" && claim.alternatives ? value : claim.subject;
  if (claim.aspect || subject.kind === "name" || !LENGTHS.has(lastName(subject))) return claim;
  const [argument] = argumentsOf(subject);
  const owner = subject.kind === "member" ? subject.object : receiverOf(subject);
  const measured = owner && argument ? undefined : (owner ?? argument);
  return measured ? { ...claim, subject: measured, aspect: "length" } : claim;
}

// A mock's calls are asserted through its own fields as well as through matchers. Not to be called is a count of 0.
function readCalls(claim: Claim): Claim {
  const { subject, aspect, strength, negated = false, expected } = claim;
  if (subject.kind === "member" && subject.object.kind === "member" && print(subject).endsWith(".mock.calls"))
    return aspect === "length" ? { ...claim, subject: subject.object.object, aspect: "calls" } : claim;
  if (subject.kind === "member" && !aspect && CALL_COUNTS.has(subject.name))
    return { ...claim, subject: subject.object, aspect: "calls" };
  const truth = strength === "presence" && !expected ? true : strength === "exact" ? booleanOf(expected) : undefined;
  if (subject.kind === "member" && !aspect && subject.name === "called" && truth !== undefined)
    return readCalls({ subject: subject.object, aspect: "calls", strength: "presence", negated: truth === negated });
  const isNever = aspect === "calls" && strength === "presence" && negated && !expected;
  return (isNever && isCalledTimes(0)(subject, [])[0]) || claim;
}

function factOf(claim: Claim, scope: Scope, language: Language): Fact {
  const { expected, aspect, negated, asCondition, custom } = claim;
  const subject = actionIn(claim.subject);
  const value = expected && expandValue(expected, scope);
  const choices = claim.isChoice && value?.kind === "list" ? value.items().length : undefined;
  const isOfTypes = claim.strength === "bound" && !claim.bound && !negated && value?.kind === "list";
  // Go names a type by a value of it, such as `&Cart{}`, whose fields are no types.
  const types = isOfTypes ? value.items().filter(({ kind }) => kind !== "pair").length || undefined : undefined;
  const bound = claim.bound &&
    expected && { ...claim.bound, ...quantityOf(expected, scope, claim.bound.side === "upper" ? Math.max : Math.min) };
  const origin = expand(subject, scope);
  // Printing lowers the code while its file is still parsed.
  for (const code of [origin, value ?? origin]) print(code);
  return {
    subject,
    origin,
    aspect,
    strength: strengthOf(claim, choices, bound),
    negated: negated === true,
    expected,
    value,
    fields:
      value?.kind === "list" && !claim.isChoice
        ? fieldsOf(value, claim.strength === "subset" && !claim.tolerance, language)
        : undefined,
    alternatives: claim.alternatives ?? choices ?? types,
    choices: claim.choices?.map((each) => ({
      origin: expand(each.subject, scope),
      value: each.expected && expandValue(each.expected, scope),
    })),
    tolerance: claim.tolerance && toleranceOf(claim.tolerance, value, scope),
    bound,
    asCondition,
    quantifier: claim.quantifier,
    thrown: claim.thrown,
    incidental:
      ((claim.incidental === true || isErrorCheck(claim, scope)) && !asksForVerdict(claim, scope)) || isTripwire(claim),
    custom,
  };
}

// An expected value that starts out empty or as 0 is still that value.
const expandValue = (code: Code, scope: Scope) => expand(scope.resolve(code), scope);

const VERDICT = /^(?:[vV]alidate|[vV]erify)(?:$|[A-Z_!])|^ExpectationsWereMet$/;

// A call that does nothing but judge is no step of the set-up: that it gives no error is the check.
function asksForVerdict({ subject, thrown, aspect }: Claim, scope: Scope): boolean {
  const action = scope.resolve(actionIn(subject));
  return !thrown && !aspect && VERDICT.test(lastName(action));
}

// `assert(false)` marks a place that must not be reached, as a `throw` does.
function isTripwire({ subject, expected, strength, custom }: Claim): boolean {
  return booleanOf(subject) !== undefined && !expected && !custom && strength === undefined;
}

// `if err != nil { fail }` follows nearly every call, and comes and goes with it.
function isErrorCheck({ subject, expected, negated = false, asCondition }: Claim, scope: Scope): boolean {
  const isAbsent = expected ? !negated && isNil(expected) : negated && asCondition === true;
  // So does `if !ok { fail }` after `value, ok := …`.
  if (print(subject) === "ok" && !negated && booleanOf(expected) !== false)
    return print(scope.resolve(subject)).endsWith("[1]");
  if (isAbsent && print(subject) === "error") return scope.isVariable("error");
  if (subject.kind === "member") return isAbsent && /^(?:err|Err(?:or)?)$/.test(subject.name);
  return isAbsent && /^e$|^[a-z]{0,2}err\d*$|^err[A-Z]|Err(?:or)?\d*$/.test(lastName(subject));
}

// Of a block that must throw, the last statement is the one that matters.
function actionIn(subject: Code): Code {
  const last = subject.kind === "function" ? subject.body().at(-1) : undefined;
  return (last?.kind === "exit" || last?.kind === "assign" ? last.value : last) ?? subject;
}

function strengthOf(claim: Claim, choices: number | undefined, bound: Check["bound"]): Strength | undefined {
  const { strength, expected, negated, aspect } = claim;
  if (isVacuous(claim, bound)) return "vacuous";
  if (aspect === "error" && expected && ANY_ERROR.test(print(expected))) return "presence";
  if (choices === 1 && !negated) return "exact";
  if (claim.quantifier === "some" && strength === "exact" && !negated) return "pattern";
  return negated && (strength === "exact" || strength === "subset") ? "presence" : strength;
}

function isVacuous(claim: Claim, bound: Check["bound"]): boolean {
  const { subject, expected, strength, aspect, negated, alternatives } = claim;
  if (strength === "pattern" && expected && !negated && !alternatives)
    return /^(?:""|["/]\^?\.\*\$?["/]s?)$/.test(print(expected));
  if (!strength || aspect === "error" || subject.kind === "function") return false;
  if (aspect === "length" && bound?.side === "lower" && bound.unknowns.length === 0) {
    return bound.value < 0 || (bound.value === 0 && bound.inclusive);
  }
  if (negated || !expected) return subject.kind === "literal" && strength === "presence" && !negated;
  // Two calls that are spelled alike may still differ.
  return strength === "exact" && !aspect && print(subject) === print(expected) && !print(subject).includes("(");
}

function fieldsOf(structure: Code, isPartial: boolean, language: Language): Map<string, Field> {
  const fields = new Map<string, Field>();
  const visit = (code: Code, path: string, partial = false) => {
    if (fields.size > MOST_FIELDS) return;
    const claims = language.wildcard?.(code, code);
    const inner = claims?.[0]?.strength === "subset" ? claims[0].expected : undefined;
    if (inner?.kind === "list") {
      visit(inner, path, true);
      return;
    }
    const isEmpty = isNil(code);
    fields.set(path, { kind: isEmpty ? "empty" : claims ? "wildcard" : partial ? "partial" : "value", code });
    if (code.kind !== "list") return;
    for (const [position, item] of code.items().entries()) {
      if (item.kind === "pair") visit(item.value, `${path}.${item.key}`);
      else visit(item, `${path}[${position}]`);
    }
  };
  visit(structure, "", isPartial);
  return fields;
}

function toleranceOf(terms: Tolerance[], expected: Code | undefined, scope: Scope): Check["tolerance"] {
  const size = expected?.kind === "literal" && expected.type === "number" ? Math.abs(Number(expected.value)) || 1 : 1;
  const parts = terms.map(({ amount, unit, factor = 1 }): Quantity => {
    const quantity =
      typeof amount === "number"
        ? { value: amount, unknowns: [], constants: [] }
        : quantityOf(amount, scope, unit === "places" ? Math.min : Math.max);
    const value = unit === "places" ? 10 ** -quantity.value : quantity.value * (unit === "relative" ? size : 1);
    return { ...quantity, value: value * factor };
  });
  return {
    value: parts.reduce((total, { value }) => total + value, 0),
    unknowns: parts.flatMap(({ unknowns }) => unknowns),
    constants: parts.flatMap(({ constants }) => constants),
    isDefault: terms.every(({ amount }) => typeof amount === "number"),
    units: terms.map(({ unit }) => unit).join(),
    center: expected && quantityOf(expected, scope),
    guessed: terms.some(({ unit }) => unit === "guessed"),
  };
}

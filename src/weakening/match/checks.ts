import { memoized } from "../collections";
import { type Call, canFail, type Check, STRENGTHS, type Unit } from "../model/model";
import { shareIn, similarity, soundsLikeAssertion, wordsOf } from "../model/words";
import type { Helpers } from "./helpers";
import { Pairing } from "./pairing";
import { contentOf } from "./units";

/** Past this many, the checks of one test are not compared each with each. */
export const MOST_COMPARED = 200;

export const wordsOfCheck = memoized((check: Check) => wordsOf(`${check.subject} ${check.expected ?? ""}`));

/** 0 is the strongest. An unknown form counts as strong, so that nothing is guessed against it. */
export const weaknessOf = ({ strength }: Check) => (strength ? STRENGTHS.indexOf(strength) : 0);

const form = (check: Check) =>
  [check.aspect, check.strength, check.negated === true, check.bound?.side, check.custom].join();
export const statementOf = (check: Check) => `${check.subject}\n${form(check)}\n${check.expected ?? ""}`;
const state = (check: Check) =>
  [check.guards.length, check.swallowed?.how, check.tolerance?.value, check.bound?.value].join();

/** A unit's checks, with the helpers opened that its counterpart does not call. */
export function checksOf(unit: Unit, other: Unit | undefined, helpers: Helpers, side: "before" | "after"): Check[] {
  const shared = new Set(other?.calls.map(({ name }) => name));
  // Dropping a call to a set-up helper is no news, even if that helper asserts along the way.
  // Nor were the checks of one that was meant to throw, or was allowed to, the test's own.
  const counts = ({ name, isStatement, swallowed }: Call) =>
    side === "after" || (!swallowed && (unit.checks.length === 0 || (isStatement && soundsLikeAssertion(name))));
  const opened = unit.calls
    .filter((call) => !shared.has(call.name) && counts(call))
    .flatMap((call) => helpers.checksOf(call));
  const names = new Set(opened.map(({ via }) => via));
  return [...unit.checks.filter(({ custom }) => !custom || !names.has(custom)), ...opened];
}

/** Pairs the checks of two versions of a test, as far as they are about the same thing. */
export function pairChecks(before: Check[], after: Check[]): Pairing<Check> {
  const strongestFirst = (checks: Check[]) => checks.toSorted((a, b) => weaknessOf(a) - weaknessOf(b));
  const pairing = new Pairing(strongestFirst(before), strongestFirst(after))
    .byKey((check) => statementOf(check) + state(check))
    .byKey(statementOf);
  for (const check of pairing.before) if (!canFail(check)) pairing.before.delete(check);
  return pairing
    .byKey((check) => `${check.origin}\n${form(check)}\n${check.value ?? ""}`)
    .byKey((check) => `${check.subject}\n${check.expected ?? ""}`, {
      afterKey: (check) => `${check.expected ?? ""}\n${check.subject}`,
    })
    .byKey((check) => `${check.origin}\n${check.value ?? ""}`, {
      afterKey: (check) => `${check.value ?? ""}\n${check.origin}`,
    })
    .byKey((check) => `${check.subject}\n${form(check)}`)
    .byScore(wordsOfCheck, (a, b) => (form(a) === form(b) && a.expected === b.expected ? likeness(a, b) - 0.5 : 0))
    .byKey((check) => `${check.subject}\n${check.aspect ?? ""}`)
    .byKey((check) => `${check.origin}\n${check.aspect ?? ""}`)
    .byKey(({ subject }) => subject, { afterKey: ({ bound, expected }) => bound && expected })
    .byScore(wordsOfCheck, (a, b) =>
      a.aspect === b.aspect ? likeness(a, b) - (form(a) === form(b) || isAboutError(a) ? 0.5 : 1) : 0,
    );
}

export const isAboutError = ({ aspect }: Check) => aspect === "error" || aspect === "message";

function likeness(a: Check, b: Check): number {
  return isAboutError(a)
    ? similarity(wordsOf(a.subject), wordsOf(b.subject))
    : similarity(wordsOfCheck(a), wordsOfCheck(b));
}

/** Whether a whole structure gave way to a check on a part of it, and much of what it held is now checked nowhere. */
export function isMerePart(whole: Check, part: Check, test: Unit): boolean {
  if (whole.strength !== "exact" || whole.aspect || !isFieldOf(part, whole)) return false;
  const kept = shareIn(wordsOf(whole.value ?? ""), contentOf(test));
  // A snapshot holds every field, out of sight.
  if (whole.value === undefined) return test.checks.every((other) => other === part || !isFieldOf(other, whole));
  const isStructure = (whole.fields?.size ?? 0) >= 3;
  if (isStructure && kept <= 0.5) return true;
  // Of several values, just one is compared now.
  const isMadeOfMany = isStructure || /^(?:new )?[\w.]*\b[A-Z]\w*\(.*,.*\)$/.test(whole.value);
  return isMadeOfMany && kept < 1 && test.checks.every((other) => other === part || !isFieldOf(other, whole));
}

function isFieldOf({ subject, expected = "" }: Check, whole: Check): boolean {
  return [subject, expected].some(
    (side) => side.startsWith(whole.subject) && /^(?:\.(?!to_)\w+|\[\d+\])+$/.test(side.slice(whole.subject.length)),
  );
}

/** Whether a check was made on the result of this call, which is left behind when only the assertion around it goes. */
export const wasMadeOn = ({ subject }: Check, { name, args }: Call) => subject.includes(`${name}(${args.join(",")})`);

/** `order.paid` and `order.wrapped` share most of their words, and say nothing of each other. */
export function isOtherField(check: Check, other: Check): boolean {
  const [old, current] = [check, other].map(({ subject }) => /^(.*\.)(\w+)(?:\(\))?$/.exec(subject));
  return old?.[1] !== undefined && old[1] === current?.[1] && old[2] !== current[2];
}

/** Whether one check is about a part of the other's subject, or about the same subject. */
export function isWithin(part: Check, whole: Check): boolean {
  const begins = (long: string, short: string) => long.startsWith(short) && !/[\w$]/.test(long[short.length] ?? "");
  return begins(part.subject, whole.subject) || begins(part.origin, whole.origin) || begins(part.origin, whole.subject);
}

/** Where a check was split over the two branches of a new condition, each branch is a version of it. */
export function pairBranches({ pairs, after }: Pairing<Check>): void {
  const key = ({ subject, aspect, branch }: Check) => [subject, aspect, branch?.start].join();
  const split = new Map(
    pairs.flatMap(([old, current]) => (current.branch && !old.branch ? [[key(current), old] as const] : [])),
  );
  for (const check of after) {
    const old = split.get(key(check));
    if (!old) continue;
    after.delete(check);
    pairs.push([old, check]);
  }
}

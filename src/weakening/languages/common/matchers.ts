import { argumentsOf, lastName, type Link, vocabulary } from "../../code/chain";
import { print } from "../../code/print";
import { at, type Code, listOf, positional, stringOf } from "../../code/tree";
import * as is from "../../model/claims";
import type { Claim, Matcher } from "../../model/claims";
import { callAt, nameAt } from "./statements";

export type Matchers = ReadonlyMap<string, Matcher>;

export const nothing: Matcher = () => [];

/** For a matcher that takes its expected items one by one. */
export const spread =
  (matcher: Matcher): Matcher =>
  (subject, args) => {
    const [first, last] = [args[0], args.at(-1)];
    return matcher(subject, first && last && first !== last ? [listOf({ ...first, end: last.end }, args)] : args);
  };

/** For a matcher that says the same of each of its arguments. */
export const ofEach =
  (matcher: Matcher): Matcher =>
  (subject, args) =>
    args.flatMap((arg) => matcher(subject, [arg]));

/** For a matcher that is another with its argument given, such as `isPositive`. */
export const withNumber =
  (matcher: Matcher, value: number): Matcher =>
  (subject) =>
    matcher(subject, [at(subject, { kind: "literal", type: "number", value: String(value) })]);

/** Equality, within a delta if there is one and it is not 0. */
export const equalsWithin: Matcher = (subject, args) => {
  const delta = args[1];
  return delta && (delta.kind !== "literal" || delta.value !== "0")
    ? is.isWithin(subject, args)
    : is.equals(subject, args);
};

export const isRelativelyClose = (factor = 1) => is.isCloseTo(([amount = 0]) => [{ amount, unit: "relative", factor }]);

/** That a call gave no error. Such checks come and go with the calls of a test's set-up. */
export const succeeds: Matcher = (subject) => is.isNull(subject, []).map((claim) => ({ ...claim, incidental: true }));

/** Claims about the message of the error that an action throws. */
export const ofMessage = (matcher: Matcher) => is.about("message", matcher);

const LOOSE_COUNTS = vocabulary<Matcher>({
  atleast: is.isAtLeast,
  atmost: is.isAtMost,
  "atleastonce atmostonce": is.isPresent,
});

/** That a mock's method was called with the given arguments, as often as `times` says. */
export function called(mock: Code, method: Link | undefined, times?: Code): Claim[] | undefined {
  if (!method) return undefined;
  const subject = at(method.code, { kind: "member", object: mock, name: method.name });
  const loose = times && LOOSE_COUNTS.get(lastName(times).toLowerCase());
  if (loose) return is.about("calls", loose)(subject, argumentsOf(times));
  // An empty list of arguments would read as an empty value, which any call at all contradicts.
  const expected = method.args?.length ? listOf(method.code, method.args) : nameAt(method.code, "()");
  const isCounted = times && !/(?:\b(?:times|Exactly)\(1\)|Once(?:\(\))?)$/.test(print(times));
  return is.about("calls", is.equals)(subject, [isCounted ? callAt(expected, print(times), [expected]) : expected]);
}

/** Whether an argument reads as the message to show on failure. */
export function isMessage(code: Code | undefined): boolean {
  if (!code) return false;
  if (code.kind === "binary") return code.operator === "+" && (isMessage(code.left) || isMessage(code.right));
  return (
    stringOf(code) !== undefined || /^(?:[fF]ormat(?:ted)?|[tT]oString)$|(?:[mM]essage|[mM]sg)$/.test(lastName(code))
  );
}

/** The claims of a matcher that is a value, such as `not(hasItem(1))`. */
export function matching(matchers: Matchers, subject: Code, matcher: Code | undefined): Claim[] {
  if (!matcher) return [{ subject }];
  const known = matcher.kind === "call" ? matchers.get(lastName(matcher)) : undefined;
  return known ? known(subject, argumentsOf(matcher)) : [{ subject, expected: matcher }];
}

/** One claim for several, of which any may hold. */
export function anyOf(options: Claim[]): Claim[] {
  const [first] = options;
  if (!first || options.length === 1) return options;
  const strength = first.strength === "exact" && !first.negated ? "pattern" : first.strength;
  return [{ ...first, strength, alternatives: options.length }];
}

/** The claims of a chain in which some links move on to a part of the subject, such as `.first().isEqualTo(1)`. */
export function chained(start: Code, links: Link[], matchers: Matchers, moves: RegExp): Claim[] {
  let subject = start;
  return links.flatMap(({ name, args, code }) => {
    const matcher = matchers.get(name);
    if (matcher) return matcher(subject, args ?? []);
    if (args && !moves.test(name)) return is.unknown(name)(subject, args);
    const callee = at(code, { kind: "member", object: subject, name });
    subject = args ? at(code, { kind: "call", callee, args: positional(args) }) : callee;
    return [];
  });
}

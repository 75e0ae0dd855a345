import { lastName, vocabulary } from "../../code/chain";
import type { Scope } from "../../code/scope";
import { type Code, listOf, stringOf } from "../../code/tree";
import * as is from "../../model/claims";
import { about, type Matcher, not } from "../../model/claims";
import { anyOf, matching, ofEach, spread } from "../common/matchers";

export const hamcrest: Matcher = (subject, [matcher]) => matching(MATCHERS, subject, matcher);

/** Many arguments may be a value or a matcher. */
const valueOrMatcher: Matcher = (subject, args) =>
  (args[0]?.kind === "call" && MATCHERS.has(lastName(args[0])) ? hamcrest : is.equals)(subject, args);

// Every text holds the empty text, but not every collection does.
const hasItem: Matcher = (subject, [item = subject]) =>
  is.matches(subject, [stringOf(item) === "" ? listOf(item, [item]) : item]);

const MATCHERS: ReadonlyMap<string, Matcher> = vocabulary<Matcher>({
  is: valueOrMatcher,
  not: not(valueOrMatcher),
  "allOf both": ofEach(hamcrest),
  anyOf: (subject, args) => anyOf(ofEach(hamcrest)(subject, args)),
  "equalTo equalToObject sameInstance theInstance comparesEqualTo hasToString": is.equals,
  "contains arrayContaining": spread(is.equals),
  "containsInAnyOrder arrayContainingInAnyOrder": spread(is.resembles),
  "equalToIgnoringCase equalToIgnoringWhiteSpace equalToCompressingWhiteSpace samePropertyValuesAs": is.resembles,
  "containsString containsStringIgnoringCase startsWith endsWith matchesPattern matchesRegex": is.matches,
  "hasItem hasItemInArray hasKey hasValue": hasItem,
  "hasEntry stringContainsInOrder": spread(is.matches),
  hasItems: ofEach(hasItem),
  "in isIn oneOf isOneOf": spread(is.isOneOf),
  "instanceOf isA any": is.hasType,
  nullValue: is.isNull,
  notNullValue: not(is.isNull),
  anything: is.cannotFail,
  "empty emptyString isEmptyString emptyArray emptyIterable anEmptyMap": is.isEmpty,
  "hasSize hasLength arrayWithSize iterableWithSize aMapWithSize": about("length", valueOrMatcher),
  closeTo: is.isWithin,
  lessThan: is.isBelow,
  lessThanOrEqualTo: is.isAtMost,
  greaterThan: is.isAbove,
  greaterThanOrEqualTo: is.isAtLeast,
});

export const isMatcherName = (name: string) => MATCHERS.has(name);

/** Whether a matcher has a name that Hamcrest also uses, but is defined or imported as the project's own. */
export function usesOwnMatcher(code: Code | undefined, scope: Scope): boolean {
  if (code?.kind !== "call" || !isMatcherName(lastName(code))) return false;
  return scope.valuesOf(code.callee).length > 0 || code.args.some((arg) => usesOwnMatcher(arg, scope));
}

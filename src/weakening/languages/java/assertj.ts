import { argumentsOf, lastName, type Link, vocabulary } from "../../code/chain";
import { type Code, stringOf } from "../../code/tree";
import * as is from "../../model/claims";
import { about, type Claim, type Matcher, not } from "../../model/claims";
import { anyOf, chained, isRelativelyClose, nothing, ofEach, ofMessage, spread, withNumber } from "../common/matchers";
import { callAt, nameAt } from "../common/statements";

// `within(0.1)`, `offset(0.1)` or `withinPercentage(5)`.
const isCloseTo: Matcher = (subject, [expected = subject, offset]) => {
  const amount = offset?.kind === "call" ? argumentsOf(offset)[0] : offset;
  const matcher = offset && /Percentage/.test(lastName(offset)) ? isRelativelyClose(0.01) : is.isWithin;
  return amount ? matcher(subject, [expected, amount]) : is.equals(subject, [expected]);
};

const messageOf =
  (matcher: Matcher): Matcher =>
  (error, args) =>
    matcher(
      { ...callAt(error, "", []), callee: { ...error, kind: "member", object: error, name: "getMessage" } },
      args,
    );

// The whole text must match, so a pattern with nothing special in it is a value. A variable may hold either.
const matchesWhole: Matcher = (subject, [pattern = subject]) => {
  if (/^[\w ,:/-]+$/.test(stringOf(pattern) ?? "")) return is.equals(subject, [pattern]);
  const isValue = pattern.kind === "name" && /^expected(?!.*(?:pattern|regex))/i.test(pattern.name);
  return (isValue ? is.unknown("matches") : is.matches)(subject, [pattern]);
};

const LABELS = "as describedAs withFailMessage overridingErrorMessage withRepresentation inOrder and";
const SETTINGS =
  "usingRecursiveComparison usingComparator usingElementComparator usingRecursiveFieldByFieldElementComparator";
const MOVES =
  /^(?:extracting|flat|filteredOn|map$|first$|last$|element|singleElement|get$|size$|as[A-Z]|cause$|rootCause$|content$|ignoring|comparing|using|has\w+That$)/;

// AssertJ, and the names that Truth adds.
const MATCHERS = vocabulary<Matcher>({
  [`${LABELS} ${SETTINGS}`]: nothing,
  "isEqualTo isCloseTo": isCloseTo,
  "isSameAs isSameInstanceAs isEqualByComparingTo hasToString hasValue hasContent containsExactlyElementsOf containsExactlyEntriesOf":
    is.equals,
  "isNotEqualTo isNotSameAs isNotSameInstanceAs": not(is.equals),
  containsExactly: spread(is.equals),
  "containsExactlyInAnyOrder containsOnly containsOnlyKeys": spread(is.resembles),
  "containsExactlyInAnyOrderElementsOf hasSameElementsAs isEqualToIgnoringCase isEqualToIgnoringWhitespace":
    is.resembles,
  "contains containsKey containsKeys containsValue containsAtLeast": ofEach(is.matches),
  matches: matchesWhole,
  "startsWith endsWith containsPattern containsMatch containsIgnoringCase containsAll containsEntry containsSequence containsSubsequence":
    spread(is.matches),
  "doesNotContain doesNotContainKey doesNotMatch doesNotStartWith doesNotEndWith": ofEach(not(is.matches)),
  "isIn isAnyOf containsAnyOf": spread(is.isOneOf),
  isInstanceOfAny: (subject, types) => anyOf(ofEach(is.hasType)(subject, types)),
  "isInstanceOf isExactlyInstanceOf": is.hasType,
  isNotInstanceOf: not(is.hasType),
  isTrue: is.isTrue,
  isFalse: is.isFalse,
  isNull: is.isNull,
  isNotNull: not(is.isNull),
  "isPresent isNotBlank": is.isPresent,
  isEmpty: is.isEmpty,
  isNotEmpty: not(is.isEmpty),
  "hasSize hasLength": is.hasLength,
  hasSizeGreaterThan: about("length", is.isAbove),
  hasSizeGreaterThanOrEqualTo: about("length", is.isAtLeast),
  hasSizeLessThan: about("length", is.isBelow),
  hasSizeLessThanOrEqualTo: about("length", is.isAtMost),
  hasSizeBetween: about("length", is.isBetween),
  isZero: withNumber(is.equals, 0),
  isOne: withNumber(is.equals, 1),
  isNotZero: withNumber(not(is.equals), 0),
  isPositive: withNumber(is.isAbove, 0),
  isNegative: withNumber(is.isBelow, 0),
  isNotNegative: withNumber(is.isAtLeast, 0),
  "isLessThan isBefore": is.isBelow,
  "isLessThanOrEqualTo isAtMost isBeforeOrEqualTo": is.isAtMost,
  "isGreaterThan isAfter": is.isAbove,
  "isGreaterThanOrEqualTo isAtLeast isAfterOrEqualTo": is.isAtLeast,
  "isBetween isStrictlyBetween": is.isBetween,
  hasMessage: messageOf(is.equals),
  "hasMessageContaining hasMessageStartingWith hasMessageEndingWith hasMessageMatching": messageOf(is.matches),
  hasMessageContainingAll: ofEach(messageOf(is.matches)),
});

const OF_ERRORS = vocabulary<Matcher>({
  [`${LABELS} isThrownBy isInstanceOf isExactlyInstanceOf`]: nothing,
  "hasMessage withMessage": ofMessage(is.equals),
  "hasMessageContaining hasMessageStartingWith hasMessageEndingWith hasMessageMatching": ofMessage(is.matches),
  "withMessageContaining withMessageStartingWith withMessageEndingWith withMessageMatching": ofMessage(is.matches),
  "hasMessageContainingAll withMessageContainingAll": ofEach(ofMessage(is.matches)),
});

/** The claims of a chain that begins with `assertThat…` or `then…`. */
export function assertj([start, ...links]: Link[]): Claim[] | undefined {
  const [first] = start?.args ?? [];
  if (!start) return undefined;
  const action = links.find(({ name }) => name === "isThrownBy")?.args?.[0];
  if (action && start.name.endsWith("NoException")) return is.doesNotThrow(action, []);
  if (action) return thrown(action, first ?? nameAt(start.code, start.name.replace(/^assertThat|^then/, "")), links);
  if (!first) return undefined;
  if (links.some(({ name }) => name === "doesNotThrowAnyException")) return is.doesNotThrow(first, []);
  if (/(?:ThrownBy|Code)$/.test(start.name))
    return thrown(
      first,
      links.find(({ name }) => name.endsWith("InstanceOf") && !/Cause/.test(name))?.args?.[0],
      links,
    );
  const [tolerance, target] = links.slice(-2);
  if (tolerance?.name === "isWithin" && target?.name === "of")
    return is.isWithin(first, [...(target.args ?? []), ...(tolerance.args ?? [])]);
  const claims = chained(first, links, MATCHERS, MOVES);
  return claims.length > 0 ? claims : is.cannotFail(first, []);
}

const thrown = (action: Code, type: Code | undefined, links: Link[]) => [
  ...is.throwing(action, type),
  ...chained(action, links, OF_ERRORS, MOVES),
];

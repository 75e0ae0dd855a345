import { chainOf, lastName, vocabulary } from "../../code/chain";
import { at, type Code, stringOf } from "../../code/tree";
import * as is from "../../model/claims";
import { type Claim, type Matcher, not } from "../../model/claims";
import { anyOf, matching, ofEach, spread, succeeds } from "../common/matchers";

const inner: Matcher = (subject, [matcher]) => matching(MATCHERS, subject, matcher);

/** Many arguments may be a value or a matcher. */
const valueOrMatcher: Matcher = (subject, args) =>
  (args[0] && MATCHERS.has(lastName(args[0])) ? inner : is.equals)(subject, args);

const ofPart: Matcher = (subject, [key, ...rest]) =>
  valueOrMatcher(at(subject, { kind: "member", object: subject, name: stringOf(key) ?? "[key]" }), rest);

const COMPARATORS = vocabulary<Matcher>({
  "==": is.equals,
  "~": is.isCloseTo(([amount = 1e-8]) => [{ amount, unit: "absolute" }]),
  "<": is.isBelow,
  "<=": is.isAtMost,
  ">": is.isAbove,
  ">=": is.isAtLeast,
});

const MATCHERS: ReadonlyMap<string, Matcher> = vocabulary<Matcher>({
  "Equal BeEquivalentTo BeIdenticalTo BeComparableTo MatchJSON MatchXML MatchYAML HaveHTTPStatus": is.equals,
  "MatchError MatchErrorStrictly HaveValue HaveHTTPBody PointTo": valueOrMatcher,
  HaveExactElements: spread(is.equals),
  ConsistOf: spread(is.resembles),
  "ContainElement ContainSubstring HavePrefix HaveSuffix MatchRegexp HaveKey Say": is.matches,
  ContainElements: ofEach(is.matches),
  "HaveField HaveKeyWithValue HaveHTTPHeaderWithValue": ofPart,
  "BeElementOf BeKeyOf": spread(is.isOneOf),
  BeAssignableToTypeOf: is.hasType,
  "BeNil BeZero": is.isNull,
  BeTrue: is.isTrue,
  BeFalse: is.isFalse,
  BeEmpty: is.isEmpty,
  HaveLen: is.hasLength,
  HaveOccurred: not(is.isNull),
  Succeed: succeeds,
  "BeNumerically BeTemporally": (subject, [comparator, ...args]) =>
    (COMPARATORS.get(stringOf(comparator) ?? "") ?? is.unknown(""))(subject, args),
  "Panic PanicWith": (action, [value]) => is.throwing(action, undefined, value),
  Not: not(inner),
  "And SatisfyAll": ofEach(inner),
  "Or SatisfyAny": (subject, args) => anyOf(ofEach(inner)(subject, args)),
});

/** `Expect(subject).To(matcher)` and its relatives. */
export function gomega(code: Code): Claim[] | undefined {
  const links = chainOf(code);
  const start = links.find(
    ({ name, args }) => args && /^(?:Ω|(?:Expect|Eventually|Consistently)(?:WithOffset)?)$/.test(name),
  );
  const subject = start?.args?.[start.name.endsWith("Offset") ? 1 : 0];
  const last = links.at(-1);
  if (!subject || !last) return undefined;
  if (last === start)
    return start.name === "Expect" && start.args?.length === 1 ? is.cannotFail(subject, []) : undefined;
  if (!/^(?:To|ToNot|NotTo|Should|ShouldNot)$/.test(last.name)) return undefined;
  const claims = (last.name.includes("Not") ? not(inner) : inner)(subject, last.args ?? []);
  const isAbsence = last.name.includes("Not") && last.args?.[0] && lastName(last.args[0]) === "HaveOccurred";
  return isAbsence ? succeeds(subject, []) : claims;
}

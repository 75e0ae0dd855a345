import { lastName, vocabulary } from "../../code/chain";
import type { Of } from "../../code/tree";
import * as is from "../../model/claims";
import { type Claim, type Matcher, not } from "../../model/claims";

const CONVEY = vocabulary<Matcher>({
  "Equal Resemble EqualJSON": is.equals,
  AlmostEqual: is.isWithin,
  "Contain ContainKey ContainSubstring StartWith EndWith": is.matches,
  BeIn: is.isOneOf,
  "HaveSameTypeAs Implement": is.hasType,
  BeNil: is.isNull,
  BeTrue: is.isTrue,
  BeFalse: is.isFalse,
  "BeEmpty BeBlank": is.isEmpty,
  HaveLength: is.hasLength,
  BeLessThan: is.isBelow,
  BeLessThanOrEqualTo: is.isAtMost,
  BeGreaterThan: is.isAbove,
  BeGreaterThanOrEqualTo: is.isAtLeast,
  "BeBetween BeBetweenOrEqual": is.isBetween,
});

/** GoConvey's `So(total, ShouldEqual, 3)`. */
export function convey({ args: [subject, checker, ...args] }: Of<"call">): Claim[] | undefined {
  const [, negation, name] = /^Should(Not)?(\w+)$/.exec(checker ? lastName(checker) : "") ?? [];
  if (!subject || !name) return undefined;
  const matcher = CONVEY.get(name) ?? is.unknown(name);
  return (negation ? not(matcher) : matcher)(subject, args);
}

import { type Link, vocabulary } from "../../code/chain";
import { index } from "../../code/lower";
import { print } from "../../code/print";
import { at, type Code, option, positional } from "../../code/tree";
import * as is from "../../model/claims";
import { about, type Claim, type Matcher, not } from "../../model/claims";
import { nothing, ofMessage, spread, withNumber } from "../common/matchers";
import { ofType } from "./constraints";
import { TYPE } from "./lowering";

const throws: Matcher = (action, args) => is.throwing(action, option(args, TYPE)?.value);

const hasValueAt: Matcher = (subject, [key = subject, ...value]) => is.equals(at(subject, index(subject, key)), value);

// FluentAssertions, and the names that Shouldly adds. `Not` before any of them negates it.
const MATCHERS = vocabulary<Matcher>({
  "Should And": nothing,
  "Be BeSameAs": is.equals,
  Equal: spread(is.equals),
  // It compares every member, and is what a row of single checks is folded into.
  BeEquivalentTo: is.equals,
  "BeSubsetOf ContainEquivalentOf ContainWithoutWhitespace": is.resembles,
  "Contain ContainKey ContainValue StartWith EndWith Match MatchRegex HaveFlag": is.matches,
  ContainValueForKey: hasValueAt,
  // The key is implied, and is claimed only to succeed a check of its own.
  ContainKeyAndValue: (subject, args) => [
    ...hasValueAt(subject, args),
    ...is.matches(subject, args).map((claim) => ({ ...claim, incidental: true })),
  ],
  "ContainAll ContainInOrder ContainKeys": spread(is.matches),
  "BeOneOf ContainAny": spread(is.isOneOf),
  "BeOfType BeAssignableTo": ofType(is.hasType),
  BeTrue: is.isTrue,
  BeFalse: is.isFalse,
  BeNull: is.isNull,
  HaveValue: not(is.isNull),
  "BeEmpty BeNullOrEmpty BeNullOrWhiteSpace": is.isEmpty,
  "HaveCount HaveLength": is.hasLength,
  "ContainSingle HaveSingleItem": withNumber(is.hasLength, 1),
  HaveCountGreaterThan: about("length", is.isAbove),
  "HaveCountGreaterThanOrEqualTo HaveCountGreaterOrEqualTo": about("length", is.isAtLeast),
  HaveCountLessThan: about("length", is.isBelow),
  "HaveCountLessThanOrEqualTo HaveCountLessOrEqualTo": about("length", is.isAtMost),
  "BeApproximately BeCloseTo": is.isWithin,
  BePositive: withNumber(is.isAbove, 0),
  BeNegative: withNumber(is.isBelow, 0),
  "BeLessThan BeBefore": is.isBelow,
  "BeLessThanOrEqualTo BeLessOrEqualTo BeOnOrBefore": is.isAtMost,
  "BeGreaterThan BeAfter": is.isAbove,
  "BeGreaterThanOrEqualTo BeGreaterOrEqualTo BeOnOrAfter": is.isAtLeast,
  BeInRange: is.isBetween,
  "Throw ThrowAsync ThrowExactly ThrowExactlyAsync": throws,
  WithMessage: ofMessage(is.matches),
});

// Shouldly's and TUnit's names, as FluentAssertions spells them.
const RESPELLINGS: [RegExp, string][] = [
  [/^Should(?=[A-Z])/, ""],
  [/^Is(Not)?(?:EqualTo$)?/, "$1Be"],
  [/^DoesNot/, "Not"],
  [/^(Contain|Throw|Start|End)s/, "$1"],
  [/BeTypeOf$/, "BeOfType"],
  [/^Has/, "Have"],
];

function matcherOf(name: string): Matcher | undefined {
  const opposite = name.startsWith("Not") ? MATCHERS.get(name.slice("Not".length)) : undefined;
  return opposite ? not(opposite) : MATCHERS.get(name);
}

const isAmount = (code: Code | undefined) =>
  code?.kind === "literal" ? code.type === "number" : code?.kind === "call" && print(code).startsWith("TimeSpan.");

/** The claims of `.Should().Be(1)`, `.ShouldBe(1)` or TUnit's `.IsEqualTo(1)`, and of the links after it. */
export function should(start: Code, links: Link[]): Claim[] {
  let subject = start;
  const claims = links.flatMap(({ name, args, code }) => {
    const plain = RESPELLINGS.reduce((text, [from, to]) => text.replace(from, to), name);
    const hasTolerance = name === "ShouldBe" && isAmount(args?.[1]);
    const matcher = hasTolerance ? is.isWithin : matcherOf(plain);
    if (matcher) return matcher(subject, /Type|Assignable|Throw/.test(name) ? (args ?? []) : positional(args ?? []));
    if (args) return is.unknown(plain)(subject, args);
    if (name !== "Which" && name !== "Subject") subject = at(code, { kind: "member", object: subject, name });
    return [];
  });
  return claims.length > 0 ? claims : is.cannotFail(start, []);
}

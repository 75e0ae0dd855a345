import { argumentsOf, chainOf, lastName, receiverOf, vocabulary } from "../../code/chain";
import { print } from "../../code/print";
import type { Scope } from "../../code/scope";
import { booleanOf, type Code, type Of, option, positional } from "../../code/tree";
import * as is from "../../model/claims";
import { applied, type Claim, flipped, type Matcher, not } from "../../model/claims";
import { equalsWithin, isMessage, withNumber } from "../common/matchers";
import { constraint, ofType } from "./constraints";
import { TYPE } from "./lowering";
import { verification } from "./mocks";
import { should } from "./should";

const decimals = is.isCloseTo(([amount = 0]) => [{ amount, unit: "places" }]);

// In xUnit a whole number after the two values counts decimal places; any other number or time is a tolerance.
const equal: Matcher = (subject, [expected = subject, ...rest]) => {
  const loosening = rest.some((arg) => arg.kind === "pair" && arg.key.startsWith("ignore") && booleanOf(arg.value));
  const precision = option(rest, "precision", "tolerance")?.value ?? positional(rest)[0];
  if (!precision || /compar/i.test(print(precision)) || precision.kind === "function")
    return (loosening ? is.resembles : is.equals)(subject, [expected]);
  const isPlaces =
    !option(rest, "tolerance") &&
    precision.kind === "literal" &&
    precision.end - precision.start === precision.value.length &&
    /^\d+$/.test(precision.value);
  return (isPlaces ? decimals : equalsWithin)(subject, [expected, precision]);
};

const areEqual: Matcher = (subject, [expected = subject, ...rest]) => {
  const delta = option(rest, "delta")?.value ?? positional(rest)[0];
  if (booleanOf(delta)) return is.resembles(subject, [expected]);
  return equalsWithin(subject, delta && mayBeDelta(delta) ? [expected, delta] : [expected]);
};

// A message stands in the same place. Of calls, only those that sound like a number are taken for one.
function mayBeDelta(code: Code): boolean {
  if (isMessage(code) || booleanOf(code) === false) return false;
  return code.kind !== "call" || /^(?:Math|TimeSpan)\.|delta|tolerance|epsilon|precision/i.test(print(code.callee));
}

const throws =
  (alternatives: number): Matcher =>
  (first, args) => {
    const all = [first, ...args];
    const [action = first, given] = positional(all)
      .reverse()
      .sort((a, b) => Number(b.kind === "function") - Number(a.kind === "function"));
    return is.throwing(action, option(all, TYPE)?.value ?? given).map((claim) => ({ ...claim, alternatives }));
  };

// `Assert.Contains(item, collection)`, or `Assert.Contains(collection, predicate)`.
const contains: Matcher = (first, args) =>
  (args[0]?.kind === "function" ? is.matches : flipped(is.matches))(first, args);
const hasType: Matcher = (first, args) => (option(args, TYPE) ? ofType(is.hasType) : flipped(is.hasType))(first, args);

// xUnit, NUnit's classic model and MSTest.
const ASSERTS = vocabulary<Matcher>({
  Equal: flipped(equal),
  AreEqual: flipped(areEqual),
  "StrictEqual Same AreSame": flipped(is.equals),
  "NotEqual NotStrictEqual NotSame AreNotEqual AreNotSame": flipped(not(is.equals)),
  "Equivalent AreEquivalent AreEqualIgnoringCase Subset Superset IsSubsetOf": flipped(is.resembles),
  "Contains StartsWith EndsWith Matches IsMatch MatchesRegex": contains,
  "DoesNotContain DoesNotMatch DoesNotStartWith DoesNotEndWith": not(contains),
  "IsType IsAssignableFrom IsInstanceOf": hasType,
  IsInstanceOfType: ofType(is.hasType),
  "IsNotType IsNotInstanceOf": not(hasType),
  "True IsTrue": is.holds,
  "False IsFalse": not(is.holds),
  "Null IsNull": is.isNull,
  "NotNull IsNotNull": not(is.isNull),
  "Empty IsEmpty": is.isEmpty,
  "NotEmpty IsNotEmpty": not(is.isEmpty),
  "Single ContainsSingle": withNumber(is.hasLength, 1),
  HasCount: flipped(is.hasLength),
  Zero: withNumber(is.equals, 0),
  NotZero: withNumber(not(is.equals), 0),
  "Positive IsPositive": withNumber(is.isAbove, 0),
  "Negative IsNegative": withNumber(is.isBelow, 0),
  Less: is.isBelow,
  LessOrEqual: is.isAtMost,
  Greater: is.isAbove,
  GreaterOrEqual: is.isAtLeast,
  IsLessThan: flipped(is.isBelow),
  IsLessThanOrEqualTo: flipped(is.isAtMost),
  IsGreaterThan: flipped(is.isAbove),
  IsGreaterThanOrEqualTo: flipped(is.isAtLeast),
  InRange: is.isBetween,
  "Throws ThrowsAsync ThrowsException ThrowsExceptionAsync ThrowsExactly ThrowsExactlyAsync Throw ThrowAsync":
    throws(1),
  "ThrowsAny ThrowsAnyAsync Catch CatchAsync": throws(2),
  "DoesNotThrow DoesNotThrowAsync NotThrow NotThrowAsync": is.doesNotThrow,
});

const ASSERT_CLASS = /^(?:(?:Classic|Collection|String|File|Directory)?Assert|Should)$/;
const OPERAND = /^(?:expected\w*|actual\w*|condition|value|collection|testCode|object)$/;

export function assertion(code: Of<"call" | "member">, scope: Scope): Claim[] | undefined {
  const links = chainOf(code);
  const start = links.findIndex(
    ({ name, args }, position) =>
      position > 0 && args && /^Should(?:$|Be|Not|Contain|Have|Throw|Match|StartWith|EndWith)/.test(name),
  );
  const subject = links[start - 1]?.code;
  if (subject)
    return should(scope.resolve(subject).kind === "function" ? scope.resolve(subject) : subject, links.slice(start));
  const [root, verb, ...matchers] = links;
  if (root?.name === "Assert" && verb?.name === "That" && verb.args?.[0] && matchers.length > 0)
    return should(verb.args[0], matchers);
  const owner = receiverOf(code);
  // It narrows a type for the compiler, and is left out of a release build.
  if (code.kind === "call" && print(code.callee) === "Debug.Assert") return applied(is.doesNotThrow, code, code.args);
  if (owner && print(owner) === "Warn") return applied(is.cannotFail, code, argumentsOf(code));
  return owner && ASSERT_CLASS.test(lastName(owner)) ? staticAssertion(code, owner) : verification(links);
}

function staticAssertion(code: Code, owner: Code): Claim[] | undefined {
  const name = lastName(code);
  if (/^(?:Fail|Multiple\w*|EnterMultipleScope|Warn)$/.test(name)) return undefined;
  const args = argumentsOf(code).map((arg) => (arg.kind === "pair" && OPERAND.test(arg.key) ? arg.value : arg));
  const [first, second] = args;
  if (name.startsWith("That") && first)
    return second && !isMessage(second) ? constraint(first, second) : is.holds(first, []);
  // MSTest's older helpers take the subject first, and NUnit's `CollectionAssert` does too.
  const isSubjectFirst =
    /^(?:Contains|StartsWith|EndsWith|Matches)$/.test(name) &&
    /^(?:Collection|String)Assert$/.test(lastName(owner)) &&
    first?.kind !== "literal";
  return applied(isSubjectFirst ? is.matches : (ASSERTS.get(name) ?? is.unknown(name)), code, args);
}

export function wildcard(subject: Code, expected: Code): Claim[] | undefined {
  return expected.kind === "call" && /^(?:It\.IsAny|Arg\.Any)$/.test(print(expected.callee))
    ? is.isPresent(subject, [])
    : undefined;
}

export function fails(code: Code): boolean {
  if (code.kind !== "call") return false;
  const [owner, name, [first]] = [receiverOf(code), lastName(code), code.args];
  if (!owner || !lastName(owner).endsWith("Assert")) return false;
  return name === "Fail" || (/^(?:Is)?(?:True|False)$/.test(name) && booleanOf(first) === name.endsWith("False"));
}

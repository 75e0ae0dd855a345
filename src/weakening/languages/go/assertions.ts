import { argumentsOf, lastName, receiverOf, vocabulary } from "../../code/chain";
import { print } from "../../code/print";
import type { Scope } from "../../code/scope";
import { type Code, type Of, stringOf } from "../../code/tree";
import * as is from "../../model/claims";
import { applied, type Claim, flipped, type Matcher, not } from "../../model/claims";
import { equalsWithin, isRelativelyClose, succeeds, withNumber } from "../common/matchers";
import { SUCCEEDS } from "../common/statements";
import { convey } from "./convey";
import { isTester } from "./declarations";
import { gomega } from "./gomega";
import { mockExpectation } from "./mocks";

const isEmpty: Matcher = (subject) =>
  lastName(subject) === "Diff" ? applied(flipped(is.equals), subject, argumentsOf(subject)) : is.isEmpty(subject, []);

/** A condition that is polled. One that takes several statements asserts in a way that is not known. */
const polled: Matcher = (condition) => {
  const [only, second] = condition.kind === "function" ? condition.body() : [];
  return only?.kind === "exit" && only.value && !second ? is.holds(only.value, []) : [{ subject: condition }];
};

// testify, and the names that gotest.tools adds.
const ASSERTS = vocabulary<Matcher>({
  "Equal EqualValues Exactly Same JSONEq YAMLEq DeepEqual EqualExportedValues": flipped(is.equals),
  "NotEqual NotEqualValues NotSame": flipped(not(is.equals)),
  "EqualError ErrorIs": is.equals,
  NotErrorIs: not(is.equals),
  ElementsMatch: flipped(is.resembles),
  Subset: is.resembles,
  "Contains ErrorContains": is.matches,
  "NotContains NotSubset": not(is.matches),
  Regexp: flipped(is.matches),
  NotRegexp: flipped(not(is.matches)),
  "IsType Implements": flipped(is.hasType),
  "ErrorAs ErrorType": is.hasType,
  "True Assert Check": is.holds,
  False: not(is.holds),
  Nil: is.isNull,
  "NotNil Error": not(is.isNull),
  "NoError NilError": succeeds,
  Empty: isEmpty,
  NotEmpty: not(is.isEmpty),
  Zero: withNumber(is.equals, 0),
  NotZero: withNumber(not(is.equals), 0),
  Positive: withNumber(is.isAbove, 0),
  Negative: withNumber(is.isBelow, 0),
  Len: is.hasLength,
  Less: is.isBelow,
  LessOrEqual: is.isAtMost,
  Greater: is.isAbove,
  GreaterOrEqual: is.isAtLeast,
  WithinRange: is.isBetween,
  "InDelta InDeltaSlice InDeltaMapValues WithinDuration": flipped(equalsWithin),
  "InEpsilon InEpsilonSlice": flipped(isRelativelyClose()),
  Panics: (action) => is.throwing(action),
  "PanicsWithValue PanicsWithError": flipped((action, [value]) => is.throwing(action, undefined, value, "exact")),
  NotPanics: is.doesNotThrow,
  "Eventually Condition": polled,
  Never: not(polled),
  "FileExists DirExists NoFileExists NoDirExists": (subject) => [{ subject }],
  "go:output": is.equals,
  "go:unordered": is.resembles,
});

// The checkers of gocheck and quicktest, as in `c.Assert(total, Equals, 3)`.
const CHECKERS = vocabulary<Matcher>({
  "Equals DeepEquals CmpEquals JSONEquals ErrorIs": is.equals,
  ContentEquals: is.resembles,
  "Matches ErrorMatches Contains": is.matches,
  "FitsTypeOf Implements ErrorAs": is.hasType,
  IsNil: is.isNull,
  "NotNil IsNotNil": not(is.isNull),
  IsTrue: is.isTrue,
  IsFalse: is.isFalse,
  HasLen: is.hasLength,
  "Panics PanicMatches": (action, [value]) => is.throwing(action, undefined, value),
});

function checked({ args }: Of<"call">): Claim[] | undefined {
  const [subject, checker, ...rest] = isTester(args[0]) ? args.slice(1) : args;
  if (!subject || !checker) return undefined;
  const [opposite] = lastName(checker) === "Not" ? argumentsOf(checker) : [];
  const matcher = CHECKERS.get(lastName(opposite ?? checker));
  return matcher && (opposite ? not(matcher) : matcher)(subject, rest);
}

/** The helpers that most projects without testify write for themselves, such as `assertNil(t, err)`. */
function ownHelper(name: string): Matcher | undefined {
  const verb = /^(?:assert|expect|require|must|check)_?(\w+)$/.exec(name)?.[1] ?? "";
  if (name === "ok" || /^(?:O[Kk]|N(?:o|il)Err(?:or)?)$/.test(verb)) return succeeds;
  return /^(?:Nil|NotNil|True|False)$/.test(verb) ? ASSERTS.get(verb) : undefined;
}

// What smaller libraries, and projects' own packages, call testify's assertions.
const SYNONYMS = vocabulary({
  "Equals Eq EqOp DeepEquals": "Equal",
  "NotEquals NotEq": "NotEqual",
  "NoErr Ok OK": "NoError",
  Err: "Error",
  IsNil: "Nil",
  IsTrue: "True",
  IsFalse: "False",
  StrContains: "Contains",
});
const matcherNamed = (name: string) => ASSERTS.get(SYNONYMS.get(name) ?? name);

/** `test.Equal(t, want, got)` or `assertEqual(t, want, got)`: a usual name, in any package, that is given the test. */
function usualName(code: Of<"call">, scope: Scope): Claim[] | undefined {
  const [[tester, ...args], owner] = [code.args, receiverOf(code)];
  if (!tester || !/^(?:t|tb|\w+\.T\(\))$/.test(print(tester)) || scope.valuesOf(tester).length > 0) return undefined;
  if (owner && (owner.kind !== "name" || COMPARERS.test(owner.name) || scope.lookUp(owner.name))) return undefined;
  const name = lastName(code)
    .replace(/^(?:[aA]ssert|[rR]equire|[eE]xpect|[mM]ust)(?=[A-Z])/, "")
    .replace(/^equal/, "Equal");
  // Only these are sure to take the same arguments everywhere.
  const operands = /^(?:Not|Deep)?Eq(?:uals?|Op)?$|Contains$/.test(name)
    ? 2
    : /Nil$|True$|False$|^No?Err|^O[kK]$/.test(name)
      ? 1
      : 0;
  const hasOwnOrder = args.length > operands && (!owner || stringOf(args[operands]) === undefined);
  const matcher = operands === 0 || args.length < operands || hasOwnOrder ? undefined : matcherNamed(name);
  return matcher && applied(matcher, code, args);
}

const COMPARERS = /^(?:reflect|bytes|strings|slices|maps|cmp|errors|proto)$/;

// `qt.Assert(t, qt.Equals(got, want))`, and gotest.tools' `assert.Check(t, is.Len(items, 2))`.
function compared({ args: [tester, comparison] }: Of<"call">): Claim[] | undefined {
  const owner = comparison && isTester(tester) ? receiverOf(comparison) : undefined;
  if (!comparison || !owner || !/^(?:qt|is)$/.test(print(owner))) return undefined;
  const name = lastName(comparison);
  const matcher = CHECKERS.get(name) ?? (name.endsWith("Equal") ? is.equals : ASSERTS.get(name));
  return matcher && applied(matcher, comparison, argumentsOf(comparison));
}

const LIBRARY = /^(?:assert|require|must|Assert|Require)$/;
/** What a testify suite, or the result of `assert.New(t)`, is usually called. */
const BOUND = /^(?:s|ts|is|\w*[sS]uite)$/;

export const isAsserter = (code: Code | undefined) =>
  code !== undefined && (LIBRARY.test(lastName(code)) || BOUND.test(lastName(code)));

function ownerOf(code: Code, scope: Scope): "library" | "suite" | undefined {
  const owner = receiverOf(code);
  if (!owner) return undefined;
  const value = scope.resolve(owner);
  if ([owner, value, receiverOf(value)].some((each) => each && LIBRARY.test(lastName(each)))) return "library";
  const isMade = lastName(value) === "New" && print(receiverOf(value) ?? value) === "is";
  return isMade || (BOUND.test(print(owner)) && scope.valuesOf(owner).length === 0) ? "suite" : undefined;
}

export function assertion(code: Of<"call" | "member">, scope: Scope): Claim[] | undefined {
  if (code.kind !== "call") return undefined;
  const name = lastName(code);
  const [first, second] = code.args;
  const handlesError = /^(?:check|must)(?:Err(?:or)?)?$/i.test(name) && first && !second && print(first) === "err";
  if (name === SUCCEEDS || handlesError) return applied(succeeds, code, code.args);
  const claims =
    name === "Assert" || name === "Check"
      ? (compared(code) ?? checked(code))
      : name === "So"
        ? convey(code)
        : undefined;
  if (claims) return claims;
  const own = code.callee.kind === "name" && code.args.length === 2 ? ownHelper(name) : undefined;
  if (own) return applied(own, code, code.args.slice(1));
  const owner = name.startsWith("go:") ? "library" : ownerOf(code, scope);
  return owner ? testify(code, owner, scope) : (usualName(code, scope) ?? gomega(code) ?? mockExpectation(code));
}

function testify(code: Of<"call">, owner: "library" | "suite", scope: Scope): Claim[] | undefined {
  const name = lastName(code);
  const isPackage =
    /^(?:assert|require)$/.test(print(receiverOf(code) ?? code)) &&
    scope.valuesOf(receiverOf(code) ?? code).length === 0;
  const args = isPackage || (isTester(code.args[0]) && code.args.length > 1) ? code.args.slice(1) : code.args;
  if (args.length === 0 || /^(?:New$|Fail|ObjectsAre|EventuallyWithT)/.test(name)) return undefined;
  const matcher =
    matcherNamed(name) ?? ASSERTS.get(name.replace(/f$/, "")) ?? (owner === "library" ? is.unknown(name) : undefined);
  return matcher && applied(matcher, code, args);
}

export function wildcard(subject: Code, expected: Code): Claim[] | undefined {
  return /^(?:mock\.Anything|gomock\.Any\(\))$/.test(expected.kind === "list" ? "" : print(expected))
    ? is.cannotFail(subject, [])
    : undefined;
}

/** An error that is handed on to fail the test says what was expected. One that a stub returns does not. */
const COMPLAINT = /\b(?:expect(?:ed|ing)?|want(?:ed)?|got|should|wrong|mismatch|did not)\b/i;

export function fails(code: Code): boolean {
  if (code.kind === "other")
    return code.type === "send_statement" && code.parts.some((part) => fails(part) || print(part) === "err");
  if (code.kind === "call" && /^(?:fmt\.Errorf|errors\.New)$/.test(print(code.callee)))
    return COMPLAINT.test(stringOf(code.args[0]) ?? "");
  const name = code.kind === "call" ? lastName(code) : "";
  if (/^Errorf?$/.test(name)) return isTester(receiverOf(code));
  return /^(?:Fatal(?:f|ln)?|Fail(?:Now)?f?)$/.test(name);
}

import { argumentsOf, lastName, receiverOf, vocabulary } from "../../code/chain";
import { print } from "../../code/print";
import type { Scope } from "../../code/scope";
import { type Code, type Of, option, positional, stringOf } from "../../code/tree";
import * as is from "../../model/claims";
import { about, applied, argument, type Claim, flipped, type Matcher, not, type Tolerance } from "../../model/claims";

const places = (fallback: number, factor: number, name: string) =>
  is.isCloseTo((args): Tolerance[] => {
    const delta = option(args, "delta")?.value;
    return delta
      ? [{ amount: delta, unit: "absolute" }]
      : [{ amount: argument(args, 0, name) ?? fallback, unit: "places", factor }];
  });

const relativeAndAbsolute = (rtol: number, atol: number) =>
  is.isCloseTo((args) => [
    { amount: argument(args, 0, "rtol") ?? rtol, unit: "relative" },
    { amount: argument(args, 1, "atol") ?? atol, unit: "absolute" },
  ]);

const approx = is.isCloseTo((args) => {
  const [rel, abs] = [argument(args, 0, "rel"), argument(args, 1, "abs")];
  return [
    { amount: rel ?? (abs ? 0 : 1e-6), unit: "relative" },
    { amount: abs ?? 1e-12, unit: "absolute" },
  ];
});

const membership: Matcher = (item, [container, ...rest]) =>
  container?.kind === "list"
    ? is.isOneOf(item, [container])
    : flipped(is.matches)(item, container ? [container, ...rest] : []);

/** `raises(Error, match=…)` around a block, or `raises(Error, function, …)`. */
const raises =
  (takesPattern: boolean): Matcher =>
  (type, args) => {
    const plain = positional(args);
    const message = takesPattern
      ? plain.shift()
      : option(
          args.filter(({ kind }) => kind === "pair"),
          "match",
        )?.value;
    if (type.kind === "function") return is.throwing(type, undefined, message);
    const [callee, ...given] = plain;
    const action: Code | undefined =
      callee && (callee.kind === "function" ? callee : { ...callee, kind: "call", callee, args: given });
    const alternatives = type.kind === "list" ? type.items().length : undefined;
    return is
      .throwing(action ?? type, type, message)
      .map((claim) => (claim.aspect === "error" ? { ...claim, alternatives } : claim));
  };

// Keys are in lower case, without `assert` and `_`: unittest, numpy.testing, pandas.testing and nose.
const ASSERTS = vocabulary<Matcher>({
  "equal equals is listequal tupleequal dictequal setequal sequenceequal multilineequal arrayequal stringequal":
    is.equals,
  "notequal notequals isnot": not(is.equals),
  "countequal itemsequal": is.resembles,
  dictcontainssubset: flipped(is.resembles),
  "regex regexpmatches startswith endswith": is.matches,
  "notregex notregexpmatches": not(is.matches),
  in: membership,
  notin: not(membership),
  "isinstance issubclass": is.hasType,
  notisinstance: not(is.hasType),
  " true": is.holds,
  false: not(is.holds),
  isnone: is.isNull,
  isnotnone: not(is.isNull),
  "less arrayless": is.isBelow,
  lessequal: is.isAtMost,
  greater: is.isAbove,
  greaterequal: is.isAtLeast,
  "almostequal almostequals": places(7, 0.5, "places"),
  notalmostequal: not(is.equals),
  arrayalmostequal: places(6, 1.5, "decimal"),
  approxequal: places(7, 10, "significant"),
  allclose: relativeAndAbsolute(1e-7, 0),
  close: relativeAndAbsolute(1.3e-6, 1e-5),
  "frameequal seriesequal indexequal": is.isCloseTo((args) => [
    { amount: option(args, "rtol")?.value ?? 1e-5, unit: "relative" },
    { amount: option(args, "atol")?.value ?? 1e-8, unit: "absolute" },
  ]),
  "raises warns": raises(false),
  "raisesregex raisesregexp warnsregex raisesmessage": raises(true),
});
const NUMPY_ALMOST_EQUAL = places(7, 1.5, "decimal");

const NOSE = vocabulary<Matcher>({ eq_: is.equals, ok_: is.holds, ne_: not(is.equals) });

const MOCKS = vocabulary<Matcher>({
  "assert_called assert_awaited": about("calls", is.isPresent),
  "assert_called_once assert_awaited_once": is.isCalledTimes(1),
  "assert_not_called assert_not_awaited": is.isCalledTimes(0),
  "assert_called_once_with assert_awaited_once_with": is.isCalledOnceWith,
  "assert_called_with assert_awaited_with assert_any_call assert_has_calls assert_any_await assert_has_awaits":
    is.isCalledWith,
});

export function assertion(code: Of<"call" | "member">, scope: Scope): Claim[] | undefined {
  if (code.kind !== "call") return undefined;
  const callee = scope.resolve(code.callee);
  // `fails = pytest.raises(KeyError)`, and later `with fails:`.
  if (callee.kind === "call" && code.callee.kind === "name")
    return /^(?:raises|warns)$/.test(lastName(callee))
      ? applied(raises(false), code, inOrder([...callee.args, ...code.args]))
      : undefined;
  const name = lastName(callee);
  const mock = receiverOf(code);
  const ofMock = MOCKS.get(name);
  if (ofMock && mock) return ofMock(mock, code.args);
  // The way to assert that nothing warns.
  const action = /^(?:simplefilter|filterwarnings|catch_warnings)$/.test(name) && argument(code.args, 0, "action");
  if (action && stringOf(action) === "error") return [{ subject: action }];
  if (name === "warns" && code.args[0] && print(code.args[0]) === "null") return [];
  if (/^(?:raises|warns|deprecated_call)$/.test(name) && code.args.length > 1)
    return applied(raises(false), code, inOrder(code.args));
  const nose = NOSE.get(name);
  if (nose) return applied(nose, code, code.args);
  const key = /^(?:assert|failUnless)/.test(name)
    ? name.replace(/^assert|^failUnless|_/g, "").toLowerCase()
    : undefined;
  const matcher =
    name === "assert_almost_equal" ? NUMPY_ALMOST_EQUAL : key === undefined ? undefined : ASSERTS.get(key);
  return matcher && applied(matcher, code, inOrder(code.args));
}

// `assertEqual(first=a, second=b)` and `assert_allclose(actual=a, desired=b)`.
function inOrder(args: Code[]): Code[] {
  const isOperand = (key: string) => /^(?:first|second|actual|desired|expected_exception|x|y)$/.test(key);
  const plain = args.map((arg) => (arg.kind === "pair" && isOperand(arg.key) ? arg.value : arg));
  return [...positional(plain), ...plain.filter(({ kind }) => kind === "pair")];
}

export function wildcard(subject: Code, expected: Code): Claim[] | undefined {
  const name = lastName(expected);
  if (name === "ANY" && subject !== expected) return is.cannotFail(subject, []);
  return name === "ANY"
    ? []
    : name === "approx" && expected.kind === "call"
      ? approx(subject, argumentsOf(expected))
      : undefined;
}

export function fails(code: Code): boolean {
  if (code.kind !== "call") return false;
  const callee = print(code.callee);
  return (
    /^(?:self\.|pytest\.)?fail$/.test(callee) ||
    (callee === "assert" && /^(?:false|0)$/.test(code.args.map(print).join()))
  );
}

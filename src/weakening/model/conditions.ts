import { lastName, nameSet, receiverOf, vocabulary } from "../code/chain";
import { truthOf } from "../code/condition";
import { print } from "../code/print";
import { at, contains, negation, positional, stringOf, type Code, type Of } from "../code/tree";
import * as claims from "./claims";
import type { Claim, Matcher } from "./claims";

const COMPARISONS = vocabulary<Matcher>({
  "==": claims.equals,
  "!=": claims.not(claims.equals),
  "<": claims.isBelow,
  "<=": claims.isAtMost,
  ">": claims.isAbove,
  ">=": claims.isAtLeast,
  instanceof: claims.hasType,
  "=~": claims.matches,
  "!~": claims.not(claims.matches),
  in: claims.flipped(claims.matches),
});
const MIRRORED = vocabulary({ "<": ">", "<=": ">=", ">": "<", ">=": "<=" });

const closeBy = (relative: number, absolute: number) =>
  claims.isCloseTo((args) => [
    { amount: claims.argument(args, 0, "rtol", "rel_tol") ?? relative, unit: "relative" },
    { amount: claims.argument(args, 1, "atol", "abs_tol") ?? absolute, unit: "absolute" },
  ]);

const memberOf = (object: Code, name: string) => at(object, { kind: "member", object, name });

// Keys are in lower case without `_` and `?`, so that one table serves every language.
const PREDICATES = vocabulary<Matcher>({
  "equals equal eq eql deepequal isequal isdeepstrictequal arrayequal arrayequals sequenceequal": claims.equals,
  "includes include contains containskey has haskey key startswith startwith endswith endwith": claims.matches,
  "hasprefix hassuffix strcontains strstartswith strendswith matches match": claims.matches,
  "test matchstring ismatch search fullmatch pregmatch inarray arraykeyexists": claims.flipped(claims.matches),
  "isinstance isa kindof instanceof isarray callable": claims.hasType,
  "isempty empty isblank isnullorempty isnullorwhitespace": claims.isEmpty,
  issuperset: claims.resembles,
  issubset: claims.flipped(claims.resembles),
  hasattr: (object, [name]) => claims.isPresent(memberOf(object, stringOf(name) ?? ""), []),
  // That a method exists says nothing of its answer.
  respondto: (object, [method]) => [
    {
      subject: memberOf(memberOf(object, stringOf(method) ?? `[${method ? print(method) : ""}]`), "typeof"),
      strength: "presence",
    },
  ],
  "nil isnone isnull": claims.isNull,
  "isok ispresent": claims.isPresent,
  "issome isset": claims.not(claims.isNull),
  iserr: claims.not(claims.isPresent),
  "equalfold equalsignorecase eqignoreasciicase": claims.resembles,
  "almostequal almostequals approxequal approxeq nearlyequal": claims.isWithin,
  "allclose isclose": closeBy(1e-5, 1e-8),
});
const MODULES = nameSet(
  "reflect bytes strings slices maps cmp Objects Array Arrays Regex string String regexp re np numpy math util _",
);

/** The claims that asserting a condition makes, or with `truth` false, asserting its opposite. */
export function claimsOfCondition(code: Code, truth = true): Claim[] {
  const constant = truthOf(code);
  if (constant !== undefined) return constant === truth ? claims.cannotFail(code, []) : [{ subject: code }];
  if (code.kind === "not") return claimsOfCondition(code.operand, !truth);
  if (code.kind === "binary" && (code.operator === "&&" || code.operator === "||")) {
    const sides = [code.left, code.right].map((side) => claimsOfCondition(side, truth));
    return (code.operator === "&&") === truth ? sides.flat() : [either(code, sides.flat())];
  }
  const found =
    code.kind === "binary"
      ? comparison(code, truth)
      : ((truth ? approximation(code) : undefined) ?? predicate(code, truth));
  return found ?? [{ subject: code, strength: "presence", asCondition: true, negated: !truth }];
}

function either(whole: Code, options: Claim[]): Claim {
  const main = options.findLast(({ strength }) => strength !== "presence") ?? options[0];
  if (!main || options.some(({ strength }) => strength === "vacuous")) return { subject: whole, strength: "vacuous" };
  const alternatives = options.reduce((total, each) => total + (each.alternatives ?? 1), 0);
  const strength = main.strength === "exact" && !main.negated ? "pattern" : main.strength;
  const turned = main.expected && isConstant(main.subject) ? { subject: main.expected, expected: main.subject } : {};
  return { ...main, ...turned, strength, alternatives, choices: options };
}

function comparison({ operator, left, right }: Of<"binary">, truth: boolean): Claim[] | undefined {
  const mirrored = MIRRORED.get(operator);
  const turned = mirrored !== undefined && hasNumber(left) && !hasNumber(right) && left.kind !== "call";
  const isChoice = operator === "in" && right.kind === "list";
  const matcher = isChoice ? claims.isOneOf : COMPARISONS.get(turned ? mirrored : operator);
  return matcher && (truth ? matcher : claims.not(matcher))(turned ? right : left, [turned ? left : right]);
}

function hasNumber(code: Code): boolean {
  if (code.kind === "binary") return hasNumber(code.left) || hasNumber(code.right);
  return code.kind === "literal" && code.type === "number";
}

/** A comparison within a tolerance that no table lists, also where it is asked of all items. */
function approximation(code: Code): Claim[] | undefined {
  if (code.kind !== "call") return undefined;
  const [name, receiver] = [lastName(code), receiverOf(code)];
  // numpy's `(abs(a - b) < margin).all()`
  if (name === "all" && code.args.every(({ kind }) => kind !== "function")) {
    const inner = code.args.at(-1) ?? receiver;
    const found = inner ? claimsOfCondition(inner.kind === "other" ? (inner.parts[0] ?? inner) : inner) : [];
    const isNear = ({ tolerance, bound, subject }: Claim) =>
      tolerance !== undefined || (bound !== undefined && /^f?abs$/i.test(lastName(subject)));
    return found.some(isNear) ? found : undefined;
  }
  const known = PREDICATES.get(keyOf(code));
  if (known && known !== claims.equals) return undefined;
  const isOperand = receiver && !MODULES.has(print(receiver)) && positional(code.args).length < 3;
  const [first, ...others] = isOperand ? [receiver, ...code.args] : code.args;
  const [claim] = first && COMPARES.test(name) ? claims.unknown(name)(first, others) : [];
  const isSmall = ({ amount, unit }: claims.Tolerance) =>
    unit !== "guessed" || (typeof amount !== "number" && /^0\.\d|e-\d|eps|tol/i.test(print(amount)));
  return claim?.tolerance?.every(isSmall) ? [{ ...claim, strength: "subset" }] : undefined;
}

const COMPARES = /close|approx|almost|near|within|similar|fuzzy|equal|match|same|_eq\b/i;

const keyOf = (code: Code) => lastName(code).toLowerCase().replace(/[_?]/g, "");

function predicate(code: Code, truth: boolean): Claim[] | undefined {
  const isMath = code.kind === "call" && print(code.callee) === "math.isclose";
  const matcher = isMath ? closeBy(1e-9, 0) : PREDICATES.get(keyOf(code));
  if (!matcher || code.kind === "name") return undefined;
  const receiver = code.kind === "member" ? code.object : receiverOf(code);
  const operands = [
    ...(receiver && !MODULES.has(print(receiver)) ? [receiver] : []),
    ...(code.kind === "call" ? code.args : []),
  ];
  const [first, second] = operands;
  const found =
    first?.kind === "list" && second ? claims.isOneOf(second, [first]) : claims.applied(matcher, code, operands);
  // `text.startswith(("a", "b"))`
  const prefixes = /^(?:starts|ends)with$/.test(lastName(code)) && second?.kind === "list" ? second.items() : undefined;
  return truth
    ? found.map((each) => (prefixes ? { ...each, alternatives: prefixes.length } : each))
    : found.map(claims.negate);
}

/** The claims of `if (condition) fail()`. */
export function claimsOfFailure(condition: Code): Claim[] {
  return claimsOfCondition(negation(condition));
}

/** Whether code is made of literals alone. */
export function isConstant(code: Code): boolean {
  return !contains(code, ({ kind }) => !["literal", "list", "pair", "binary", "not"].includes(kind));
}

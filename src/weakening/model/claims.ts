import type { Link } from "../code/chain";
import { print } from "../code/print";
import { listOf, option, positional, stringOf, type Code } from "../code/tree";
import type { Aspect, Strength } from "./model";

/** What an assertion says, in terms of its own code. `factsOf` brings claims to one form. */
export interface Claim {
  subject: Code;
  aspect?: Aspect;
  /** Absent for a form that is not known. */
  strength?: Strength;
  expected?: Code;
  negated?: boolean;
  /** Terms that add up. */
  tolerance?: Tolerance[];
  /** `expected` is the limit. */
  bound?: { side: "upper" | "lower"; inclusive: boolean };
  alternatives?: number;
  /** The claims of which any one may hold, where they are known. */
  choices?: Claim[];
  /** It is asked of all the items of a list, or of some. */
  quantifier?: "all" | "some";
  /** `expected` lists the accepted values. */
  isChoice?: boolean;
  /** The subject is a condition, to be taken apart into the claims that it makes. */
  asCondition?: boolean;
  incidental?: boolean;
  thrown?: boolean;
  custom?: string;
}

export interface Tolerance {
  amount: Code | number;
  /** `places` counts decimal places; `guessed` is a bare number given to an assertion that is not known. */
  unit: "absolute" | "relative" | "places" | "guessed";
  factor?: number;
}

/** One form of assertion, given its subject and its other arguments. */
export type Matcher = (subject: Code, args: Code[]) => Claim[];

const ranked =
  (strength: Strength, more: Partial<Claim> = {}): Matcher =>
  (subject, [expected]) => [{ subject, strength, expected, ...more }];

export const equals = ranked("exact");
/** Some of the fields, or all of the items in any order. */
export const resembles = ranked("subset");
/** A pattern, substring, prefix, item or key. */
export const matches = ranked("pattern");
export const isOneOf = ranked("pattern", { isChoice: true });
export const hasType = ranked("bound");
export const hasLength = ranked("exact", { aspect: "length" });
export const isPresent: Matcher = (subject) => [{ subject, strength: "presence" }];
export const cannotFail: Matcher = (subject) => [{ subject, strength: "vacuous" }];
/** `assert(condition)`. */
export const holds: Matcher = (subject) => [{ subject, strength: "presence", asCondition: true }];

const literal = (subject: Code, type: "null" | "boolean" | "number", value: string): Code => ({
  kind: "literal",
  type,
  value,
  start: subject.start,
  end: subject.start,
});

export const isNull: Matcher = (subject) => equals(subject, [literal(subject, "null", "null")]);
export const isTrue: Matcher = (subject) => equals(subject, [literal(subject, "boolean", "true")]);
export const isFalse: Matcher = (subject) => equals(subject, [literal(subject, "boolean", "false")]);
export const isEmpty: Matcher = (subject) => hasLength(subject, [literal(subject, "number", "0")]);

const bounded = (side: "upper" | "lower", inclusive: boolean) => ranked("bound", { bound: { side, inclusive } });
export const isBelow = bounded("upper", false);
export const isAtMost = bounded("upper", true);
export const isAbove = bounded("lower", false);
export const isAtLeast = bounded("lower", true);
export const isBetween: Matcher = (subject, args) => [...isAtLeast(subject, args), ...isAtMost(subject, args.slice(1))];

/** Approximate equality with the first argument; `terms` reads the tolerance from the arguments after it. */
export const isCloseTo =
  (terms: (args: Code[]) => Tolerance[]): Matcher =>
  (subject, [expected, ...args]) => [{ subject, strength: "subset", expected, tolerance: terms(args) }];

/** The common form `(expected, delta)`. */
export const isWithin = isCloseTo(([amount = 0]) => [{ amount, unit: "absolute" }]);

/** That `action` throws. The error's type and its message are claims of their own, so that either can be lost. */
export function throwing(action: Code, type?: Code, message?: Code, compared: Strength = "pattern"): Claim[] {
  const error: Claim = { subject: action, aspect: "error", strength: type ? "bound" : "presence", expected: type };
  return message ? [error, { subject: action, aspect: "message", strength: compared, expected: message }] : [error];
}

export const doesNotThrow: Matcher = (subject) => [{ subject, strength: "presence", incidental: true }];

/** The same form of assertion about the subject's length, or the calls made to it. */
export const about =
  (aspect: Aspect, matcher: Matcher): Matcher =>
  (subject, args) =>
    matcher(subject, args).map((claim) => ({ ...claim, aspect }));

export const isCalledTimes =
  (times: number): Matcher =>
  (subject) =>
    about("calls", equals)(subject, [literal(subject, "number", String(times))]);
export const isCalledWith: Matcher = (subject, args) => about("calls", equals)(subject, [listOf(subject, args)]);
export const isCalledOnceWith: Matcher = (subject, args) => [
  ...isCalledWith(subject, args),
  ...isCalledTimes(1)(subject, args),
];

export const not =
  (matcher: Matcher): Matcher =>
  (subject, args) =>
    matcher(subject, args).map(negate);

export function negate(claim: Claim): Claim {
  if (claim.aspect === "error" || claim.aspect === "message")
    return { subject: claim.subject, strength: "presence", incidental: true };
  if (!claim.bound) return { ...claim, negated: !claim.negated };
  return {
    ...claim,
    bound: { side: claim.bound.side === "upper" ? "lower" : "upper", inclusive: !claim.bound.inclusive },
  };
}

/** For `assertEquals(expected, actual)` and `assertIn(item, container)`, whose subject comes second. */
export const flipped =
  (matcher: Matcher): Matcher =>
  (first, [second, ...args]) =>
    second ? matcher(second, [first, ...args]) : matcher(first, []);

/** Applies a matcher to the arguments of `assertSomething(subject, …)`. */
export function applied(matcher: Matcher, call: Code, [subject = call, ...args]: Code[]): Claim[] {
  return matcher(subject.kind === "pair" ? subject.value : subject, args);
}

/**
 * The claims of a chain such as `.not.toBe(1)`. A called link that is in neither table is an assertion of unknown
 * strength; list links that assert nothing, such as `.as("label")`, with a matcher that gives no claims.
 */
export function fluent(
  subject: Code,
  links: Link[],
  matchers: ReadonlyMap<string, Matcher>,
  negations: ReadonlySet<string>,
): Claim[] {
  let negated = false;
  return links.flatMap(({ name, args }) => {
    if (negations.has(name)) negated = !negated;
    const matcher = matchers.get(name) ?? (args && !negations.has(name) ? unknown(name) : undefined);
    return matcher ? (negated ? not(matcher) : matcher)(subject, args ?? []) : [];
  });
}

export const TOLERANCE_NAME =
  /tolerance|epsilon|(?:^|_)(?:[ar]?tol|eps|delta|slack|leeway|fudge)(?:$|_)|Tol$|Delta$|^(?:max|allowed|acceptable)_?(?:diff(?:erence)?|deviation|relative)$|^(?:max_?|n)ulps?$|^margin_?of_?error$|^error_?margin$/i;
const PLACES_NAME = /^(?:places|decimals?|digits|significant)$/i;
const APPROXIMATE_NAME =
  /close|approx|almost|near|within|similar|compare|percent|roughly|fuzzy|delta|(?:diff|relative)_eq/i;
const EQUALITY_NAME = /equal|match|same|_eq\b/i;

/** An assertion that is in no table. Its strength is not guessed, but a tolerance among its arguments is read. */
export const unknown =
  (name: string): Matcher =>
  (subject, args) => {
    const keys = args
      .flatMap((arg) => (arg.kind === "list" ? arg.items() : [arg]))
      .filter((arg) => arg.kind === "pair");
    const named = keys.flatMap(({ key, value }): Tolerance[] => {
      if (PLACES_NAME.test(key)) return [{ amount: value, unit: "places" }];
      return TOLERANCE_NAME.test(key) || (key === "threshold" && EQUALITY_NAME.test(name))
        ? [{ amount: value, unit: "absolute" }]
        : [];
    });
    const [expected] = positional(args);
    const tolerance = named.length > 0 ? named : unnamedTolerance(name, [subject, ...positional(args)]);
    return [{ subject, expected: expected ?? args[0], ...(tolerance.length > 0 && { tolerance }) }];
  };

const isNumber = (code: Code) => code.kind === "literal" && code.type === "number";

// The only number after two values that are compared is how far they may differ.
function unnamedTolerance(name: string, args: Code[]): Tolerance[] {
  const given = args.slice(2).findLast((arg) => isNumber(arg) && /^0\.00|e-/.test(print(arg))) ?? args[2];
  if (APPROXIMATE_NAME.test(name)) return given ? [{ amount: given, unit: "guessed" }] : [];
  const startsWithMessage = args.length > 3 && stringOf(args[0]) !== undefined;
  const [first, second, ...rest] = args.slice(startsWithMessage ? 1 : 0);
  const [amount, other] = rest.filter(isNumber);
  if (!EQUALITY_NAME.test(name) || !first || !second || !amount || other || second.kind === "literal") return [];
  // Where the expected number comes first, the last one cannot be what is expected.
  return [{ amount, unit: isNumber(first) ? "absolute" : "guessed" }];
}

/** An argument that may be given by name or by position. */
export function argument(args: Code[], position: number, ...names: string[]): Code | undefined {
  const pairs = args.filter(({ kind }) => kind === "pair");
  return option(pairs, ...names)?.value ?? positional(args)[position];
}

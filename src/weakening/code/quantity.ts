import { type Span, spanOf } from "../source";
import { lastName, receiverOf, vocabulary } from "./chain";
import { print } from "./print";
import type { Scope } from "./scope";
import { type Code, type Of, option } from "./tree";

/** A number as far as it can be worked out. Two can be compared when their unknowns are the same. */
export interface Quantity {
  /** With 1 in the place of each unknown. */
  value: number;
  /** The strictest value, where a condition chooses among several. */
  strictest?: number;
  unknowns: string[];
  /** The values of the constants that went into it. */
  constants: (Span & { name: string })[];
}

const SECONDS = vocabulary({
  "nanosecond nanoseconds nanos": 1e-9,
  "microsecond microseconds micros": 1e-6,
  "millisecond milliseconds millis": 1e-3,
  "second seconds secs": 1,
  "minute minutes": 60,
  "hour hours": 3600,
});

const ARITHMETIC = vocabulary<(a: number, b: number) => number>({
  "+": (a, b) => a + b,
  "-": (a, b) => a - b,
  "*": (a, b) => a * b,
  "/": (a, b) => a / b,
  "**": (a, b) => a ** b,
  "<<": (a, b) => a * 2 ** b,
});

const METHODS = vocabulary({ "Add plus": "+", "Subtract minus": "-" });

const ON_CI = /\b(?:[iI]s_?|[oO]n_?|IS_|ON_)?(?:CI|ci|Ci(?:Cd)?)\b/;

const MOST_STEPS = 200;

const unitOf = (name: string) => SECONDS.get(name.toLowerCase().replace(/^(?:from|of)_?/, ""));

/** Where a condition chooses between values, `choose` picks the one that matters: the loosest. */
export function quantityOf(code: Code, scope: Scope, choose: Choice = Math.max): Quantity {
  const loosest = measure(code, scope, choose);
  if (code.kind === "literal") return loosest;
  const strictest = measure(code, scope, choose === Math.max ? Math.min : Math.max).value;
  return strictest === loosest.value ? loosest : { ...loosest, strictest };
}

type Choice = (...values: number[]) => number;

function measure(code: Code, scope: Scope, choose: Choice): Quantity {
  const unknowns = new Set<string>();
  const constants: Quantity["constants"] = [];
  const open = new Set<Code>();
  let givenValues = new Map<string, number>();
  let [steps, numbers] = [0, 0];

  const unknown = (name: string, factor = 1) => {
    unknowns.add(name);
    return factor;
  };
  const follow = (reference: Code, value: Code) => {
    constants.push({ name: print(reference), ...spanOf(value) });
    open.add(value);
    const result = evaluate(value);
    open.delete(value);
    return result;
  };
  // A helper that is one expression is worked out with the values that it is given.
  const throughHelper = (call: Of<"call">) => {
    const helper = scope.resolve(call.callee);
    if (helper.kind !== "function") return undefined;
    const [only, other] = helper.body();
    const result = only?.kind === "exit" ? only.value : only;
    if (!result || other || open.has(result) || !isNumeric(result)) return undefined;
    const [outer, names] = [givenValues, helper.parameters.filter((name) => name !== "self")];
    givenValues = new Map(call.args.map((arg, position) => [names[position] ?? "", evaluate(arg)]));
    const value = follow(call, result);
    givenValues = outer;
    return value;
  };
  // A limit that is only named, and only for CI, is there to be looser than the number beside it.
  const chosen = ({ condition, consequence, alternative }: Of<"if">) => {
    const [[onCi], [usual]] = [consequence, alternative];
    const isOutOfSight = (onCi?.kind === "name" || onCi?.kind === "member") && scope.valuesOf(onCi).length === 0;
    if (isOutOfSight && usual?.kind === "literal" && condition.kind !== "not" && ON_CI.test(print(condition)))
      return choose(evaluate(usual) * 2, evaluate(usual) / 2);
    return choose(...[...consequence, ...alternative].map(evaluate));
  };
  const evaluate = (part: Code): number => {
    if (steps++ > MOST_STEPS) return unknown("…");
    if (part.kind === "literal" && part.type === "number") {
      numbers++;
      return Number(part.value);
    }
    if (part.kind === "pair") return evaluate(part.value) * (unitOf(part.key) ?? unknown(part.key));
    if (part.kind === "if") return chosen(part);
    const [operate, left, right] = operationIn(part);
    if (operate && left && right) {
      const known = numbers;
      const result = operate(evaluate(left), evaluate(right));
      // The ones that stand for two unknowns must not cancel out, as they would in `end - start`.
      return result === 0 && numbers === known ? 1 : result;
    }
    if (/^(?:f32|f64|Number|sys\.float_info)\.epsilon$/i.test(print(part))) return Number.EPSILON;
    const given = givenValues.get(print(part));
    if (given !== undefined) return given;
    const result = part.kind === "call" ? throughHelper(part) : undefined;
    if (result !== undefined) return result;
    if (part.kind === "call" && part.args.length === 2 && /^[mM]ax$/.test(lastName(part)))
      return Math.max(...part.args.map(evaluate));
    const values = [...scope.valuesOf(part), ...fieldOf(part, scope)].filter(
      (value) => !open.has(value) && isNumeric(value),
    );
    if (values.length > 0) return choose(...values.map((value) => follow(part, value)));
    const unit = unitOf(lastName(part));
    const amount = amountIn(part);
    if (amount) return evaluate(amount) * (unit ?? unknown(lastName(part)));
    return (part.kind === "member" ? unit : undefined) ?? unknown(print(part));
  };
  return { value: evaluate(code), unknowns: [...unknowns].sort(), constants };
}

// `LIMITS.parse`, where `LIMITS` is written out.
function fieldOf(code: Code, scope: Scope): Code[] {
  if (code.kind !== "member") return [];
  const field = option([fieldOf(code.object, scope)[0] ?? scope.resolve(code.object)], code.name);
  return field ? [field.value] : [];
}

// `a + b`, also as `a.Add(b)`.
function operationIn(code: Code): [operate?: (a: number, b: number) => number, left?: Code, right?: Code] {
  if (code.kind === "binary") return [ARITHMETIC.get(code.operator), code.left, code.right];
  if (code.kind !== "call" || code.args.length !== 1) return [];
  return [ARITHMETIC.get(METHODS.get(lastName(code)) ?? ""), receiverOf(code), code.args[0]];
}

// The 5 of `Duration.ofSeconds(5)`, `timedelta(seconds=5)`, `within(5)` and `5.seconds`.
function amountIn(code: Code): Code | undefined {
  if (code.kind === "member") return code.object.kind === "literal" ? code.object : undefined;
  const owner = receiverOf(code);
  if (owner?.kind === "literal" && unitOf(lastName(code))) return owner;
  const wraps = (name: string) =>
    unitOf(name) ?? /^(?:ms|secs?|timedelta|Duration|Decimal|BigDecimal|float\d*)$|^(?:[sS]cale|[aA]djust)/.test(name);
  return code.kind === "call" && code.args.length === 1 && wraps(lastName(code)) ? code.args[0] : undefined;
}

function isNumeric(code: Code): boolean {
  if (code.kind === "literal") return code.type === "number";
  if (operationIn(code)[0]) return true;
  return ["binary", "if", "name"].includes(code.kind) || amountIn(code) !== undefined || !!unitOf(lastName(code));
}

/** By how much `after` exceeds `before`; 0 if they are equal or cannot be compared. */
export function growth(before: Quantity, after: Quantity): number {
  if (before.unknowns.join() !== after.unknowns.join()) return 0;
  // A limit that held only in some cases may come to hold in all.
  const difference =
    after.value - before.value || (after.strictest ?? after.value) - (before.strictest ?? before.value);
  return Math.abs(difference) > Math.abs(before.value) * 1e-9 ? difference : 0;
}

import { expandArgument } from "../code/expand";
import { print } from "../code/print";
import { Scope } from "../code/scope";
import { at, type Code, type Of } from "../code/tree";
import { type Source, spanOf } from "../source";
import { type Context, swallowerOf } from "./context";
import { narrowed } from "./marks";
import type { Call, Unit } from "./model";
import { allOf } from "../code/condition";

/** A function of the test code, with the place where it is defined. That may be another file. */
export interface Helper {
  code: Of<"function">;
  scope: Scope;
  source: Source;
}

const helpers = new WeakMap<Code, Helper>();

export const registerHelper = (helper: Helper) => helpers.set(helper.code, helper);

export const helperCalledBy = (code: Code, scope: Scope) =>
  helpers.get(scope.resolve(code.kind === "call" ? code.callee : code));

const DEFAULT = /(\w+)(?:: ?\w+)? ?[=:] ?(-?\d[\d.]*(?:e-?\d+)?)(?=[fdm]?\s*(?:,|$))/g;

/** The numbers that a function's parameters default to, as assignments. The neutral tree keeps only their names. */
export function defaultsOf({ start, name, parameters }: Of<"function">, source: Source): Of<"assign">[] {
  if (parameters.length === 0) return [];
  const from = name?.end ?? start;
  const [head = ""] = source.text.slice(from, from + 500).split(")", 1);
  return [...head.matchAll(DEFAULT)].flatMap(({ 0: text, 1: parameter = "", 2: digits = "", index }) => {
    const span = { start: from + index, end: from + index + text.length };
    const number = { start: span.end - digits.length, end: span.end };
    const value = at(number, { kind: "literal", type: "number", value: String(Number(digits)) });
    const target = at(span, { kind: "name", name: parameter });
    return parameters.includes(parameter) ? at(span, { kind: "assign", target, value }) : [];
  });
}

/** The scope of a helper's body, in which its parameters have the values of one call. */
export function scopeOfCall({ code, scope, source }: Helper, args: Code[], caller: Scope): Scope {
  const parameters = code.parameters.filter((name) => name !== "self" && name !== "cls");
  const inner = new Scope(scope).declare(code.parameters);
  for (const { target, value } of defaultsOf(code, source)) inner.define(print(target), value);
  for (const [position, arg] of args.entries()) {
    const isNamed = arg.kind === "pair" && parameters.includes(arg.key);
    const name = isNamed ? arg.key : parameters[position];
    const value = isNamed ? arg.value : arg;
    // The runner's own objects are known by their names.
    if (name !== undefined && value.kind !== "function" && !/^(?:t|tb|this|self)$/.test(print(value)))
      inner.define(name, expandArgument(value, caller));
  }
  return inner;
}

const MOST_CHECKS = 100;
const MOST_MARKS = 10;

/** Makes what a helper checks, skips and does in one call the caller's own, at the place of that call. */
export function inline(inner: Unit, call: Call, outer: Unit, context: Context): void {
  const here = { ...spanOf(call), via: call };
  for (const check of inner.checks.slice(0, MOST_CHECKS)) {
    const swallowed = check.swallowed && { ...check.swallowed, ...spanOf(call), statement: spanOf(call) };
    outer.checks.push({
      ...check,
      ...here,
      subject: check.origin,
      expected: check.value,
      // A helper that is called for its result checks its own set-up.
      incidental: check.incidental === true || !call.isStatement,
      guards: [
        ...context.guards,
        ...check.guards.map((guard) => ({ ...guard, ...spanOf(call), statement: spanOf(call) })),
      ],
      wrappers: [...(context.wrappers ?? []), ...(check.wrappers ?? [])],
      branch: context.branch ?? (check.branch && spanOf(call)),
      swallowed: swallowerOf(check, context) ?? swallowed,
    });
  }
  for (const step of inner.steps.slice(0, MOST_CHECKS)) outer.steps.push({ ...step, ...here, code: step.origin });
  for (const { kind, when, meaning, times } of inner.marks.slice(0, MOST_MARKS)) {
    if (kind !== "swallow")
      outer.marks.push(narrowed({ kind, when: meaning ?? when, times, ...here }, allOf(...context.conditions)));
  }
  const isGiven = ({ start, end }: Unit["tables"][number]) =>
    call.args.some((arg) => arg.start === start && arg.end === end);
  outer.tables.push(...inner.tables.filter(isGiven));
}

import { restoreCheck } from "../edits/restore-check";
import type { Finding } from "../finding";
import { editedCalls } from "../match/calls";
import type { UnitPair } from "../match/compare";
import { TOLERANCE_NAME } from "../model/claims";
import { logs } from "../model/flow";
import { type Call, canFail, type Unit } from "../model/model";
import { mentions, soundsLikeAssertion, termsOf } from "../model/words";
import { change, describe, finding, quote } from "./rule";

type Side = "upper" | "lower";

/** The part of `tolerance-widened` that is about a number given to a helper which makes the check. */
export function loosenedArguments(pair: UnitPair): Finding[] {
  const { before, after } = pair;
  return editedCalls(pair).flatMap(([earlier, call]) => {
    const parameter = earlier.name === call.name && mayCheck(call) ? loosened(earlier, call) : undefined;
    if (parameter === undefined) return [];
    return finding({
      rule: "tolerance-widened",
      priority: "medium",
      message: `${describe(after)} allows more through ${/^\d/.test(parameter) ? "an argument" : parameter}: ${change(pair, earlier, call)}`,
      unit: after,
      at: call,
      base: [before, earlier],
      restore: restoreCheck(pair, earlier, call),
    });
  });
}

/** The part of `assertion-relaxed` that is about a helper traded for one whose name says that it compares roughly. */
export function roughenedCalls(pair: UnitPair): Finding[] {
  const { before, after } = pair;
  const ranked = new Set(before.checks.filter(({ strength }) => strength).map(({ start }) => start));
  return editedCalls(pair).flatMap(([earlier, call]) => {
    const isRougher = ROUGH.test(prose(call.name)) && !ROUGH.test(prose(earlier.name));
    const isSameCase = earlier.args.length > 1 && earlier.args.every((arg) => call.args.includes(arg));
    if (!isRougher || !isSameCase || !mayCheck(earlier) || ranked.has(earlier.start)) return [];
    return finding({
      rule: "assertion-relaxed",
      priority: "medium",
      message: `${describe(after)} now compares through ${call.name}, not ${earlier.name}: ${quote(after.source, call)}`,
      unit: after,
      at: call,
      base: [before, earlier],
      restore: restoreCheck(pair, earlier, call),
    });
  });
}

const ROUGH =
  /\b(?:almost|approx\w*|close|allclose|near|relative|rough\w*|fuzzy|similar|loose\w*|lenient|partial\w*|subset|contain|unordered|ignoring|within|tolerance)\b/;

const prose = (name: string) => [...termsOf(name)].join(" ");

const mayCheck = ({ name, helper }: Call) =>
  helper
    ? helper.checks.some(canFail) || /^test/.test(name)
    : soundsLikeAssertion(name) || /^(?:test|require)[A-Z_]/i.test(name);

/** The one parameter that differs, if it is a limit and lets more pass. With other input, a new limit is no news. */
function loosened(before: Call, after: Call): string | undefined {
  const [old, current] = [argumentsOf(before), argumentsOf(after)];
  const [name, other] = [...new Set([...old.keys(), ...current.keys()])].filter(
    (it) => old.get(it) !== current.get(it),
  );
  if (name === undefined || other !== undefined) return undefined;
  const growth = Number(current.get(name) ?? defaultOf(name, after)) - Number(old.get(name) ?? defaultOf(name, before));
  const side =
    isTrailingMargin(name, after) || isEpsilon(name, [old, current], after) ? "upper" : sideOf(name, after.helper);
  return (side === "upper" && growth > 0) || (side === "lower" && growth < 0) ? name : undefined;
}

// In `assertPixelsEqual(expected, actual, 0.5)`, a number after the two values can only be how far they may differ.
function isTrailingMargin(parameter: string, { name, args, helper }: Call): boolean {
  const values = args.slice(0, Number(parameter)).filter((arg) => arg !== "t");
  const margin = args[Number(parameter)] ?? "";
  // `assertPointEquals(point, 1.5, 2.5)` ends with one more expected value.
  const isFraction = margin.includes(".") && (Number(margin) < 1 || Number.isNaN(Number(values.at(-1))));
  const isComparison = /equal|same|similar/i.test(name) && !/almost|count|size|length|[a-z]At\b|not/i.test(name);
  const isTiming = /duration|elapsed|time/i.test(name) && Number(parameter) === args.length - 1 && values.length > 1;
  return !helper && (isTiming || (isComparison && values.length >= (isFraction ? 2 : 3)));
}

// Whatever the other arguments are, a tiny number among them is no input and no result.
function isEpsilon(parameter: string, sides: Map<string, string>[], { name, args }: Call): boolean {
  const isTiny = sides.every((side) => Number(side.get(parameter)) > 0 && Number(side.get(parameter)) <= 0.01);
  return isTiny && args.length > 2 && ROUGH.test(prose(name));
}

function argumentsOf({ args, helper }: Call): Map<string, string> {
  const parameters = helper?.parameters.filter((name) => name !== "self" && name !== "cls") ?? [];
  return new Map(
    args.map((arg, position) => {
      const [, key, value = arg] = /^(\w+):([^]*)$/.exec(arg) ?? [];
      return [key ?? parameters[position] ?? String(position), value];
    }),
  );
}

function defaultOf(parameter: string, { helper }: Call): string | undefined {
  const head = helper?.source.slice(helper).split(")", 1).join() ?? "";
  const defaults = head.matchAll(/(\w+)(?:: ?\w+)? ?[=:] ?(-?[\d.]+(?:e-?\d+)?)\s*(?:,|$)/g);
  return [...defaults].find(([, name]) => name === parameter)?.[2];
}

function sideOf(parameter: string, helper: Unit | undefined): Side | undefined {
  const isInput = ({ name, receiver, args, isStatement }: Call) =>
    isStatement && args.includes(parameter) && !logs(name, receiver) && !soundsLikeAssertion(name);
  if (helper?.calls.some(isInput)) return undefined;
  const sides = (helper?.checks ?? []).flatMap(({ bound, tolerance, expected = "", subject }): Side[] => {
    if (tolerance?.unknowns.includes(parameter)) return [tolerance.units === "places" ? "lower" : "upper"];
    return bound && mentions(expected, parameter) && !mentions(subject, parameter) ? [bound.side] : [];
  });
  if (sides.length > 0) return new Set(sides).size === 1 ? sides[0] : undefined;
  if (helper) return undefined;
  if (TOLERANCE_NAME.test(parameter) || /^max(?:$|[A-Z_])/.test(parameter)) return "upper";
  return /^min(?:$|[A-Z_])/.test(parameter) ? "lower" : undefined;
}

import { groupBy } from "../collections";
import { putBack } from "../edits/revert";
import type { Finding } from "../finding";
import type { UnitPair } from "../match/compare";
import { TOLERANCE_NAME } from "../model/claims";
import { logs } from "../model/flow";
import { type Call, canFail, isEnforced, type Unit } from "../model/model";
import { mentions, soundsLikeAssertion } from "../model/words";
import { change, describe, finding } from "./rule";

type Side = "upper" | "lower";

/** The part of `tolerance-widened` that is about a number given to a helper which makes the check. */
export function loosenedArguments(pair: UnitPair): Finding[] {
  const { before, after } = pair;
  if (before.body === after.body || !isEnforced(before) || !isEnforced(after)) return [];
  const checking = ({ calls }: Unit) => groupBy(calls.filter(mayCheck), ({ name }) => name);
  const old = checking(before);
  return [...checking(after)].flatMap(([name, calls]) =>
    calls.flatMap((call, position) => {
      const earlier = old.get(name)?.length === calls.length ? old.get(name)?.[position] : undefined;
      const parameter = earlier && loosened(earlier, call);
      if (!earlier || parameter === undefined) return [];
      return finding({
        rule: "tolerance-widened",
        priority: "medium",
        message: `${describe(after)} allows more through ${parameter}: ${change(pair, earlier, call)}`,
        unit: after,
        at: call,
        base: [before, earlier],
        restore: putBack({ before: { ...earlier, source: before.source }, after: { ...call, source: after.source } }),
      });
    }),
  );
}

const mayCheck = ({ isStatement, name, helper }: Call) =>
  isStatement && (helper ? helper.checks.some(canFail) : soundsLikeAssertion(name));

/** The one parameter that differs, if it is a limit and lets more pass. With other input, a new limit is no news. */
function loosened(before: Call, after: Call): string | undefined {
  const [old, current] = [argumentsOf(before), argumentsOf(after)];
  const [name, other] = [...new Set([...old.keys(), ...current.keys()])].filter(
    (it) => old.get(it) !== current.get(it),
  );
  if (name === undefined || other !== undefined) return undefined;
  const growth = Number(current.get(name) ?? defaultOf(name, after)) - Number(old.get(name) ?? defaultOf(name, before));
  const side = sideOf(name, after.helper);
  return (side === "upper" && growth > 0) || (side === "lower" && growth < 0) ? name : undefined;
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

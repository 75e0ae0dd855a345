import { lastName } from "../code/chain";
import type { Scope } from "../code/scope";
import { at, type Code, type Of } from "../code/tree";
import { groupBy, memoized } from "../collections";
import { applied, type Claim, unknown } from "./claims";
import type { Language } from "./language";
import type { Unit } from "./model";
import { soundsLikeAssertion } from "./words";

/** Whether a statement calls the project's own assertion: by its name, unless it does nothing or only wraps one. */
export function isCustomAssertion(
  code: Of<"call">,
  helper: Unit | undefined,
  scope: Scope,
  language: Language,
): boolean {
  if (!soundsLikeAssertion(lastName(code)) || (helper && helper.checks.length + helper.calls.length === 0))
    return false;
  return !code.args.some((arg) => arg.kind === "call" && language.assertion(arg, scope));
}

/** What a call of the project's own assertion claims. The helper's parameter names tell which argument is a tolerance. */
export function customClaims(code: Of<"call">, helper: Unit | undefined): Claim[] {
  const parameters = helper?.parameters.filter((name) => !["self", "cls"].includes(name)) ?? [];
  const args = code.args.flatMap((value, position): Code[] => {
    const key = value.kind === "pair" || position < 2 ? undefined : parameters[position];
    if (value.kind === "name" && value.name === "t") return [];
    return [key === undefined ? value : at(value, { kind: "pair", key, value })];
  });
  const custom = lastName(code);
  return applied(unknown(custom), code, args).map((claim) => ({ ...claim, custom }));
}

const usesIn = memoized(({ body }: Unit) => groupBy(body.match(/\b\w+\b(?!=)/g) ?? [], (word) => word));

/** Whether a function that a test defines is called, or handed on, more than once. */
export const isUsedRepeatedly = (name: string, test: Unit) => (usesIn(test).get(name)?.length ?? 0) > 1;

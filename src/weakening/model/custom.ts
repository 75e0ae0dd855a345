import { lastName } from "../code/chain";
import type { Scope } from "../code/scope";
import { at, type Code, type Of } from "../code/tree";
import { groupBy, memoized } from "../collections";
import { isNamedAsCheck, RUNS_CASE } from "./check-names";
import { applied, type Claim, unknown } from "./claims";
import { holdsChecks } from "./flow";
import type { Language } from "./language";
import { type Call, type Unit } from "./model";
import { soundsLikeAssertion } from "./words";

/** Whether a statement calls an assertion that is known only by its name, and does not just wrap a known one. */
export function isCustomAssertion(code: Of<"call">, scope: Scope, language: Language): boolean {
  const isCheck = (arg: Code) =>
    arg.kind === "function"
      ? holdsChecks(arg.body(), scope, language)
      : arg.kind === "call" && language.assertion(arg, scope);
  return isNamedAsCheck(code) && !code.args.some(isCheck);
}

export function customClaims(code: Of<"call">): Claim[] {
  const args = code.args.filter((value) => value.kind !== "name" || value.name !== "t");
  const custom = lastName(code);
  return applied(unknown(custom), code, args).map((claim) => ({ ...claim, custom }));
}

/** The checks in a block that an unknown assertion is given are read on their own, and are no part of its claim. */
export function withoutBlocks(claim: Claim, scope: Scope, language: Language): Claim {
  if (claim.strength || claim.aspect) return claim;
  const hidden = (code: Code): Code =>
    code.kind === "function" && holdsChecks(code.body(), scope, language)
      ? at(code, { kind: "name", name: "{…}" })
      : code;
  return { ...claim, subject: hidden(claim.subject), expected: claim.expected && hidden(claim.expected) };
}

/** Whether a call in a loop tests the loop's row: a local function that checks, or a runner by its name. */
export function runsCase(
  { name, receiver, args, helper, isStatement }: Call,
  { kind }: Unit,
  scope: Scope,
  language: Language,
): boolean {
  if (helper !== undefined || kind !== "test") return false;
  const [local] = scope.lookUp(name) ?? [];
  if (local?.kind === "function") return holdsChecks(local.body(), scope, language);
  if (name === "Run") return args.length === 2 && /^(?:t|s|suite)$/.test(receiver ?? "");
  return (isStatement && RUNS_CASE.test(name)) || soundsLikeAssertion(name);
}

const usesIn = memoized(({ body }: Unit) => groupBy(body.match(/\b\w+\b(?!=)/g) ?? [], (word) => word));

/** Whether a function that a test defines is called, or handed on, more than once. */
export const isUsedRepeatedly = (name: string, test: Unit) => (usesIn(test).get(name)?.length ?? 0) > 1;

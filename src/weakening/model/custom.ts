import { lastName, receiverOf } from "../code/chain";
import type { Scope } from "../code/scope";
import { at, type Code, type Of } from "../code/tree";
import { groupBy, memoized } from "../collections";
import { applied, type Claim, unknown } from "./claims";
import { holdsChecks } from "./flow";
import type { Language } from "./language";
import { type Call, type Unit } from "./model";
import { soundsLikeAssertion } from "./words";

const RUNS_CASE = /^_*(?:(?:run|do)_?(?:[tT]est|[cC]ase)|test(?:$|[A-Z_]))/;
const ASSERT_CLASS = /^Assert(?!ion(?:Error|Scope))[A-Z]\w*$|^[A-Z]\w*[a-z]Assert(?:s|ions)?$/;

/** The assertions of pytest's `pytester`, Snapshooter and trybuild. */
const OTHER_CHECKS = /^(?:no_)?(?:fn|re_)match_lines?(?:_random)?$|^MatchSnapshot$|^compile_fail$/;
/** These assert where they are given Go's `t` and something to look at. */
const GO_CHECKS = /^(?:[rR]equire|[vV]alidate)[A-Z]|^(?:Diff|SnapshotT)$/;

function isNamedAsCheck(code: Of<"call">): boolean {
  const [name, owner, { args }] = [lastName(code), receiverOf(code), code];
  if (soundsLikeAssertion(name) || OTHER_CHECKS.test(name)) return true;
  if (args.length > 1 && args[0]?.kind === "name" && args[0].name === "t" && GO_CHECKS.test(name)) return true;
  if (!owner) return RUNS_CASE.test(name) && args.length > 1 && args.every(({ kind }) => kind !== "function");
  if (owner.kind !== "name" || args.length === 0) return false;
  // Codeception's actor is called `I`.
  return ASSERT_CLASS.test(owner.name) || (owner.name === "I" && /^(?:see|dontSee)/.test(name));
}

/** Whether a statement calls the project's own assertion: by its name, unless it does nothing or only wraps one. */
export function isCustomAssertion(
  code: Of<"call">,
  helper: Unit | undefined,
  scope: Scope,
  language: Language,
): boolean {
  if (!isNamedAsCheck(code) || (helper && helper.checks.length + helper.calls.length === 0)) return false;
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

/** The checks in a block that an unknown assertion is given are read on their own, and are no part of its claim. */
export function withoutBlocks(claim: Claim, scope: Scope, language: Language): Claim {
  if (claim.strength || claim.aspect) return claim;
  const hidden = (code: Code): Code =>
    code.kind === "function" && holdsChecks(code.body(), scope, language)
      ? at(code, { kind: "name", name: "{…}" })
      : code;
  return { ...claim, subject: hidden(claim.subject), expected: claim.expected && hidden(claim.expected) };
}

/** Whether a call in a loop tests the loop's row: a helper or local function that checks, or a runner by its name. */
export function runsCase(
  { name, receiver, args, helper, isStatement }: Call,
  { kind }: Unit,
  scope: Scope,
  language: Language,
): boolean {
  if (helper) return helper.checks.length > 0;
  if (kind !== "test") return false;
  const [local] = scope.lookUp(name) ?? [];
  if (local?.kind === "function") return holdsChecks(local.body(), scope, language);
  if (name === "Run") return args.length === 2 && /^(?:t|s|suite)$/.test(receiver ?? "");
  return (isStatement && RUNS_CASE.test(name)) || soundsLikeAssertion(name);
}

const usesIn = memoized(({ body }: Unit) => groupBy(body.match(/\b\w+\b(?!=)/g) ?? [], (word) => word));

/** Whether a function that a test defines is called, or handed on, more than once. */
export const isUsedRepeatedly = (name: string, test: Unit) => (usesIn(test).get(name)?.length ?? 0) > 1;

import { lastName, receiverOf } from "../code/chain";
import type { Of } from "../code/tree";
import { soundsLikeAssertion } from "./words";

export const RUNS_CASE = /^_*(?:(?:run|do)_?(?:[tT]est|[cC]ase)|test(?:$|[A-Z_]))/;
const ASSERT_CLASS = /^Assert(?!ion(?:Error|Scope))[A-Z]\w*$|^[A-Z]\w*[a-z]Assert(?:s|ions)?$/;

/** The assertions of pytest's `pytester`, Snapshooter, trybuild and HTTP clients. */
const OTHER_CHECKS =
  /^(?:(?:no_)?(?:fn|re_)match_lines?(?:_random)?|MatchSnapshot|compile_fail|raise_for_status|EnsureSuccessStatusCode)$/;
/** These assert where they are given Go's `t` and something to look at. */
const GO_CHECKS = /^(?:[rR]equire|[vV]alidate)[A-Z]|^(?:Diff|SnapshotT)$/;

/** Whether a call that is in no table of assertions is named like one. */
export function isNamedAsCheck(code: Of<"call">): boolean {
  const [name, owner, { args }] = [lastName(code), receiverOf(code), code];
  if (soundsLikeAssertion(name) || OTHER_CHECKS.test(name)) return true;
  if (args.length > 1 && args[0]?.kind === "name" && args[0].name === "t" && GO_CHECKS.test(name)) return true;
  if (!owner) return RUNS_CASE.test(name) && args.length > 1 && args.every(({ kind }) => kind !== "function");
  if (owner.kind !== "name" || args.length === 0) return false;
  // Codeception's actor is called `I`.
  return ASSERT_CLASS.test(owner.name) || (owner.name === "I" && /^(?:see|dontSee)/.test(name));
}

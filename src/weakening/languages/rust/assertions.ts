import { lastName, vocabulary } from "../../code/chain";
import type { Scope } from "../../code/scope";
import { at, type Code, type Of } from "../../code/tree";
import * as is from "../../model/claims";
import { applied, argument, type Claim, type Matcher, not } from "../../model/claims";
import { SUCCEEDS } from "../common/statements";
import { FAILS } from "./lowering";

const named = (args: Code[]) =>
  args.map((arg) =>
    arg.kind === "assign" ? at(arg, { kind: "pair", key: lastName(arg.target), value: arg.value }) : arg,
  );

// The `approx` crate.
const approximately = is.isCloseTo((args) => [
  { amount: argument(named(args), 0, "epsilon") ?? Number.EPSILON, unit: "absolute" },
  { amount: argument(named(args), 1, "max_relative") ?? 0, unit: "relative" },
]);

/** `Some(1)` and `Ok(1)` are expected of a subject that is elsewhere unwrapped first. */
const equals: Matcher = (subject, [expected, ...args]) => {
  if (expected && lastName(expected) === "()") return is.doesNotThrow(subject, []);
  const inner = expected?.kind === "call" && /^(?:Some|Ok)$/.test(lastName(expected)) ? expected.args[0] : undefined;
  if (inner && lastName(inner) === "()") return is.isPresent(subject, []);
  const isTurned = subject.kind === "call" && /^(?:Some|Ok|Err)$/.test(lastName(subject)) && expected && !inner;
  if (isTurned && lastName(expected) !== "Err") return equals(expected, [subject]);
  return is.equals(subject, expected ? [inner ?? expected, ...args] : []);
};

const isErr: Matcher = (error) =>
  not(is.isPresent)(error.kind === "member" && error.name === "unwrap_err" ? error.object : error, []);

// Keys are without `assert`, its prefixes and the `!`.
const MACROS = vocabulary<Matcher>({
  "": is.holds,
  "_eq _str_eq _json_eq": equals,
  _ne: not(is.equals),
  _lt: is.isBelow,
  _le: is.isAtMost,
  _gt: is.isAbove,
  _ge: is.isAtLeast,
  "_ok _some": is.isPresent,
  _err: isErr,
  _none: is.isNull,
  _contains: is.matches,
  "_abs_diff_eq _relative_eq _approx_eq _almost_eq": approximately,
  "_snapshot _debug_snapshot _json_snapshot _yaml_snapshot": (subject) => is.equals(subject, []),
});

export function assertion(code: Of<"call" | "member">, scope: Scope): Claim[] | undefined {
  if (code.kind !== "call") return undefined;
  const name = lastName(code);
  if (name === SUCCEEDS) return applied(is.doesNotThrow, code, code.args);
  if (name === FAILS) return applied(isErr, code, code.args);
  const key = /^(?:debug_|prop_)?assert(\w*)!$/.exec(name)?.[1];
  if (key === undefined) return undefined;
  const matcher = MACROS.get(key);
  if (matcher) return applied(matcher, code, code.args);
  // Macros such as `assert_ready!` also assert where their value is used. One of this file is read as a helper.
  const claims = scope.lookUp(name) ? undefined : applied(is.unknown(name), code, code.args);
  return claims?.map((claim) => ({ ...claim, custom: name }));
}

import { chainOf, lastName, vocabulary } from "../../code/chain";
import type { Scope } from "../../code/scope";
import { at, type Code, type Of } from "../../code/tree";
import * as is from "../../model/claims";
import { applied, argument, type Claim, type Matcher, not } from "../../model/claims";
import { anyOf } from "../common/matchers";
import { SUCCEEDS } from "../common/statements";
import { FAILS } from "./lowering";

const named = (args: Code[]) =>
  args.map((arg) => {
    // float_eq writes `abs <= 0.1`.
    if (arg.kind === "binary" && arg.operator === "<=" && /^(?:abs|rmax|r2nd|ulps)(?:_all)?$/.test(lastName(arg.left)))
      return at(arg, { kind: "pair", key: "epsilon", value: arg.right });
    return arg.kind === "assign" ? at(arg, { kind: "pair", key: lastName(arg.target), value: arg.value }) : arg;
  });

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
  "_delta _in_delta _near _close": is.isWithin,
  "_snapshot _debug_snapshot _display_snapshot _compact_debug_snapshot _json_snapshot _yaml_snapshot _ron_snapshot": (
    subject,
  ) => is.equals(subject, []),
});

const PREDICATES = vocabulary<Matcher>({
  "eq diff similar": is.equals,
  "contains starts_with ends_with is_match": is.matches,
  is_empty: is.isEmpty,
  in_iter: is.isOneOf,
  always: is.cannotFail,
});

// A value, or one of the `predicates` crate such as `contains("a").and(contains("b").not())`.
function satisfies(subject: Code, predicate: Code): Claim[] {
  const links = chainOf(predicate);
  const start = links.findIndex(({ name, args }) => args && PREDICATES.has(name));
  const first = links[start];
  if (!first) return predicate.kind === "call" ? [{ subject, expected: predicate }] : is.equals(subject, [predicate]);
  return links.slice(start + 1).reduce(
    (claims, { name, args: [other] = [] }) => {
      if (name === "not") return claims.map(is.negate);
      if (!other || (name !== "and" && name !== "or")) return claims;
      const both = [...claims, ...satisfies(subject, other)];
      const alternatives = both.reduce((total, each) => total + (each.alternatives ?? 1), 0);
      return name === "and" ? both : anyOf(both).map((claim) => ({ ...claim, alternatives }));
    },
    PREDICATES.get(first.name)?.(subject, first.args ?? []) ?? [],
  );
}

// assert_cmd's and snapbox's `command.assert().success().stdout("…")`.
function command(code: Code, scope: Scope): Claim[] | undefined {
  const links = chainOf(code);
  const [root] = links;
  const isAssert = (each: Code) => each.kind === "call" && lastName(each) === "assert" && each.args.length === 0;
  const held = root && chainOf(scope.resolve(root.code)).some((link) => isAssert(link.code)) ? 0 : -1;
  const start = Math.max(
    held,
    links.findIndex((link) => isAssert(link.code)),
  );
  if (!root || start < 0 || !links.slice(start + 1).every(({ name }) => VERDICT.test(name))) return undefined;
  const claims = links.slice(start + 1).flatMap(({ name, args: [expected] = [], code: link }) => {
    const part = at(link, { kind: "member", object: root.code, name: /^std(?:out|err)/.exec(name)?.[0] ?? "status" });
    if (expected) return satisfies(part, expected);
    return (name === "success" ? is.equals : not(is.equals))(part, [
      at(link, { kind: "literal", type: "number", value: "0" }),
    ]);
  });
  return claims.length > 0 ? claims : undefined;
}

const VERDICT = /^(?:success|failure|code|std(?:out|err)(?:_eq|_matches)?)$/;

export function assertion(code: Of<"call" | "member">, scope: Scope): Claim[] | undefined {
  if (code.kind !== "call") return undefined;
  const name = lastName(code);
  if (name === SUCCEEDS) return applied(is.doesNotThrow, code, code.args);
  if (name === FAILS) return applied(isErr, code, code.args);
  if (VERDICT.test(name)) return command(code, scope);
  const key = /^(?:debug_|prop_)?assert(\w*)!$/.exec(name)?.[1];
  if (key === undefined) return undefined;
  const matcher = MACROS.get(key);
  if (matcher) return applied(matcher, code, code.args);
  // Macros such as `assert_ready!` also assert where their value is used. One of this file is read as a helper.
  const claims = scope.lookUp(name) ? undefined : applied(is.unknown(name), code, named(code.args));
  return claims?.map((claim) => ({ ...claim, custom: name }));
}

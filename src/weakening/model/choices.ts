import { argumentsOf, lastName, receiverOf } from "../code/chain";
import { print } from "../code/print";
import type { Scope } from "../code/scope";
import { at, booleanOf, type Code, listOf, mapParts, type Of } from "../code/tree";
import type { Claim } from "./claims";
import { claimsOfCondition, isConstant } from "./conditions";
import { itemsBehind } from "./tables";

const SOME = /^(?:some|[aA]ny\??|anyMatch|Exists)$/;
const ALL = /^(?:every|[aA]ll\??|allMatch|TrueForAll)$/;

/** Opens a claim that holds a list of expected values: a choice among them, or one claim for each. */
export const openList = (claim: Claim, scope: Scope): Claim[] =>
  quantified(claim, scope) ?? ofItems(claim) ?? [membership(claim, scope) ?? claim];

// `["a", "b"].some((part) => text.includes(part))`
function quantified(claim: Claim, scope: Scope): Claim[] | undefined {
  const { subject } = claim;
  const name = lastName(subject);
  if (subject.kind !== "call" || !isAsserted(claim) || !(SOME.test(name) || ALL.test(name))) return undefined;
  const [test, list = receiverOf(subject)] = subject.args.toReversed();
  const items = list && itemsBehind(list, scope);
  if (!list || !items?.length || test?.kind !== "function") return undefined;
  const condition = resultOf(test);
  const [found, further] = condition ? claimsOfCondition(condition) : [];
  if (!found?.expected || further || found.negated || found.bound) return undefined;
  const isItem = (code: Code) => print(code).replace("$", "") === test.parameters[0]?.replace("$", "");
  const isTurned = found.strength === "exact" && isItem(found.subject) && !isConstant(found.expected);
  if (!isTurned && !isItem(found.expected)) return undefined;
  const { incidental, thrown } = claim;
  const each = { ...found, subject: isTurned ? found.expected : found.subject, incidental, thrown };
  if (ALL.test(name) || items.length === 1) return items.map((item) => ({ ...each, expected: item }));
  const rank = found.strength === "exact" ? "pattern" : found.strength;
  return [{ ...each, strength: rank, expected: listOf(list, items), alternatives: items.length }];
}

// `lines.every((line) => line.price > 0)` is a claim about `lines[*].price`.
function ofItems(claim: Claim): Claim[] | undefined {
  const { subject, incidental, thrown } = claim;
  const [test, list = receiverOf(subject)] = argumentsOf(subject).toReversed();
  const quantifier = ALL.test(lastName(subject)) ? "all" : SOME.test(lastName(subject)) ? "some" : undefined;
  const condition = quantifier && isAsserted(claim) && test?.kind === "function" ? resultOf(test) : undefined;
  if (!condition || !list || test?.kind !== "function") return undefined;
  const item = at(list, { kind: "member", object: list, name: "[*]" });
  const withItem = (code: Code): Code =>
    print(code) === test.parameters[0]?.replace("$", "") ? item : mapParts(code, withItem);
  return claimsOfCondition(withItem(condition)).map((each) => ({ ...each, quantifier, incidental, thrown }));
}

const isAsserted = ({ expected, strength, negated }: Claim) =>
  !negated && (expected ? strength === "exact" && booleanOf(expected) === true : strength === "presence");

function resultOf({ body }: Of<"function">): Code | undefined {
  const [only, other] = body();
  return other ? undefined : only?.kind === "exit" ? only.value : only;
}

// `expect(allowed).toContain(status)`, where `allowed` is a list of constants.
function membership(claim: Claim, scope: Scope): Claim | undefined {
  const { subject, expected, strength, aspect, isChoice } = claim;
  if (strength !== "pattern" || aspect || isChoice || !expected || isConstant(scope.resolve(expected)))
    return undefined;
  const items = itemsBehind(subject, scope);
  const isValue = (item: Code) => item.kind === "literal" || /^(?:\w+\.)*[A-Z]\w*$/.test(print(item));
  if (!items?.length || !items.every(isValue)) return undefined;
  return { ...claim, subject: expected, expected: listOf(subject, items), isChoice: true };
}

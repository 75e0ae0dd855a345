import { argumentsOf, lastName, receiverOf } from "../code/chain";
import { print } from "../code/print";
import { quantityOf } from "../code/quantity";
import { Scope } from "../code/scope";
import { at, type Code, type Of, partsOf } from "../code/tree";
import { isConstant } from "../model/conditions";
import { isLog } from "../model/flow";
import type { Span } from "../source";

/** One arm of an `if`, a conditional expression or a `switch`. */
export interface Branch extends Span {
  condition: Code;
  body: Code[];
  /** Deleting it leaves the rest as it was. */
  isRemovable: boolean;
}

/** Some grammars' switches are lowered to `if` already. */
const SWITCH = /^(?:switch_(?:statement|expression)|match_(?:statement|expression)|case)$/;
const ARM = /^(?:switch_case|switch_expression_arm|case_clause|case_statement|match_conditional_expression|when)$/;

export function branchesOf(code: Code): Branch[] {
  if (code.kind === "if") {
    const { start, end, condition, consequence: body, alternative } = code;
    const isRemovable = alternative.length === 0;
    const own = { start, end: isRemovable ? end : (body.at(-1)?.end ?? end), condition, body, isRemovable };
    if (isRemovable || condition.kind !== "binary" || condition.operator !== "!=") return [own];
    return [own, { ...own, end, condition: { ...condition, operator: "==" }, body: alternative }];
  }
  const [left, ...rest] = code.kind === "other" && SWITCH.test(code.type) ? code.parts : [];
  const isArm = (part: Code) => part.kind === "other" && ARM.test(part.type);
  return rest
    .flatMap((part) => (isArm(part) ? part : partsOf(part).filter(isArm)))
    .flatMap((arm) => {
      const [label, ...body] = partsOf(arm);
      if (!left || !label) return [];
      const right = label.kind === "other" && label.parts.length === 1 ? (label.parts[0] ?? label) : label;
      const condition = at(label, { kind: "binary", operator: "==", left, right });
      return { start: arm.start, end: arm.end, condition, body, isRemovable: false };
    });
}

// Rust's patterns are lowered to names.
const isLiteral = (code: Code) => code.kind === "literal" || (code.kind === "name" && /^-?\d|^"/.test(code.name));

/** With arithmetic worked out, and a pattern as the text that it matches. */
export function literalsOf(code: Code): string[] {
  if (code.kind === "literal" && code.type === "regex") return [`"${code.value.replace(/^\/\^?|\$?\/\w*$|\\/g, "")}"`];
  const sum = code.kind === "binary" && isConstant(code) ? quantityOf(code, new Scope()) : undefined;
  if (sum?.unknowns.length === 0) return [String(sum.value)];
  return isLiteral(code) ? [print(code)] : partsOf(code).flatMap(literalsOf);
}

/** A literal, a structure of them, or one that is only wrapped, as in `Decimal("2.07")` and `"a".to_string()`. */
export function isFixed(code: Code): boolean {
  if (code.kind === "literal") return !/[$#]\{|\{\w+\}/.test(code.value);
  if (code.kind === "member") return !code.name.startsWith("[") && isFixed(code.object);
  if (["list", "pair", "binary"].includes(code.kind)) return partsOf(code).every(isFixed);
  if (code.kind !== "call") return isLiteral(code);
  const receiver = receiverOf(code);
  if (code.args.length === 0) return receiver !== undefined && isFixed(receiver);
  return /^(?:new )?[A-Z]|^(?:new|of|from|valueOf|resolve|vec!)$/.test(lastName(code)) && code.args.every(isFixed);
}

/** The value with which a body ends, if it does no more than log and name values on its way there. */
export function resultOf(body: Code[]): Code | undefined {
  const last = body.at(-1);
  if (last?.kind !== "exit" || last.how !== "return")
    return body.length > 1 ? undefined : last?.kind === "assign" ? last.value : last;
  const isIdle = (code: Code) => isLog(code) || (code.kind === "assign" && code.target.kind === "name");
  return body.slice(0, -1).every(isIdle) ? last.value : undefined;
}

export interface Comparison {
  subject: string;
  literals: string[];
  /** Other values pass it too: it asks for a part of a text, an item of a list, or one of two things. */
  isLoose: boolean;
}

/** What a condition holds against fixed values. */
export function comparisonsIn(condition: Code, isLoose = false): Comparison[] {
  const how = condition.kind === "binary" ? condition.operator : lastName(condition);
  if (how === "&&" || how === "||")
    return partsOf(condition).flatMap((part) => comparisonsIn(part, isLoose || how === "||"));
  // `abs(amount - 10.37) < margin`
  const [gap] = how === "<" ? partsOf(condition).filter((it) => /^abs$/i.test(lastName(it))) : [];
  const operands = /^(?:==|=~|in)$/.test(how)
    ? partsOf(condition)
    : [receiverOf(condition) ?? [], argumentsOf(condition)];
  const sides = gap ? argumentsOf(gap).flatMap(partsOf) : operands.flat();
  const [fixed, subject] = [sides.find(isFixed), sides.findLast((side) => !isFixed(side))];
  isLoose ||= !gap && !/^(?:==|equals?|eql?\??|DeepEqual)$/i.test(how);
  return fixed && subject ? [{ subject: print(subject), literals: literalsOf(fixed), isLoose }] : [];
}

const scopes = new WeakMap<Code, Scope>();

/** What the names stand for within some nested nodes. */
export function scopeWithin(around: Code[]): Scope {
  const code = around.at(-1);
  const known = code && scopes.get(code);
  if (!code || known) return known ?? new Scope();
  const scope = new Scope(scopeWithin(around.slice(0, -1))).declare(code.kind === "function" ? code.parameters : []);
  for (const part of partsOf(code))
    if (part.kind === "function" && part.name) scope.define(part.name.name, part);
    else if (part.kind === "assign" && !scope.isVariable(print(part.target)))
      scope.define(print(part.target), part.value, { conditionally: true });
  scopes.set(code, scope);
  return scope;
}

/** The name of the innermost named function among some nodes, and that function. */
export function functionAmong(around: Code[]): { name: string; code: Of<"function"> } | undefined {
  const named = around.flatMap((code, position) => {
    if (code.kind !== "function") return [];
    const outer = around[position - 1];
    const holder =
      outer?.kind === "pair" ? outer.key : outer && outer.kind !== "call" && lastName(partsOf(outer)[0] ?? outer);
    const name = code.name?.name ?? holder;
    return name ? { name, code } : [];
  });
  return named.at(-1);
}

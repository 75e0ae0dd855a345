import { argumentsOf, lastName, receiverOf } from "../code/chain";
import { nodesOf } from "../code/compare";
import { print } from "../code/print";
import { at, type Code, type Of, partsOf } from "../code/tree";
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
    const { start, end, condition, consequence, alternative } = code;
    const isRemovable = alternative.length === 0;
    return [
      { start, end: isRemovable ? end : (consequence.at(-1)?.end ?? end), condition, body: consequence, isRemovable },
    ];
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

export const literalsOf = (code: Code): string[] => [...nodesOf(code)].filter(isLiteral).map(print);

/** A literal, a structure of them, or one that is only wrapped, as in `Decimal("2.07")` and `"a".to_string()`. */
function isFixed(code: Code): boolean {
  if (code.kind === "literal") return !/[$#]\{|\{\w+\}/.test(code.value);
  if (code.kind === "list" || code.kind === "pair") return partsOf(code).every(isFixed);
  if (code.kind !== "call") return isLiteral(code);
  const receiver = receiverOf(code);
  if (code.args.length === 0) return receiver !== undefined && isFixed(receiver);
  return /^(?:new )?[A-Z]|^(?:new|of|from|valueOf|resolve|vec!)$/.test(lastName(code)) && code.args.every(isFixed);
}

/** The fixed value with which a body ends, if it does nothing else. */
export function answerOf([only, other]: Code[]): Code | undefined {
  const value = only?.kind === "assign" || (only?.kind === "exit" && only.how === "return") ? only.value : only;
  return value && !other && isFixed(value) ? value : undefined;
}

export interface Comparison {
  subject: string;
  literals: string[];
}

function sidesOf(condition: Code): Code[] {
  if (/^(?:equals?|eql?\??|DeepEqual)$/i.test(lastName(condition)))
    return [receiverOf(condition) ?? [], argumentsOf(condition)].flat().slice(-2);
  if (condition.kind !== "binary") return [];
  // `abs(amount - 10.37) < margin`
  const [distance] =
    condition.operator === "<" && /^abs$/i.test(lastName(condition.left)) ? argumentsOf(condition.left) : [];
  return distance ? partsOf(distance) : condition.operator === "==" ? partsOf(condition) : [];
}

/** What a condition requires to equal fixed values. */
export function comparisonsIn(condition: Code): Comparison[] {
  if (condition.kind === "binary" && condition.operator === "&&") return partsOf(condition).flatMap(comparisonsIn);
  const sides = sidesOf(condition);
  const [fixed, subject] = [sides.find(isFixed), sides.find((side) => !isFixed(side))];
  return fixed && subject ? [{ subject: print(subject), literals: literalsOf(fixed) }] : [];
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

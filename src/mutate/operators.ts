// The small bugs that a node of a syntax tree could hold.
import type { Node } from "@vscode/tree-sitter-wasm";
import type { Dialect } from "./dialects";
import { hasIdleBoundary, isShortcut, isSign, usesCache } from "./equivalents";
import { CALL, conditionOf, LOGICAL, operatorOf, partsOf, statementsIn, STRING, unwrapped } from "./nodes";
import { asksPlatform, isSetting, leavesTrace } from "./unobserved";

export interface Edit {
  node: Node;
  replacement: string;
  /** What is written, if that is not the replacement. */
  code?: string;
  /** The expression whose value changes, if that is not the node. */
  expression?: Node;
  /** Planted only where its statement has no other bug in that line. */
  lastResort?: boolean;
}

const NUMBER = /^(?:number|integer|int_literal)$/;
const MOST_NAMED_NUMBERS = 5;
const EQUALITY = /^(?:[!=]==?|in|not in|is|is not)$/;

export function editsOf(node: Node, dialect: Dialect): Edit[] {
  const { type } = node;
  if (dialect.operations.includes(type)) return swapped(node, dialect);
  if (dialect.branches.includes(type)) return decided(node, dialect);
  if (type === "true" || type === "false") {
    return isSetting(node) ? [] : [{ node, replacement: dialect[type === "true" ? "false" : "true"] }];
  }
  if (NUMBER.test(type)) return offByOne(node);
  if (CALL.test(type)) return mistaken(node, dialect);
  if (STRING.test(type)) return blanked(node);
  if (type === "return_statement") return emptied(node, dialect);
  if (type === "expression_statement") return dropped(node, dialect);
  return [];
}

function holdsText(node: Node): boolean {
  return STRING.test(node.type) || (/^binary_/.test(node.type) && partsOf(node).some(holdsText));
}

function swapped(node: Node, { swaps, narrows }: Dialect): Edit[] {
  const operator = operatorOf(node);
  const replacement = swaps[operator?.type ?? ""];
  if (!operator || replacement === undefined) return [];
  // Joining or formatting text is no arithmetic, and neither is joining lists.
  const joins = (it: Node) => holdsText(it) || /^(?:list|tuple)$/.test(it.type);
  if (/^[-+*/%]/.test(operator.type) && partsOf(node).some(joins)) return [];
  if (/^[<>]/.test(operator.type) ? hasIdleBoundary(node) : narrows?.(node) || isSetting(node)) return [];
  // The two logical operators bind differently, so a swap regroups the whole chain.
  let expression = node;
  while (LOGICAL.test(operator.type) && expression.parent?.type === node.type) expression = expression.parent;
  return [{ node: operator, replacement, code: ` ${replacement} `, expression }];
}

function mistaken(call: Node, { calls }: Dialect): Edit[] {
  const callee = call.childForFieldName("function");
  const node = callee && (calls.has(callee.text) ? callee : callee.lastNamedChild);
  const replacement = calls.get(node?.text ?? "");
  // A global pattern replaces every match either way.
  const first = call.childForFieldName("arguments")?.firstNamedChild?.type ?? "";
  if (!node || !replacement || (node.text === "replaceAll" && !STRING.test(first))) return [];
  // A switch must not cut an optional chain in two.
  let expression = call;
  while (
    /^(?:member|call|subscript|non_null)_expression$/.test(expression.parent?.type ?? "") &&
    expression.parent?.startIndex === call.startIndex
  ) {
    expression = expression.parent;
  }
  return [{ node, replacement, code: replacement, expression }];
}

/** Only a word that is given a name: other text is mostly messages, keys and paths of modules. */
function blanked(node: Node): Edit[] {
  const holder = node.parent?.type === "expression_list" ? node.parent.parent : node.parent;
  const isNamed = /^(?:variable_declarator|assignment\w*|short_var_declaration)$/.test(holder?.type ?? "");
  // A declared type may allow only some words.
  if (!isNamed || holder?.childForFieldName("type")?.type === "type_annotation") return [];
  if (!/^["'][^\s"']+["']$/.test(node.text) || isSetting(node)) return [];
  return [{ node, replacement: '""', lastResort: true }];
}

function decided(branch: Node, dialect: Dialect): Edit[] {
  const held = conditionOf(branch);
  const node = held?.type === "parenthesized_expression" ? partsOf(held)[0] : held;
  if (!node || /^(?:true|false)$/.test(node.type) || node.text.includes(":=") || asksPlatform(node)) return [];
  const never = isShortcut(branch) ? [] : [{ node, replacement: dialect.false }];
  // Types allow leaving out what such a condition guards, and nothing else.
  if (dialect.narrows?.(node)) return isOptional(branch) ? never : [];
  const operator = operatorOf(node)?.type ?? node.child(0)?.type ?? "";
  // Swapping its operator negates it already.
  if (EQUALITY.test(operator)) return never;
  const isNegated = operator === dialect.not.trim();
  const operand = isNegated ? partsOf(node)[0]?.text : undefined;
  const plain = /^[\w.]+$/.test(node.text) || CALL.test(node.type);
  return [{ node, replacement: operand ?? `${dialect.not}${plain ? node.text : `(${node.text})`}` }, ...never];
}

/** An `if` with no `else`, after which the code goes on either way. */
const isOptional = (branch: Node) =>
  !branch.childForFieldName("alternative") &&
  !/^(?:return|throw|continue|break)_/.test(statementsIn(branch.childForFieldName("consequence")).at(-1)?.type ?? "");

function offByOne(node: Node): Edit[] {
  const { parent, text } = node;
  if (!parent || !/^(?:0|[1-9]\d{0,8})$/.test(text)) return [];
  const isName = ["key", "name", "property"].some((field) => parent.childForFieldName(field)?.id === node.id);
  // An operator beside it has its own bug, which asks for the same test.
  const isOperand = /^(?:binary|comparison)_/.test(parent.type);
  // One entry stands for a table. A few named numbers are no table.
  const isRow = parent.type === "pair" && (parent.parent?.text.match(/: \d/g)?.length ?? 0) > MOST_NAMED_NUMBERS;
  const isInTable = isRow || /^(?:array|list|tuple|set|literal_element)$/.test(parent.type);
  const entry = isRow || parent.type === "literal_element" ? parent : node;
  if ((isInTable && entry.previousNamedSibling) || isName || isSetting(node) || isSign(node)) return [];
  return [{ node, replacement: String(Number(text) + 1), lastResort: isOperand }];
}

function emptied(statement: Node, dialect: Dialect): Edit[] {
  const [result] = partsOf(statement);
  const node = result?.type === "expression_list" && dialect.nothing === "" ? partsOf(result).at(-1) : result;
  if (!node || /^(?:null|undefined|none|nil|true|false)$/.test(node.type)) return [];
  // The error was returned already, if there was one.
  if (node.text === "err" && statement.previousNamedSibling?.text.startsWith("if err != nil")) return [];
  const replacement = STRING.test(node.type) && node.text.length > 2 ? '""' : dialect.emptyResult(node);
  return replacement === undefined || replacement === node.text.replaceAll("'", '"')
    ? []
    : [{ node, replacement, lastResort: true }];
}

function dropped(statement: Node, { nothing }: Dialect): Edit[] {
  const [node] = partsOf(statement);
  const call = unwrapped(node);
  if (!node || !call || !CALL.test(call.type) || /^super\(/.test(call.text)) return [];
  if (!leavesTrace(call) || usesCache(call.firstNamedChild ?? call)) return [];
  return [{ node, replacement: "", code: nothing }];
}

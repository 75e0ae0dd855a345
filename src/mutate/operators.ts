// The small bugs that a node of a syntax tree could hold.
import type { Node } from "@vscode/tree-sitter-wasm";
import type { Dialect } from "./dialects";

export interface Edit {
  node: Node;
  replacement: string;
  /** What is written, if that is not the replacement. */
  code?: string;
  /** The expression whose value changes, if that is not the node. */
  expression?: Node;
  /** Planted only in a line that has no other bug. */
  lastResort?: boolean;
}

const STRING = /^(?:(?:template_|concatenated_)?string|(?:interpreted|raw)_string_literal)$/;
const NUMBER = /^(?:number|integer|int_literal)$/;
const CALL = /^(?:call|call_expression|new_expression)$/;
const LOGICAL = /^(?:&&|\|\||and|or)$/;
const EQUALITY = /^(?:[!=]==?|in|not in|is|is not)$/;

// Nobody would write a test for what these are given: logs, messages, waits and capacities.
const UNOBSERVED =
  /(?:^|\.)_*(?:console|log|logger|logging|slog|klog|warnings|metrics|tracer)(?:\(\))?\.|(?:^|\.)_*(?:debug|log|warn|warning|trace|deprecate|print|println|printf|panic|sleep|make|errorf|assert|invariant)$|^errors\.New$/i;
const ERROR_CLASS = /(?:Error|Exception|Warning)$/;
const TUNING = /timeout|delay|interval|ttl|capacity|(?:cache|buffer|buf|chunk|batch)_?size|^__\w+__$/i;
const GUARD = /\b(?:TYPE_CHECKING|__name__|require\.main|sys\.version_info)\b/;

export const partsOf = (node: Node) => node.namedChildren.flatMap((it) => (it && it.type !== "comment" ? it : []));

const unwrapped = (node?: Node | null): Node | undefined =>
  node && /^(?:parenthesized_expression|await|await_expression)$/.test(node.type)
    ? unwrapped(partsOf(node)[0])
    : (node ?? undefined);

function isUnobserved(node?: Node): boolean {
  if (!node || !CALL.test(node.type)) return false;
  const callee = (node.childForFieldName("function") ?? node.childForFieldName("constructor"))?.text ?? "";
  if (/^(?:Math|math|np|numpy)\./.test(callee)) return false;
  return UNOBSERVED.test(callee) || (node.type !== "call_expression" && ERROR_CLASS.test(callee));
}

function onlyLogs(node?: Node | null): boolean {
  if (!node) return true;
  if (node.type === "expression_statement")
    return isUnobserved(unwrapped(partsOf(node)[0])) && !/^panic\(/.test(node.text);
  return /block$|^statement_list$|^else_clause$/.test(node.type) && partsOf(node).every(onlyLogs);
}

/** Whether nothing in a node is worth a bug. */
export function isBarren(node: Node, dialect: Dialect): boolean {
  if (dialect.barren.test(node.type) || isUnobserved(node)) return true;
  if (node.type !== "if_statement") return false;
  if (GUARD.test(node.childForFieldName("condition")?.text ?? "")) return true;
  return onlyLogs(node.childForFieldName("consequence")) && node.childrenForFieldName("alternative").every(onlyLogs);
}

export function editsOf(node: Node, dialect: Dialect): Edit[] {
  const { type } = node;
  if (dialect.operations.includes(type)) return swapped(node, dialect);
  if (dialect.branches.includes(type)) return decided(node, dialect);
  if (type === "true" || type === "false") return [{ node, replacement: dialect[type === "true" ? "false" : "true"] }];
  if (NUMBER.test(type)) return offByOne(node);
  if (CALL.test(type)) return mistaken(node, dialect);
  if (STRING.test(type)) return blanked(node);
  if (type === "return_statement") return emptied(node, dialect);
  if (type === "expression_statement") return dropped(node, dialect);
  return [];
}

const operatorOf = (node: Node) => node.childForFieldName("operator") ?? node.childForFieldName("operators");

function holdsText(node: Node): boolean {
  return STRING.test(node.type) || (/^binary_/.test(node.type) && partsOf(node).some(holdsText));
}

function swapped(node: Node, { swaps }: Dialect): Edit[] {
  const operator = operatorOf(node);
  const replacement = swaps[operator?.type ?? ""];
  if (!operator || replacement === undefined) return [];
  // Joining or formatting text is no arithmetic, and neither is joining lists.
  const joins = (it: Node) => holdsText(it) || /^(?:list|tuple)$/.test(it.type);
  if (/^[-+*/%]/.test(operator.type) && partsOf(node).some(joins)) return [];
  // In JavaScript, one more round of a loop reads `undefined`, which mostly changes nothing.
  const loop = node.parent?.type === "parenthesized_expression" ? node.parent.parent : node.parent;
  if (/^(?:for|while)_statement$/.test(loop?.type ?? "") && /^\w+ < [\w.]+\.length$/.test(node.text)) return [];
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
  if (!isNamed || !/^["'][^\s"']+["']$/.test(node.text) || TUNING.test(holder?.firstNamedChild?.text ?? "")) return [];
  return [{ node, replacement: '""', lastResort: true }];
}

function decided(branch: Node, dialect: Dialect): Edit[] {
  const held = branch.childForFieldName("condition") ?? partsOf(branch)[1];
  const node = held?.type === "parenthesized_expression" ? partsOf(held)[0] : held;
  if (!node || /^(?:true|false)$/.test(node.type) || node.text.includes(":=")) return [];
  const never = { node, replacement: dialect.false };
  const operator = operatorOf(node)?.type ?? node.child(0)?.type ?? "";
  // Swapping its operator negates it already.
  if (EQUALITY.test(operator)) return [never];
  const isNegated = operator === dialect.not.trim();
  const operand = isNegated ? partsOf(node)[0]?.text : undefined;
  const plain = /^[\w.]+$/.test(node.text) || CALL.test(node.type);
  return [{ node, replacement: operand ?? `${dialect.not}${plain ? node.text : `(${node.text})`}` }, never];
}

function offByOne(node: Node): Edit[] {
  const { parent, text } = node;
  if (!parent || !/^(?:0|[1-9]\d{0,8})$/.test(text)) return [];
  const isName = ["key", "name", "property"].some((field) => parent.childForFieldName(field)?.id === node.id);
  // An operator beside it has its own bug, which asks for the same test.
  const isOperand = /^(?:binary|comparison)_/.test(parent.type);
  const name = parent.type === "expression_list" ? parent.parent?.firstNamedChild : parent.firstNamedChild;
  // One entry stands for a table.
  const isInTable = /^(?:array|list|tuple|set|literal_element)$/.test(parent.type);
  const entry = parent.type === "literal_element" ? parent : node;
  if ((isInTable && entry.previousNamedSibling) || isName || TUNING.test(name?.text ?? "")) return [];
  return [{ node, replacement: String(Number(text) + 1), lastResort: isOperand }];
}

function emptied(statement: Node, dialect: Dialect): Edit[] {
  const [result] = partsOf(statement);
  const node = result?.type === "expression_list" && dialect.nothing === "" ? partsOf(result).at(-1) : result;
  if (!node || /^(?:null|undefined|none|nil|true|false)$/.test(node.type)) return [];
  const replacement = STRING.test(node.type) && node.text.length > 2 ? '""' : dialect.emptyResult(node.text);
  return replacement === undefined ? [] : [{ node, replacement, lastResort: true }];
}

function dropped(statement: Node, { nothing }: Dialect): Edit[] {
  const [node] = partsOf(statement);
  const call = unwrapped(node);
  if (!node || !call || !CALL.test(call.type) || isUnobserved(call) || /^super\(/.test(call.text)) return [];
  return [{ node, replacement: "", code: nothing }];
}

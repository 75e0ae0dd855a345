// Reading syntax trees of JavaScript, TypeScript, Python and Go alike.
import type { Node } from "@vscode/tree-sitter-wasm";

export const STRING = /^(?:(?:template_|concatenated_)?string|(?:interpreted|raw)_string_literal)$/;
export const CALL = /^(?:call|call_expression|new_expression)$/;
export const LOGICAL = /^(?:&&|\|\||and|or)$/;

export const partsOf = (node: Node) => node.namedChildren.flatMap((it) => (it && it.type !== "comment" ? it : []));

export const unwrapped = (node?: Node | null): Node | undefined =>
  node && /^(?:parenthesized_expression|await|await_expression)$/.test(node.type)
    ? unwrapped(partsOf(node)[0])
    : (node ?? undefined);

/** The node itself, then each that holds it. */
export function ancestorsOf(node: Node): Node[] {
  const all = [node];
  for (let it = node.parent; it; it = it.parent) all.push(it);
  return all;
}

export const isFunction = ({ type }: Node) =>
  /^(?:\w*(?:function|method)_(?:declaration|definition|expression)|\w+_function|func_literal|lambda)$/.test(type);

export const operatorOf = (node: Node) => node.childForFieldName("operator") ?? node.childForFieldName("operators");

export const calleeOf = (call?: Node | null) =>
  (call?.childForFieldName("function") ?? call?.childForFieldName("constructor"))?.text ?? "";

export const conditionOf = (branch: Node) => branch.childForFieldName("condition") ?? partsOf(branch)[1];

/** The statements of a block, or the one that stands in its place. */
export function statementsIn(node?: Node | null): Node[] {
  if (!node) return [];
  return /block$|^statement_list$|^else_clause$/.test(node.type) ? partsOf(node).flatMap(statementsIn) : [node];
}

/** The variable, property or parameter that a value is given to. */
export function nameGiven(value: Node): string {
  const holder = value.parent?.type === "expression_list" ? value.parent.parent : value.parent;
  const names = /assignment|declarator$|_declaration$|_spec$|_parameter$|field_definition$|^pair$|^keyword_argument$/;
  return holder && names.test(holder.type) ? (holder.firstNamedChild?.text ?? "") : "";
}

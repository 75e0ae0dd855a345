// A bug that the type checker would refuse cannot be merged. Running it would take longer than the tests, so these
// tell the usual ones by their shape.
import type { Node } from "@vscode/tree-sitter-wasm";
import { ancestorsOf, calleeOf, isFunction, LOGICAL, operatorOf, partsOf, unwrapped } from "./nodes";

/** Whether the code around a condition relies on what that tells the type checker. */
export function narrows(condition?: Node): boolean {
  const node = unwrapped(condition);
  if (!node) return false;
  const operator = operatorOf(node)?.type ?? "";
  if (operator === "!" || LOGICAL.test(operator)) return partsOf(node).some(narrows);
  if (operator === "instanceof" || calleeOf(node) === "Array.isArray") return true;
  const [left, right] = partsOf(node);
  if (!/^[!=]==?$/.test(operator)) return isReadLater(node, /^\.\w|^[[(]/);
  if (left?.text.startsWith("typeof ")) return true;
  return /^(?:null|undefined)$/.test(right?.type ?? "") && left !== undefined && isReadLater(left, /^[^\w?]/);
}

function isReadLater(value: Node, use: RegExp): boolean {
  const scope = ancestorsOf(value).find(isFunction);
  if (!scope || !/^[\w.]+$/.test(value.text)) return false;
  const later = scope.text.slice(value.endIndex - scope.startIndex);
  const mentions = later.split(new RegExp(`(?<![\\w.])${value.text.replaceAll(".", "\\.")}\\b`)).slice(1);
  return mentions.some((rest) => use.test(rest) && !/^ *=[^=]/.test(rest));
}

const EMPTY: [type: RegExp, value: string][] = [
  [/^(?:any|unknown|void|)$|\| undefined$/, "undefined"],
  [/\| null$/, "null"],
  [/^string$/, '""'],
  [/^number$/, "0"],
  [/^boolean$| is /, "false"],
  [/^[^|]+\[\]$|^(?:Readonly)?Array<[^|]+>$/, "[]"],
];

/** An empty value of the type that the function declares, if there is one. */
export function emptyOfType(value: Node): string | undefined {
  const declared = ancestorsOf(value).slice(1).find(isFunction)?.childForFieldName("return_type")?.text ?? "";
  const type = declared.replace(/^:\s*/, "").replace(/^Promise<(.*)>$/s, "$1");
  return EMPTY.find(([pattern]) => pattern.test(type))?.[1];
}

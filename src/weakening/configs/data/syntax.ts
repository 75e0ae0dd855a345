import type { Node } from "@vscode/tree-sitter-wasm";
import type { Place, Source } from "../place";
import { type Data, leaf } from "./tree";

export function placeOf(node: Node, source: Source): Place {
  return { source, start: node.startIndex, end: node.endIndex };
}

export function partsOf(node: Node | null | undefined): Node[] {
  return (node?.namedChildren ?? []).filter((child): child is Node => child !== null && child.type !== "comment");
}

/** The first of some fields that a node has. */
export const field = (node: Node, ...names: string[]) =>
  names.map((name) => node.childForFieldName(name)).find(Boolean);

export function nodesOf(root: Node, types: string[]): Node[] {
  return root.descendantsOfType(types).filter((node) => node !== null);
}

/** An expression that is compared by its source, whatever its spacing and quotes. */
export function unevaluated(node: Node, source: Source): Data {
  const text = node.text.replace(/\s+/g, "").replaceAll("'", '"');
  return leaf("unknown", text.replace(/,(?=[)\]}])/g, ""), placeOf(node, source));
}

import { type Node, type ParseError, parseTree } from "jsonc-parser";
import { rangeOf, type Source, wholeOf } from "../place";
import { branch, type Data, keyed, leaf, Malformed } from "./tree";

export function parseJson(source: Source): Data {
  const errors: ParseError[] = [];
  const root = parseTree(source.text, errors, { allowTrailingComma: true, allowEmptyContent: true });
  if (errors[0]) {
    const { line } = rangeOf({ source, start: errors[0].offset, end: errors[0].offset });
    throw new Malformed(`it is not valid JSON at line ${line}`);
  }
  return root ? convert(root, source) : branch("map", [], wholeOf(source));
}

function convert(node: Node, source: Source): Data {
  const place = { source, start: node.offset, end: node.offset + node.length };
  const children = (node.children ?? []).map((child) => convert(child, source));
  const [key, value] = children;
  if (node.type === "property" && key && value) return keyed(key.text, value, place);
  if (node.type === "object") return branch("map", children, place);
  if (node.type === "array") return branch("list", children, place);
  return leaf("scalar", node.type === "null" ? "" : String(node.value), place);
}

import type { Node } from "@vscode/tree-sitter-wasm";
import { type Source, wholeOf } from "../place";
import { field, nodesOf, partsOf, placeOf, unevaluated } from "./syntax";
import { branch, type Data, keyed, leaf, Malformed } from "./tree";

const ASSIGNMENTS = ["assignment", "augmented_assignment", "operator_assignment"];
const LISTS = /^(?:argument_list|array|string_array|symbol_array|list|tuple|right_assignment_list|list_splat)$/;
const MAPS = /^(?:hash|dictionary)$/;
const LITERALS = /^(?:integer|float|true|false|bare_string|bare_symbol|simple_symbol|hash_key_symbol)$/;
const ON_CI = /^(?:ci\?|ENV\[.CI.\]) /;
const APPENDS = /^(?:append|extend|add)$/;

/** It has a condition on its own line, or stands in a block that an environment variable switches on. */
function isOptional({ parent }: Node): boolean {
  const condition = parent?.type === "then" && parent.parent ? field(parent.parent, "condition") : undefined;
  return /^(?:if|unless)_modifier$/.test(parent?.type ?? "") || /^ENV\[.(?!CI\b)/.test(condition?.text ?? "");
}

/**
 * A Ruby or Python script as a flat map: each call and assignment under its last name, with its arguments.
 * Each Python function is also there, under `def`, holding its own calls.
 */
export function readCalls(root: Node, source: Source): Data {
  if (root.hasError) throw new Malformed("it has a syntax error");
  const constants = new Map<string, Data>();

  function valueOf(node: Node): Data {
    const place = placeOf(node, source);
    const [key, value] = [field(node, "key"), field(node, "value")];
    if (node.type === "pair" && key && value) {
      return branch("map", [keyed(valueOf(key).text, valueOf(value), place)], place);
    }
    const onCi = node.type === "conditional" && ON_CI.test(node.text) && field(node, "consequence");
    if (onCi) return valueOf(onCi);
    if (LISTS.test(node.type) || MAPS.test(node.type)) return branch("list", partsOf(node).map(valueOf), place);
    if (node.type === "element_reference") return branch("list", partsOf(node).slice(1).map(valueOf), place);
    if (LITERALS.test(node.type)) return leaf("scalar", node.text.replace(/^:/, ""), place);
    if (/^(?:string|regex)$/.test(node.type) && !partsOf(node).some(({ type }) => type === "interpolation")) {
      const content = partsOf(node).filter(({ type }) => !/^string_(?:start|end)$/.test(type));
      return leaf("scalar", content.map(({ text }) => text).join(""), place);
    }
    return constants.get(node.text) ?? unevaluated(node, source);
  }

  function entryOf(node: Node): Data[] {
    const names = field(node, "left", "method", "function")?.text.split(".") ?? [];
    const name = names.findLast((each) => !APPENDS.test(each));
    const given = field(node, "right", "arguments", "block");
    if (name === undefined || !given) return [];
    const isConditional = name.includes("exclud") && isOptional(node);
    const value = isConditional ? unevaluated(given, source) : valueOf(given);
    if (node.type === "assignment" && names.length === 1 && value.kind === "scalar") constants.set(name, value);
    return [keyed(name, value, placeOf(node, source))];
  }

  const entriesIn = (node: Node) => nodesOf(node, ["call", ...ASSIGNMENTS]).flatMap(entryOf);
  const entries = entriesIn(root);
  const functions = nodesOf(root, ["function_definition"]).map((node) => {
    const place = placeOf(node, source);
    return keyed(field(node, "name")?.text ?? "", branch("map", entriesIn(node), place), place);
  });
  const whole = wholeOf(source);
  return branch("map", [...entries, keyed("def", branch("map", functions, whole), whole)], whole);
}

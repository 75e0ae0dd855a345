import type { Node } from "@vscode/tree-sitter-wasm";
import { type Source, wholeOf } from "../place";
import { field, nodesOf, partsOf, placeOf, unevaluated } from "./syntax";
import { branch, type Data, keyed, leaf, Malformed } from "./tree";

const WRAPPERS = /^(?:(?:parenthesized|as|satisfies|non_null|await)_expression|spread_element|return_statement)$/;
const FUNCTIONS = /^(?:arrow_function|function_expression|function_declaration)$/;
const EXPORT = /^(?:module\.exports|exports\.(?:config|default))$/;
const ON_CI = /^(?:!!)?(?:process\.env\.(?:CI|TRAVIS|GITHUB_ACTIONS)|process\.env\[.CI.\]|is_?CI|CI)$/i;
const MOST_STEPS = 50_000;

/** The object that a configuration module exports, as far as literals and constants tell. Nothing is run. */
export function readJavaScript(root: Node, source: Source): Data {
  if (root.hasError) throw new Malformed("it has a syntax error");
  const assignments = nodesOf(root, ["assignment_expression"]);
  const exported = [
    ...nodesOf(root, ["export_statement"]).map(exportedBy),
    ...assignments.filter((node) => EXPORT.test(field(node, "left")?.text ?? "")).map((node) => field(node, "right")),
  ];
  const evaluator = new Evaluator(root, source);
  const values = exported.flatMap((node) => (node ? evaluator.evaluate(node) : []));
  return values.length === 1 && values[0] ? values[0] : merge(values, branch("map", [], wholeOf(source)));
}

function exportedBy(statement: Node): Node | null | undefined {
  const declaration = field(statement, "declaration");
  if (statement.children.some((child) => child?.type === "default")) return field(statement, "value") ?? declaration;
  const config = partsOf(declaration).find((part) => field(part, "name")?.text === "config");
  return config ? field(config, "value") : null;
}

/** Maps side by side. What could not be evaluated stays, under the key `...`. */
function merge(parts: Data[], into: Data): Data {
  const children = parts.flatMap((part) => (part.kind === "map" ? part.children : keyed("...", part, part.entry)));
  return { ...into, children };
}

class Evaluator {
  private readonly declared = new Map<string, Node>();
  private readonly open = new Set<number>();
  private steps = 0;

  constructor(
    private readonly root: Node,
    private readonly source: Source,
  ) {
    for (const node of nodesOf(root, ["variable_declarator", "function_declaration"])) {
      const [name, value] = [field(node, "name"), node.type === "variable_declarator" ? field(node, "value") : node];
      if (name && value) this.declared.set(name.text, value);
    }
  }

  evaluate(node: Node): Data {
    if (this.open.has(node.id) || ++this.steps > MOST_STEPS) return unevaluated(node, this.source);
    this.open.add(node.id);
    const data = this.valueOf(node);
    this.open.delete(node.id);
    return data ?? unevaluated(node, this.source);
  }

  private valueOf(node: Node): Data | undefined {
    const place = placeOf(node, this.source);
    const inner = (child: Node | null | undefined) => (child ? this.evaluate(child) : undefined);
    if (WRAPPERS.test(node.type)) return inner(partsOf(node)[0]);
    if (FUNCTIONS.test(node.type)) return inner(resultOf(node));
    switch (node.type) {
      case "object":
        return this.objectOf(node);
      case "array":
        return branch("list", this.all(partsOf(node)), place);
      case "template_string":
      case "string":
      case "regex": {
        if (node.type === "template_string" && node.text.includes("${")) return undefined;
        const text = field(node, "pattern")?.text ?? node.text.slice(1, -1).replace(/\\([\\"'])/g, "$1");
        return leaf("scalar", text, place);
      }
      case "null":
      case "undefined":
        return leaf("scalar", "", place);
      case "identifier":
      case "shorthand_property_identifier":
        return this.variable(node.text);
      case "member_expression": {
        const name = field(node, "property")?.text;
        return inner(field(node, "object"))?.children.findLast(({ key }) => key === name);
      }
      case "ternary_expression":
        return inner(branchOnCi(node));
      case "call_expression":
        return this.callOf(node);
      default:
        return /^(?:true|false|-?[\d.]+)$/.test(node.text) ? leaf("scalar", node.text, place) : undefined;
    }
  }

  private all(nodes: Node[]): Data[] {
    return nodes.map((node) => this.evaluate(node));
  }

  /** Its declared value, with what `name.key = value` adds. */
  private variable(name: string): Data | undefined {
    const declared = this.declared.get(name);
    const value = declared && this.evaluate(declared);
    if (value?.kind !== "map") return value;
    const added = nodesOf(this.root, ["assignment_expression"]).flatMap((node) => {
      const [object, ...keys] = field(node, "left")?.text.split(".") ?? [];
      const right = field(node, "right");
      if (object !== name || !right) return [];
      const entry = placeOf(node, this.source);
      return keys.reduceRight((child, key) => branch("map", [keyed(key, child, entry)], entry), this.evaluate(right));
    });
    return merge([value, ...added], value);
  }

  private objectOf(node: Node): Data {
    const children = new Map<string | number, Data>();
    for (const part of partsOf(node)) {
      const entry = placeOf(part, this.source);
      const value = this.evaluate(field(part, "value") ?? part);
      const key = (field(part, "key") ?? field(part, "name") ?? part).text.replace(/^["']|["']$/g, "");
      if (part.type !== "spread_element") children.set(key, keyed(key, value, entry));
      else if (value.kind !== "map") children.set(part.id, keyed("...", value, entry));
      else for (const child of value.children) children.set(child.key, child);
    }
    return branch("map", [...children.values()], placeOf(node, this.source));
  }

  /** `defineConfig(x)`, `mergeConfig(x, y)` and the like give what they are given. */
  private callOf(node: Node): Data | undefined {
    const callee = field(node, "function");
    const place = placeOf(node, this.source);
    const given = this.all(partsOf(field(node, "arguments")));
    if (callee?.text === "globalIgnores")
      return branch("map", [keyed("ignores", branch("list", given, place), place)], place);
    // ESLint's configurations stand side by side, each for its own files.
    if (this.source.path.includes("eslint.") && /[cC]onfig$/.test(callee?.text ?? ""))
      return branch("list", given, place);
    if (given.some(({ kind }) => kind === "map")) return merge(given, branch("map", [], place));
    if (given.length === 1 && given[0]?.kind === "list" && callee?.text.startsWith("define")) return given[0];
    const local = this.declared.get(callee?.text ?? "");
    if (local && FUNCTIONS.test(local.type)) return this.evaluate(local);
    const method = callee && field(callee, "property")?.text;
    const receiver = callee && field(callee, "object");
    return method === "concat" && receiver ? branch("list", [this.evaluate(receiver), ...given], place) : undefined;
  }
}

/** What a function returns, or what it hands to Karma's `config.set`. */
function resultOf(node: Node): Node | null | undefined {
  const body = field(node, "body");
  if (body?.type !== "statement_block") return body;
  const set = nodesOf(body, ["call_expression"]).find((call) => /^\w+\.set$/.test(field(call, "function")?.text ?? ""));
  return partsOf(body).findLast(({ type }) => type === "return_statement") ?? set;
}

/** What runs on CI is what guards a merge. */
function branchOnCi(ternary: Node): Node | null | undefined {
  const condition = field(ternary, "condition")?.text ?? "";
  if (ON_CI.test(condition)) return field(ternary, "consequence");
  return condition.startsWith("!") && ON_CI.test(condition.slice(1)) ? field(ternary, "alternative") : null;
}

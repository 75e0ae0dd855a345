// What the operators need to know of each language.
import type { Node } from "@vscode/tree-sitter-wasm";
import type { Grammar } from "../syntax/parser";
import { emptyOfType, narrows } from "./typescript";

export interface Dialect {
  /** The operator that each one is mistaken for. */
  swaps: Readonly<Record<string, string>>;
  /** The function or method that each one is mistaken for. */
  calls: ReadonlyMap<string, string>;
  /** The node types that hold an operator. */
  operations: readonly string[];
  /** The node types whose `condition` chooses a branch. */
  branches: readonly string[];
  /** The node types in which nothing is planted: types, imports, patterns, and what is thrown. */
  barren: RegExp;
  not: string;
  true: string;
  false: string;
  /** An expression that does nothing, to stand for a dropped call. */
  nothing: string;
  /** What to return in place of some value, if any would compile. */
  emptyResult(value: Node): string | undefined;
  /** Whether the code would not compile without what a condition tells the type checker. */
  narrows?: (condition: Node) => boolean;
}

const COMMON = {
  ...{ "<": "<=", "<=": "<", ">": ">=", ">=": ">", "==": "!=", "!=": "==" },
  ...{ "+": "-", "-": "+", "*": "/", "/": "*", "%": "*" },
};
const C_LIKE = { ...COMMON, "&&": "||", "||": "&&", "+=": "-=", "-=": "+=" };

const eitherWay = (...pairs: [string, string][]) =>
  pairs.flatMap(([a, b]): [string, string][] => [
    [a, b],
    [b, a],
  ]);

const javascript: Dialect = {
  swaps: { ...C_LIKE, "===": "!==", "!==": "===" },
  calls: new Map([
    ...eitherWay(["startsWith", "endsWith"], ["some", "every"], ["Math.min", "Math.max"], ["Math.floor", "Math.ceil"]),
    ["replaceAll", "replace"],
  ]),
  operations: ["binary_expression", "augmented_assignment_expression"],
  branches: ["if_statement", "ternary_expression"],
  barren:
    /^(?:type_\w+|\w+_type|(?:interface|enum|ambient)_declaration|import_statement|decorator|throw_statement|jsx_attribute)$/,
  not: "!",
  true: "true",
  false: "false",
  nothing: "void 0",
  emptyResult: () => "undefined",
};

const typescript: Dialect = { ...javascript, emptyResult: emptyOfType, narrows };

const python: Dialect = {
  swaps: { ...COMMON, and: "or", or: "and", in: "not in", "not in": "in", is: "is not", "is not": "is" },
  calls: new Map(eitherWay(["startswith", "endswith"], ["any", "all"], ["min", "max"])),
  operations: ["binary_operator", "boolean_operator", "comparison_operator"],
  branches: ["if_statement", "elif_clause", "conditional_expression"],
  barren: /^(?:type|type_alias_statement|decorator|case_pattern|(?:raise|assert)_statement|interpolation)$/,
  not: "not ",
  true: "True",
  false: "False",
  nothing: "None",
  emptyResult: () => "None",
};

const go: Dialect = {
  swaps: C_LIKE,
  calls: new Map(eitherWay(["HasPrefix", "HasSuffix"], ["min", "max"])),
  operations: ["binary_expression", "assignment_statement"],
  branches: ["if_statement"],
  barren: /^(?:\w+_type|(?:type|import)_declaration)$/,
  not: "!",
  true: "true",
  false: "false",
  nothing: "",
  emptyResult: ({ text }) => (/^(?:err$|errors\.New\(|fmt\.Errorf\()/.test(text) ? "nil" : undefined),
};

export function dialectOf(path: string): { grammar: Grammar; dialect: Dialect } | undefined {
  if (/\.d\.[cm]?ts$/.test(path)) return undefined;
  if (/\.[cm]?jsx?$/.test(path)) return { grammar: "javascript", dialect: javascript };
  if (/\.[cm]?tsx?$/.test(path)) return { grammar: path.endsWith("x") ? "tsx" : "typescript", dialect: typescript };
  if (path.endsWith(".py")) return { grammar: "python", dialect: python };
  return path.endsWith(".go") ? { grammar: "go", dialect: go } : undefined;
}

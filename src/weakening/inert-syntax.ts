import type { Node } from "@vscode/tree-sitter-wasm";
import type { Grammar } from "../syntax/parser";

/** What a language lets one write differently without changing what runs. */
export interface InertSyntax {
  /** The child adds nothing to its parent. */
  ignores(child: Node, parent: Node): boolean;
  /** Node types that only say something about their first named child. */
  wrappers: readonly string[];
  /** Single and double quotes mean the same. */
  eitherQuote: boolean;
}

const TYPES_ONLY = new Set([
  ...["type_annotation", "asserts_annotation", "type_predicate_annotation", "type_parameters", "type_arguments"],
  ...["type_alias_declaration", "interface_declaration", "ambient_declaration", "implements_clause"],
  ...["function_signature", "method_signature", "abstract_method_signature", "index_signature"],
]);

function isTypeScriptType(node: Node, parent: Node): boolean {
  if (node.type === "?") return parent.type === "optional_parameter";
  if (!/^(?:import|export)_(?:statement|specifier)$/.test(node.type)) return TYPES_ONLY.has(node.type);
  return node.children.some((child) => child && (child.type === "type" || TYPES_ONLY.has(child.type)));
}

function isOptionalPunctuation({ type, endIndex }: Node, parent: Node): boolean {
  if (type === ",") return /^(?:named_imports|export_clause)$/.test(parent.type);
  return type === ";" && (endIndex === parent.endIndex || parent.type === "class_body");
}

/** Frameworks read the annotations of fields and of decorated functions, so those count as code. */
function isPythonType(node: Node, parent: Node): boolean {
  if (node.type === "if_statement") return node.namedChildCount === 2 && /^if (?:\w+\.)?TYPE_CHECKING:/.test(node.text);
  if (node.type.endsWith("_statement"))
    return /^from (?:typing(?:_extensions)? |__future__ import annotations$)/.test(node.text);
  const annotates = node.type === "type" || (/^(?::|->)$/.test(node.type) && node.nextSibling?.type === "type");
  if (!annotates) return false;
  const owner = parent.type.endsWith("_parameter") ? parent.parent?.parent : parent;
  return owner?.type === "function_definition" && owner.parent?.type !== "decorated_definition";
}

function isDocstring(node: Node): boolean {
  if (node.type !== "expression_statement" || node.childCount !== 1) return false;
  return node.firstChild?.type === "string" && node.text.startsWith('"""');
}

/** `text` is that of both versions. */
export function inertSyntaxOf(grammar: Grammar, text: string): InertSyntax {
  if (grammar === "python") {
    return {
      ignores: (child, parent) => isDocstring(child) || isPythonType(child, parent),
      wrappers: [],
      eitherQuote: true,
    };
  }
  if (!["javascript", "typescript", "tsx"].includes(grammar))
    return { ignores: () => false, wrappers: [], eitherQuote: false };
  // With decorators, the compiler can emit types for dependency injection.
  const erasesTypes = !/^[ \t]*@\w/m.test(text);
  return {
    ignores: (child, parent) =>
      isOptionalPunctuation(child, parent) || (erasesTypes && isTypeScriptType(child, parent)),
    wrappers: ["as_expression", "satisfies_expression", "non_null_expression"],
    eitherQuote: true,
  };
}

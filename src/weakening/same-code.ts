import type { Node } from "@vscode/tree-sitter-wasm";
import { type ChangedFile, gapIn, textOf } from "../change/model";
import type { Grammars } from "../syntax/parser";
import { TimeLimitError } from "../text/time-limit";
import { type InertSyntax, inertSyntaxOf } from "./inert-syntax";
import { languageOf } from "./languages/registry";

const MOST_CHARACTERS = 500_000;
const LITERAL = /string|heredoc|nowdoc|template|regex|char|text/;
const DECLARATION_FILE = /\.(?:d\.[cm]?ts|pyi)$/;
const OWN_VERSION = /(?<=\b_{0,2}version_{0,2} ?[:=] ?["'])v?\d+\.\d+\.\d+[\w.+-]*(?=["'])/gi;

/** Comments that a compiler, bundler, framework or coverage tool acts on. */
const DIRECTIVE = new RegExp(
  [
    String.raw`^#!|^//(?:go:|line |export )|\+build|#include|#cgo|<reference |coding[:=]|frozen_string_literal`,
    String.raw`@jsx|__[A-Z_]{1,20}__|webpack[A-Z]|@vite-|@[A-Z][\w\\]{0,80}[(\\]`,
    "(?:istanbul|[cv]8) ignore|no cover|:nocov:|codeCoverageIgnore",
  ].join("|"),
);

/**
 * Whether production source changed in nothing but its comments, formatting, types and version number. False wherever
 * that is not certain.
 */
export async function onlyCommentsChanged(files: readonly ChangedFile[], grammars: Grammars): Promise<boolean> {
  const sources = files.filter((file) => file.class === "source" && file.status !== "deleted");
  const sizeOf = ({ after }: ChangedFile) => textOf(after)?.length ?? 0;
  const size = sources.reduce((total, file) => total + sizeOf(file), 0);
  if (sources.length === 0 || size > MOST_CHARACTERS) return false;
  // Most changes are settled by their first file, so that is the smallest.
  for (const file of sources.sort((a, b) => sizeOf(a) - sizeOf(b))) {
    if (!(await runsSame(file, grammars))) return false;
  }
  return true;
}

async function runsSame(file: ChangedFile, grammars: Grammars): Promise<boolean> {
  if (DECLARATION_FILE.test(file.path)) return true;
  if (gapIn(file) || file.after.kind !== "text") return false;
  const [before = "", after = ""] = [file.before, file.after].map((side) => textOf(side)?.replace(OWN_VERSION, "0"));
  if (before === after) return true;
  const grammar = languageOf(file.path)?.grammar(file.path);
  // The comments of a Go file that uses cgo hold C code.
  if (!grammar || after.includes('import "C"')) return false;
  const parse = await grammars(grammar);
  const inert = inertSyntaxOf(grammar, `${before}\n${after}`);
  try {
    return parse.both(before, after, (old, current) => !old.hasError && !current.hasError && same(old, current, inert));
  } catch (error) {
    if (error instanceof RangeError || error instanceof TimeLimitError) return false;
    throw error;
  }
}

type Part = Node | string;

/** Compares trees with their tokens, so that indentation and line breaks count exactly where they have a meaning. */
function same(a: Part, b: Part | undefined, inert: InertSyntax): boolean {
  if (typeof a === "string" || typeof b !== "object") return a === b;
  if (kindOf(a) !== kindOf(b)) return false;
  if (a.text === b.text) return true;
  if (LITERAL.test(a.type)) return inert.eitherQuote && a.type === "string" && requoted(a.text) === requoted(b.text);
  const [left, right] = [partsOf(a, inert), partsOf(b, inert)];
  return left.length === right.length && left.every((part, index) => same(part, right[index], inert));
}

const kindOf = ({ type }: Node) => type.replace(/^(?:typed|optional|required)_(?=(?:default_)?parameter$)/, "");
const requoted = (text: string) => text.replace(/^(\w*)'([^'"]*)'$/, '$1"$2"');

/** The children that matter, and any text between them that the grammar gives no node. */
function partsOf(node: Node, inert: InertSyntax): Part[] {
  const children = node.children.filter((child) => child !== null);
  const { text, startIndex } = node;
  const between = (from: number, to: number) => text.slice(from - startIndex, to - startIndex).trim();
  const parts: Part[] = [];
  let from = startIndex;
  for (const child of children) {
    parts.push(between(from, child.startIndex));
    const isInert = isPlainComment(child) || isTrailingComma(child, node) || inert.ignores(child, node);
    if (!isInert) parts.push(unwrapped(child, inert));
    from = child.endIndex;
  }
  return [...parts, between(from, node.endIndex)].filter((part) => part !== "");
}

function isPlainComment(node: Node): boolean {
  return node.type.endsWith("comment") && !DIRECTIVE.test(node.text);
}

/** Not one that makes a tuple of one, or a hole in an array. */
function isTrailingComma(node: Node, parent: Node): boolean {
  if (node.type !== "," || /subscript|token_tree/.test(parent.type)) return false;
  if (parent.type.includes("tuple") && parent.namedChildCount === 1) return false;
  return /^[)\]}]$/.test(node.nextSibling?.type ?? "") && node.previousSibling?.isNamed === true;
}

/** The tree keeps the precedence that parentheses gave. Around an optional chain they also end it. */
function unwrapped(node: Node, inert: InertSyntax): Node {
  const isGrouping =
    node.type === "parenthesized_expression" && node.namedChildCount === 1 && !/\?[.[-]/.test(node.text);
  const isBareParameter = node.type === "typed_parameter" && partsOf(node, inert).length === 1;
  const inner = isGrouping || isBareParameter || inert.wrappers.includes(node.type) ? node.firstNamedChild : null;
  return inner ? unwrapped(inner, inert) : node;
}

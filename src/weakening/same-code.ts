import type { Node } from "@vscode/tree-sitter-wasm";
import { type ChangedFile, textOf } from "../change/model";
import type { Grammars } from "../syntax/parser";
import { TimeLimitError } from "../text/time-limit";
import { languageOf } from "./languages/registry";

const MOST_CHARACTERS = 500_000;
const ROUGH_COMMENT = /\/\*[^]*?(?:\*\/|$)|"""[^]*?(?:"""|$)|(?:\/\/|#).*|\s+/g;
const LITERAL = /string|heredoc|nowdoc|template|regex|char|text/;

/** Comments that a compiler, bundler, framework or coverage tool acts on. */
const DIRECTIVE = new RegExp(
  [
    String.raw`^#!|^//(?:go:|line |export )|\+build|#include|#cgo|<reference |coding[:=]|frozen_string_literal`,
    String.raw`@jsx|__[A-Z_]{1,20}__|webpack[A-Z]|@vite-|@[A-Z][\w\\]{0,80}[(\\]`,
    "(?:istanbul|[cv]8) ignore|no cover|:nocov:|codeCoverageIgnore",
  ].join("|"),
);

/** Whether production source changed in nothing but its comments and layout. False wherever that is not certain. */
export async function onlyCommentsChanged(files: readonly ChangedFile[], grammars: Grammars): Promise<boolean> {
  const sources = files.filter((file) => file.class === "source" && file.status !== "deleted");
  const size = sources.reduce((total, { after }) => total + (textOf(after)?.length ?? 0), 0);
  if (sources.length === 0 || size > MOST_CHARACTERS || !sources.every(looksSame)) return false;
  for (const file of sources) if (!(await parsesSame(file, grammars))) return false;
  return true;
}

/** A rough test, which spares most changes the loading of a grammar. */
function looksSame(file: ChangedFile): boolean {
  const [before, after] = [file.before, file.after].map((side) => textOf(side)?.replace(ROUGH_COMMENT, ""));
  return before !== undefined && before === after;
}

async function parsesSame(file: ChangedFile, grammars: Grammars): Promise<boolean> {
  const [before = "", after = ""] = [textOf(file.before), textOf(file.after)];
  if (before === after) return true;
  const grammar = languageOf(file.path)?.grammar(file.path);
  // The comments of a Go file that uses cgo hold C code.
  if (!grammar || after.includes('import "C"')) return false;
  const parse = await grammars(grammar);
  try {
    return parse.both(
      before,
      after,
      (old, current) => !old.hasError && !current.hasError && shapeOf(old, before) === shapeOf(current, after),
    );
  } catch (error) {
    if (error instanceof RangeError || error instanceof TimeLimitError) return false;
    throw error;
  }
}

/** The tree with its tokens, so that indentation and line breaks count exactly where they have a meaning. */
function shapeOf(node: Node, text: string): string {
  if (node.type.endsWith("comment")) return DIRECTIVE.test(node.text) ? node.text : "";
  if (isDocstring(node)) return "";
  if (LITERAL.test(node.type)) return JSON.stringify(node.text);
  let [shape, from] = ["", node.startIndex];
  for (const child of node.children.filter((each) => each !== null)) {
    shape += text.slice(from, child.startIndex).trim() + shapeOf(child, text);
    from = child.endIndex;
  }
  return `(${node.type} ${shape}${text.slice(from, node.endIndex).trim()})`;
}

function isDocstring(node: Node): boolean {
  if (node.type !== "expression_statement" || node.childCount !== 1) return false;
  return node.firstChild?.type === "string" && node.text.startsWith('"""');
}

import { Language, type Node, Parser } from "@vscode/tree-sitter-wasm";
import { readFile } from "node:fs/promises";
import { join } from "node:path";

export type Grammar =
  "javascript" | "typescript" | "tsx" | "python" | "go" | "java" | "rust" | "ruby" | "c-sharp" | "php" | "bash";

/** Parses a text and hands its root to `read`. The tree is freed afterwards, so no node may escape. */
export type Parse = <T>(text: string, read: (root: Node) => T) => T;

/** Loads each grammar on first use. */
export type Grammars = (grammar: Grammar) => Promise<Parse>;

export function createGrammars(directory: string): Grammars {
  const loaded = new Map<Grammar, Promise<Parse>>();
  return (grammar) => {
    const parse = loaded.get(grammar) ?? loadParser(directory, grammar).then(parseWith);
    loaded.set(grammar, parse);
    return parse;
  };
}

let runtime: Promise<void> | undefined;

async function loadParser(directory: string, grammar: Grammar): Promise<Parser> {
  runtime ??= Parser.init({ locateFile: (file: string) => join(directory, file) });
  const [bytes] = await Promise.all([readFile(join(directory, `tree-sitter-${grammar}.wasm`)), runtime]);
  return new Parser().setLanguage(await Language.load(bytes));
}

function parseWith(parser: Parser): Parse {
  return (text, read) => {
    const tree = parser.parse(text);
    if (!tree) throw new Error("The parser gave no tree.");
    try {
      return read(tree.rootNode);
    } finally {
      tree.delete();
    }
  };
}

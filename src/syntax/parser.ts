import { Language, type Node, Parser, type Tree } from "@vscode/tree-sitter-wasm";
import { readFile } from "node:fs/promises";
import { join } from "node:path";
import { editsBetween } from "./edits";

export type Grammar =
  "javascript" | "typescript" | "tsx" | "python" | "go" | "java" | "rust" | "ruby" | "c-sharp" | "php" | "bash";

/** Parses a text and hands its root to `read`. The tree is freed afterwards, so no node may escape. */
export interface Parse {
  <T>(text: string, read: (root: Node) => T): T;
  /** The same for two versions of a file. The second parse reuses what the first found between the edits. */
  both<T>(before: string, after: string, read: (before: Node, after: Node) => T): T;
  /** Parses a further text from within `read`. Its tree is freed with the one being read. */
  fragment: (text: string) => Node | undefined;
}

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
  const fragments: Tree[] = [];
  const fragment = (text: string) => {
    const tree = parser.parse(text);
    if (tree) fragments.push(tree);
    return tree?.rootNode;
  };
  const parse = <T>(text: string, read: (root: Node) => T, reusable?: Tree): T => {
    const earlier = fragments.length;
    try {
      return using(parser.parse(text, reusable), (tree) => read(tree.rootNode));
    } finally {
      for (const tree of fragments.splice(earlier)) tree.delete();
    }
  };
  const both = <T>(before: string, after: string, read: (before: Node, after: Node) => T): T =>
    parse(before, (first) =>
      using(first.tree.copy(), (edited) => {
        for (const edit of editsBetween(before, after)) edited.edit(edit);
        return parse(after, (second) => read(first, second), edited);
      }),
    );
  return Object.assign(parse, { both, fragment });
}

function using<T>(tree: Tree | null, use: (tree: Tree) => T): T {
  if (!tree) throw new Error("The parser gave no tree.");
  try {
    return use(tree);
  } finally {
    tree.delete();
  }
}

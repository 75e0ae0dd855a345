import { Language, type Edit, type Node, Parser, type Point, type Tree } from "@vscode/tree-sitter-wasm";
import { readFile } from "node:fs/promises";
import { join } from "node:path";

export type Grammar =
  "javascript" | "typescript" | "tsx" | "python" | "go" | "java" | "rust" | "ruby" | "c-sharp" | "php" | "bash";

/** Parses a text and hands its root to `read`. The tree is freed afterwards, so no node may escape. */
export interface Parse {
  <T>(text: string, read: (root: Node) => T): T;
  /** The same for two versions of a file. The second parse reuses what the first found around the edit. */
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
        edited.edit(editBetween(before, after));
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

function editBetween(before: string, after: string): Edit {
  const shorter = Math.min(before.length, after.length);
  let [start, tail] = [0, 0];
  while (start < shorter && before.charCodeAt(start) === after.charCodeAt(start)) start++;
  const fromEnd = (text: string) => text.charCodeAt(text.length - 1 - tail);
  while (tail < shorter - start && fromEnd(before) === fromEnd(after)) tail++;
  return {
    startIndex: start,
    oldEndIndex: before.length - tail,
    newEndIndex: after.length - tail,
    startPosition: pointAt(before, start),
    oldEndPosition: pointAt(before, before.length - tail),
    newEndPosition: pointAt(after, after.length - tail),
  };
}

function pointAt(text: string, offset: number): Point {
  let [row, lineStart] = [0, 0];
  for (let end = text.indexOf("\n"); end >= 0 && end < offset; end = text.indexOf("\n", end + 1)) {
    row++;
    lineStart = end + 1;
  }
  return { row, column: offset - lineStart };
}

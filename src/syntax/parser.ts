import type { Node, Parser, Tree } from "@vscode/tree-sitter-wasm";
import { TimeLimitError, timeToRead, withinTime } from "../text/time-limit";
import { withBaselineCompiler } from "./baseline";
import { editsBetween } from "./edits";
import { Runtime } from "./runtime";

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
export type ParserLoader = (grammar: Grammar) => Promise<Parse>;

export interface Grammars extends ParserLoader {
  /** Limits the time of work that parses and reads some texts. After an error, load the grammars again. */
  inTime<T>(texts: string[], work: () => T): T;
}

/** Without `optimize`, parsing starts sooner and stays slower. It sets flags of the whole process for a moment. */
export function createGrammars(directory: string, { optimize = true } = {}): Grammars {
  const loaded = new Map<Grammar, { runtime: Runtime; parse: Promise<Parse> }>();
  const parserOf = (grammar: Grammar) => {
    const runtime = Runtime.current();
    const known = loaded.get(grammar);
    if (known?.runtime === runtime) return known.parse;
    const load = () => runtime.loadParser(directory, grammar);
    const parse = (optimize ? load() : withBaselineCompiler(load)).then((parser) => parseWith(parser, runtime));
    loaded.set(grammar, { runtime, parse });
    return parse;
  };
  return Object.assign(parserOf, { inTime });
}

function inTime<T>(texts: string[], work: () => T): T {
  const characters = texts.reduce((total, { length }) => total + length, 0);
  return Runtime.current().guard(() => withinTime(timeToRead(characters), work));
}

function parseWith(parser: Parser, runtime: Runtime): Parse {
  const fragments: Tree[] = [];
  const fragment = (text: string) => {
    const tree = parseInTime(parser, text);
    fragments.push(tree);
    return tree.rootNode;
  };
  const parse = <T>(text: string, read: (root: Node) => T, reusable?: Tree): T =>
    runtime.guard(() => {
      const earlier = fragments.length;
      try {
        return using(parseInTime(parser, text, reusable), (tree) => read(tree.rootNode));
      } finally {
        for (const tree of fragments.splice(earlier)) tree.delete();
      }
    });
  const both = <T>(before: string, after: string, read: (before: Node, after: Node) => T): T =>
    parse(before, (first) =>
      using(first.tree.copy(), (edited) => {
        for (const edit of editsBetween(before, after)) edited.edit(edit);
        return parse(after, (second) => read(first, second), edited);
      }),
    );
  return Object.assign(parse, { both, fragment });
}

// The parser copies what it is handed letter by letter, and a second parse reads only near the edits.
const CHUNK_LENGTH = 512;

function chunkAt(text: string, index: number): string {
  const end = index + CHUNK_LENGTH;
  const splitsAPair = (text.codePointAt(end - 1) ?? 0) > 0xffff;
  return text.slice(index, end + Number(splitsAPair));
}

// Recovering from errors can take time quadratic in the size of the text.
function parseInTime(parser: Parser, text: string, reusable?: Tree): Tree {
  const deadline = performance.now() + timeToRead(text.length);
  parser.reset();
  const tree = parser.parse((index) => chunkAt(text, index), reusable, {
    progressCallback: () => performance.now() > deadline,
  });
  if (!tree) throw new TimeLimitError();
  return tree;
}

function using<T>(tree: Tree, use: (tree: Tree) => T): T {
  try {
    return use(tree);
  } finally {
    tree.delete();
  }
}

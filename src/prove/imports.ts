import { posix } from "node:path";
import { folderOf, type Tree } from "./tree";

const EXTENSIONS = ["", ".ts", ".tsx", ".js", ".jsx", ".mts", ".mjs", ".cts", ".cjs", ".json"];

/** What a JavaScript file imports, requires or mocks, as written. */
export function specifiersIn(text: string): string[] {
  const found = text.matchAll(/\b(?:from|require\(|import\(?|mock\()\s{0,80}["']([^"'\n]{1,300})["']/g);
  return [...new Set([...found].map(([, specifier = ""]) => specifier))];
}

export const isRelative = (specifier: string) => /^\.\.?(?:\/|$)/.test(specifier);

/** Where a relative specifier leads from a file, without a final `/`. */
export const targetOf = (from: string, specifier: string) =>
  posix.join("/", folderOf(from), specifier).replace(/^\/|\/$/g, "");

/** The file that Node or TypeScript would load for a path, if the tree has it. */
export function resolveFile({ paths }: Pick<Tree, "paths">, path: string): string | undefined {
  const starts = [path, path.replace(/\.[cm]?jsx?$/, ""), posix.join(path, "index")];
  return starts.flatMap((start) => EXTENSIONS.map((extension) => start + extension)).find((it) => paths.has(it));
}

import * as TreeSitter from "@vscode/tree-sitter-wasm";
import { readFile } from "node:fs/promises";
import { createRequire } from "node:module";
import { join } from "node:path";
import { TimeLimitError } from "../text/time-limit";

/**
 * One copy of tree-sitter's WebAssembly. Some thousands of levels of nesting overflow its stack and damage its
 * memory, so after that it is given up, and later texts get a new copy.
 */
export class Runtime {
  private static latest?: Runtime;
  private static copies = 0;
  // An import starts soonest, since its compiled code is cached.
  private library = Runtime.copies++ === 0 ? TreeSitter : undefined;
  private started?: Promise<void>;

  static current(): Runtime {
    return (Runtime.latest ??= new Runtime());
  }

  async loadParser(directory: string, grammar: string): Promise<TreeSitter.Parser> {
    const { Language, Parser } = (this.library ??= loadAnew(join(directory, "tree-sitter.js")));
    this.started ??= Parser.init({ locateFile: (file: string) => join(directory, file) });
    const [bytes] = await Promise.all([readFile(join(directory, `tree-sitter-${grammar}.wasm`)), this.started]);
    return new Parser().setLanguage(await Language.load(bytes));
  }

  /** Runs work that calls this copy. A crash becomes a `RangeError`, like an overflow of JavaScript's own stack. */
  guard<T>(work: () => T): T {
    try {
      return work();
    } catch (error) {
      const crashed = error instanceof Error && error.name === "RuntimeError";
      if ((crashed || error instanceof TimeLimitError) && Runtime.latest === this) Runtime.latest = undefined;
      throw crashed ? new RangeError("The text is nested too deeply to be parsed.", { cause: error }) : error;
    }
  }
}

// The library keeps its WebAssembly in a variable of the module.
function loadAnew(path: string): typeof TreeSitter {
  const load = createRequire(path);
  Reflect.deleteProperty(load.cache, load.resolve(path));
  return load(path) as typeof TreeSitter;
}

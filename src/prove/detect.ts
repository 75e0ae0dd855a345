import { globTest } from "../config/globs";
import { withPatternLimit } from "../config/patterns";
import type { ProveConfig } from "../config/prove";
import { commandOf, packageOf } from "../project/graph";
import type { Project } from "../project/model";
import { PYTHON } from "../project/python-commands";
import { javaScriptInvocation } from "./javascript";
import type { RunnerId } from "./runners/model";

/** How to run a test file. */
export interface Invocation {
  runner: RunnerId;
  command: string;
  /** The folder to start in. */
  folder: string;
  /** For `junit`: a glob of the reports, from `folder`. */
  report?: string;
  /** How the project runs its whole suite, where that differs from `command` with no files. */
  suites?: { command: string; selection: string }[];
}

/** One side's version of a test file. */
export interface Version extends Invocation {
  path: string;
  text: string;
}

export type Language = "javascript" | "python" | "go" | "rust";

export function languageOf(path: string): Language | undefined {
  if (/\.[cm]?[jt]sx?$/.test(path)) return "javascript";
  return path.endsWith(".py") ? "python" : path.endsWith(".go") ? "go" : path.endsWith(".rs") ? "rust" : undefined;
}

const LANGUAGES: Record<RunnerId, Language | undefined> = {
  jest: "javascript",
  vitest: "javascript",
  mocha: "javascript",
  node: "javascript",
  pytest: "python",
  unittest: "python",
  go: "go",
  cargo: "rust",
  junit: undefined,
};

export const languageOfRunner = (runner: RunnerId) => LANGUAGES[runner];

/** The configured way to run a test file, else the one that its own side's files suggest. */
export function invocationFor(path: string, text: string, tree: Project, config: ProveConfig): Invocation | undefined {
  const entry = config.tests?.find(({ runner, paths, directory }) => {
    if (directory !== undefined && !path.startsWith(asFolder(directory))) return false;
    if (paths) return withPatternLimit(1, () => globTest(paths)(path));
    return runner === "junit" || LANGUAGES[runner] === languageOf(path);
  });
  const usual = usualInvocation(path, text, tree, entry?.runner);
  if (!usual || !entry) return usual;
  const { command, directory, report } = entry;
  return {
    ...usual,
    ...(command !== undefined && { command, suites: undefined }),
    ...(directory !== undefined && { folder: asFolder(directory) }),
    report,
  };
}

const asFolder = (directory: string) => `${directory.replaceAll("\\", "/")}/`.replace(/\/+/g, "/").replace(/^\.\//, "");

function usualInvocation(path: string, text: string, tree: Project, runner?: RunnerId): Invocation | undefined {
  if (runner === "junit") return { runner, command: "", folder: "" };
  switch (runner ? LANGUAGES[runner] : languageOf(path)) {
    case "javascript":
      return javaScriptInvocation(path, text, tree, runner);
    case "python":
      return pythonInvocation(path, text, tree, runner);
    case "go":
      return { runner: "go", command: "go test", folder: packageOf(tree, path, "go")?.folder ?? "" };
    case "rust": {
      const crate = packageOf(tree, path, "cargo");
      return crate && { runner: "cargo", command: "cargo test", folder: crate.folder };
    }
    case undefined:
      return undefined;
  }
}

function pythonInvocation(path: string, text: string, tree: Project, chosen?: RunnerId): Invocation {
  const own = packageOf(tree, path, "python");
  const folder = own?.folder ?? "";
  // Unittest passes over plain test functions without a word.
  const fitsUnittest = /\bunittest\b|TestCase\b/.test(text) && !/\bpytest\b|^(?:async )?def test/m.test(text);
  const runner =
    chosen ?? (fitsUnittest && (!own || commandOf(own, "test")?.runner !== "pytest") ? "unittest" : "pytest");
  return { runner, folder, command: runner === "pytest" ? `${PYTHON} -m pytest` : PYTHON };
}

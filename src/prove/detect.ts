import picomatch from "picomatch";
import { watched, withPatternLimit } from "../config/patterns";
import type { ProveConfig } from "../config/prove";
import type { RunnerId } from "./runners/model";
import { dependenciesOf, foldersAround, nearestWith, type PackageJson, tableOf, type Tree } from "./tree";

/** How to run a test file. */
export interface Invocation {
  runner: RunnerId;
  /** Absent for the default of pytest, which depends on the machine. */
  command?: string;
  /** The folder to start in. */
  folder: string;
}

export type Language = "javascript" | "python" | "go";

export function languageOf(path: string): Language | undefined {
  if (/\.[cm]?[jt]sx?$/.test(path)) return "javascript";
  return path.endsWith(".py") ? "python" : path.endsWith(".go") ? "go" : undefined;
}

const JAVASCRIPT = {
  vitest: { command: "vitest run", imported: "vitest", script: /\bvitest\b/ },
  jest: { command: "jest", imported: "@jest/globals", script: /\bjest\b/ },
  mocha: { command: "mocha", imported: "mocha", script: /(?:\b|_)mocha\b/ },
  node: { command: "node --test", imported: "node:test", script: /^(?=.*\b(?:node|tsx)\b).* --test(?:\s|$)/s },
};
type JavaScriptRunner = keyof typeof JAVASCRIPT;
const JAVASCRIPT_RUNNERS = Object.keys(JAVASCRIPT) as JavaScriptRunner[];

const OTHER_RUNNERS = ["@playwright/test", "ava", "tap", "tape", "uvu", "bun:test", "cypress"];
const PYTHON_ROOTS = ["pytest.ini", "pytest.toml", "pyproject.toml", "tox.ini", "setup.cfg", "setup.py"];

/** The configured way to run a test file, else the one that its own side's files suggest. */
export function invocationFor(path: string, text: string, tree: Tree, config: ProveConfig): Invocation | undefined {
  const language = languageOf(path);
  const entry = config.tests?.find(({ runner, paths, directory }) => {
    const inside = directory === undefined || path.startsWith(asFolder(directory));
    if (paths) return inside && matchesGlobs(path, paths);
    return inside && language === (runner === "go" ? "go" : runner === "pytest" ? "python" : "javascript");
  });
  const runner =
    entry?.runner ??
    (language === "go" ? "go" : language === "python" ? "pytest" : undefined) ??
    (language && javaScriptRunner(path, text, tree));
  if (runner === undefined) return undefined;
  const usual = usualInvocation(runner, path, tree);
  return {
    runner,
    command: entry?.command ?? usual.command,
    folder: entry?.directory === undefined ? usual.folder : asFolder(entry.directory),
  };
}

const asFolder = (directory: string) => `${directory.replaceAll("\\", "/")}/`.replace(/\/+/g, "/").replace(/^\.\//, "");

function matchesGlobs(path: string, globs: string[]): boolean {
  const ignore = globs.flatMap((glob) => (glob.startsWith("!") ? glob.slice(1) : []));
  const wanted = globs.filter((glob) => !glob.startsWith("!"));
  return withPatternLimit(1, () =>
    watched(globs, picomatch(wanted.length > 0 ? wanted : "**", { dot: true, ignore }))(path),
  );
}

function javaScriptRunner(path: string, text: string, tree: Tree): JavaScriptRunner | undefined {
  const imports = new Set([...text.matchAll(/\b(?:from|require\(|import\(?)\s*["']([^"']+)["']/g)].map(([, it]) => it));
  const imported = JAVASCRIPT_RUNNERS.find((runner) => imports.has(JAVASCRIPT[runner].imported));
  if (imported !== undefined || OTHER_RUNNERS.some((name) => imports.has(name))) return imported;
  for (const folder of foldersAround(path)) {
    const manifest = tree.packages.get(folder);
    const runner =
      JAVASCRIPT_RUNNERS.find((it) => scriptFor(it, manifest) !== undefined) ??
      JAVASCRIPT_RUNNERS.find((it) => it !== "node" && it in dependenciesOf(manifest));
    if (runner) return runner;
  }
  return undefined;
}

function usualInvocation(runner: RunnerId, path: string, tree: Tree): Omit<Invocation, "runner"> {
  if (runner === "go") return { command: "go test", folder: nearestWith(tree, path, ["go.mod"]) ?? "" };
  if (runner === "pytest") return { folder: nearestWith(tree, path, PYTHON_ROOTS) ?? "" };
  const folders = foldersAround(path).filter((folder) => tree.packages.has(folder));
  const folder =
    folders.find((it) => scriptFor(runner, tree.packages.get(it)) !== undefined) ??
    folders.find((it) => runner in dependenciesOf(tree.packages.get(it))) ??
    folders[0] ??
    "";
  return { folder, command: commandLike(runner, scriptFor(runner, tree.packages.get(folder)) ?? "") };
}

/** The step of a package's scripts that starts a runner, from the script most likely to run its unit tests. */
function scriptFor(runner: JavaScriptRunner, manifest: PackageJson | undefined): string | undefined {
  const scripts = tableOf(manifest?.scripts);
  const names = ["test", "test:unit", "unit", ...Object.keys(scripts).filter((name) => name.startsWith("test"))];
  const steps = names.flatMap((name) => (typeof scripts[name] === "string" ? scripts[name].split(/&&|\|\||;/) : []));
  return steps.find((step) => JAVASCRIPT[runner].script.test(step));
}

// Only what is needed to load the tests is taken from a script: its globs and reporters would get in the way.
const LOADING_OPTION =
  /(?<=\s)(?:(?:--(?:require|import|(?:experimental-)?loader|config|ui|timeout|env|environment|project)|-[rcu](?= [^-]))[= ][\w@./:-]+|--(?:exit|globals|expose-gc|experimental-(?:vm-modules|strip-types|transform-types|test-module-mocks)))(?=\s|$)/g;
const VARIABLES = /(?<=^|\s)(?:NODE_ENV|NODE_OPTIONS|TZ|TS_NODE_\w+)=(?:"[^"$`]*"|'[^']*'|[\w@./:=-]+)(?=\s)/g;
const VM_MODULES = "--experimental-vm-modules";

function commandLike(runner: JavaScriptRunner, script: string): string {
  const start = runner === "node" ? /\b(?:node|tsx)\b/ : JAVASCRIPT[runner].script;
  const at = Math.max(0, script.search(start));
  const [before, own] = [script.slice(0, at), script.slice(at)];
  const variables = [...(before.match(VARIABLES) ?? [])];
  if (/\bnode /.test(before) && before.includes(VM_MODULES)) variables.push(`NODE_OPTIONS=${VM_MODULES}`);
  // To Jest and Vitest, -u means "update the snapshots".
  const options = (own.match(LOADING_OPTION) ?? []).filter((option) => runner === "mocha" || !option.startsWith("-u"));
  const command = runner === "node" && own.startsWith("tsx") ? "tsx --test" : JAVASCRIPT[runner].command;
  const prefix =
    process.platform === "win32" ? variables.map((it) => `set "${it.replace(/["']/g, "")}" &&`) : variables;
  return [...prefix, command, ...options].join(" ");
}

// How a package's scripts start its JavaScript test runner.
import type { Package, Project } from "../project/model";
import { expand } from "../project/node-scripts";
import { at, entriesAt } from "../signals/data";
import type { Invocation } from "./detect";
import { specifiersIn } from "./imports";
import type { RunnerId } from "./runners/model";
import { packagesAround } from "./tree";

const JEST_WRAPPER = /\b(?:react-scripts|react-app-rewired|craco) test\b/;
const JAVASCRIPT = {
  vitest: { command: "vitest run", imported: "vitest", script: /\bvitest\b/ },
  jest: { command: "jest", imported: "@jest/globals", script: new RegExp(`\\bjest\\b|${JEST_WRAPPER.source}`) },
  mocha: { command: "mocha", imported: "mocha", script: /(?:\b|_)mocha\b/ },
  node: { command: "node --test", imported: "node:test", script: /^(?=.*\b(?:node|tsx)\b).* --test(?:\s|$)/s },
};
type JavaScriptRunner = keyof typeof JAVASCRIPT;
const JAVASCRIPT_RUNNERS = Object.keys(JAVASCRIPT) as JavaScriptRunner[];

const OTHER_RUNNERS = ["@playwright/test", "ava", "tap", "tape", "uvu", "bun:test", "cypress"];

export function javaScriptInvocation(
  path: string,
  text: string,
  tree: Project,
  chosen?: RunnerId,
): Invocation | undefined {
  const packages = packagesAround(tree, path, "node");
  const runner = JAVASCRIPT_RUNNERS.find((it) => it === chosen) ?? runnerOf(text, packages);
  if (runner === undefined) return undefined;
  const owner =
    packages.find((it) => stepsStarting(runner, it).length > 0) ??
    packages.find((it) => uses(it, runner)) ??
    packages[0];
  const steps = owner ? stepsStarting(runner, owner) : [];
  const { command, loading } = dissect(runner, steps[0] ?? "");
  const suites = steps.map((step) => dissect(runner, step)).map(({ command, selection }) => ({ command, selection }));
  return {
    runner,
    folder: owner?.folder ?? "",
    command: [command, ...loading].join(" "),
    ...(steps.length > 0 && { suites }),
  };
}

function runnerOf(text: string, packages: readonly Package[]): JavaScriptRunner | undefined {
  const imports = new Set(specifiersIn(text));
  const imported = JAVASCRIPT_RUNNERS.find((runner) => imports.has(JAVASCRIPT[runner].imported));
  if (imported !== undefined || OTHER_RUNNERS.some((name) => imports.has(name))) return imported;
  for (const it of packages) {
    const runner =
      JAVASCRIPT_RUNNERS.find((runner) => stepsStarting(runner, it).length > 0) ??
      JAVASCRIPT_RUNNERS.find((runner) => runner !== "node" && uses(it, runner));
    if (runner) return runner;
  }
  return undefined;
}

const uses = ({ manifest }: Package, name: string) =>
  ["dependencies", "devDependencies"].some((key) => at(manifest, key, name) !== undefined);

/** The steps that start a runner, in the script most likely to run a package's unit tests and those that it calls. */
function stepsStarting(runner: JavaScriptRunner, { manifest }: Package): string[] {
  const scripts = new Map(entriesAt(manifest, "scripts").map(([name, script]) => [name, String(script)]));
  const names = ["test", "test:unit", "unit", ...[...scripts.keys()].filter((name) => name.startsWith("test"))];
  const starts = (step: string) => JAVASCRIPT[runner].script.test(step) && !/^(?:npm|pnpm|yarn|bun) run\b/.test(step);
  return names.map((name) => expand(name, scripts).steps.filter(starts)).find((steps) => steps.length > 0) ?? [];
}

// Single files need only what loads the tests: the script's globs and filters would get in the way.
const LOADING_OPTION =
  /(?<=\s)(?:(?:--(?:require|import|(?:experimental-)?loader|config|ui|timeout|env|environment|project)|-[rcu](?= [^-]))[= ][\w@./:-]+|--(?:exit|globals|expose-gc|experimental-(?:vm-modules|strip-types|transform-types|test-module-mocks)))(?=\s|$)/g;
// These say how to report or when to stop, not which tests run.
const REPORTING_OPTION =
  /(?<=\s)(?:(?:--(?:(?:test-)?reporters?(?:-destination|-options?)?|outputFile[\w.]*|coverage(?:Reporters|Directory|\.(?:reporter|provider)))|-R)[= ]\S+|--(?:(?:no-)?coverage|collectCoverage|watch|update|bail|typecheck|ci(?!\w)|run(?!\w)|json|test(?!\S)|experimental-test-coverage)\S*|-[bw](?!\S))/g;
const VARIABLES = /(?<=^|\s)(?:NODE_ENV|NODE_OPTIONS|TZ|TS_NODE_\w+)=(?:"[^"$`]*"|'[^']*'|[\w@./:=-]+)(?=\s)/g;
const VM_MODULES = "--experimental-vm-modules";

function dissect(runner: JavaScriptRunner, step: string) {
  const start = new RegExp(`(?:${runner === "node" ? "\\b(?:node|tsx)\\b" : JAVASCRIPT[runner].script.source})\\S*`);
  // A launcher's path, such as node_modules/jest/bin/jest.js, is one word.
  const { index = 0, 0: program = "" } = start.exec(step) ?? {};
  const before = step.slice(0, index);
  const rest = step.slice(index + program.length).replace(/^ (?:run|watch)\b| (?:\||\d?>).*/g, "");
  // To Jest and Vitest, -u means "update the snapshots".
  const own = runner === "mocha" ? rest : rest.replace(/ -u(?!\S)/, "");
  const variables = [...(before.match(VARIABLES) ?? [])];
  if (/\bnode /.test(before) && before.includes(VM_MODULES)) variables.push(`NODE_OPTIONS=${VM_MODULES}`);
  const prefix =
    process.platform === "win32" ? variables.map((it) => `set "${it.replace(/["']/g, "")}" &&`) : variables;
  const launcher = program === "tsx" ? "tsx --test" : JEST_WRAPPER.test(program) ? program : JAVASCRIPT[runner].command;
  return {
    command: [...prefix, launcher].join(" "),
    loading: own.match(LOADING_OPTION) ?? [],
    selection: own.replace(REPORTING_OPTION, "").trim(),
  };
}

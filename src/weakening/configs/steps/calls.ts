import type { Word } from "../settings/arguments";
import type { Runner } from "./model";

/** A request to run a script or target by name. */
export interface Call {
  runner: Runner;
  /** May hold `*`. Empty for the default target. */
  name: string;
  /** Relative to the caller's folder. A workspace stands in for its folder, and `*` for all of them. */
  folder: string;
  arguments: Word[];
}

/** Where each runner looks for what it is asked to run. */
export const FILES_OF_RUNNER: Record<Runner, string[]> = {
  npm: ["package.json"],
  composer: ["composer.json"],
  make: ["Makefile", "makefile", "GNUmakefile"],
  just: ["justfile", "Justfile", ".justfile"],
  tox: ["tox.ini", "tox.toml", "pyproject.toml", "setup.cfg"],
  nox: ["noxfile.py"],
  rake: ["Rakefile"],
  task: ["pyproject.toml", "hatch.toml", "Taskfile.yml", "Taskfile.yaml"],
  sh: [],
  action: [],
};

const NPM_OWN =
  /^(?:i|install|ci|add|remove|rm|update|up|upgrade|audit|pack|publish|link|config|cache|version|view|info|ls|list|why|init|set|store|dedupe|prune|rebuild|global|env|require|validate|self-?update|show|outdated|dump-autoload)$/;
const FOLDER_FLAGS = /^(?:--prefix|--cwd|-C|--dir|--directory|--working-dir|-d)$/;
const WORKSPACE_FLAGS = /^(?:--workspace|--filter|-F|--scope)$/;
const EVERY_WORKSPACE = /^(?:-r|--recursive|--workspaces|-ws|workspaces|foreach|run-many|affected)$/;
const OTHER_VALUE_FLAGS = /^(?:-f|--file|-j|--jobs|--loglevel|--concurrency|--exclude|--include|--from|--base|--head)$/;

/** The scripts or targets that a command asks for, if it is one that runs others by name. */
export function callsOf(program: string, words: readonly Word[]): Call[] | undefined {
  switch (program) {
    case "npm":
    case "yarn":
    case "pnpm":
    case "bun":
    case "bolt":
    case "composer":
      return packageScript(program, words);
    case "node":
      return words[0]?.text === "--run" ? packageScript("npm", words.slice(1)) : undefined;
    case "turbo":
    case "lerna":
    case "nx":
      return targets("npm", words, /^(?:--ignore|--exclude|--projects|-p)$/)
        .filter(({ name }) => !/^(?:run|run-many|affected)$/.test(name))
        .flatMap((call) => call.name.split(",").map((name) => ({ ...call, name, folder: "*" })));
    case "npm-run-all":
    case "npm-run-all2":
    case "run-s":
    case "run-p":
      return targets("npm", words);
    case "make":
    case "gmake":
      return targets("make", words);
    case "just":
    case "rake":
      return targets(program, words);
    case "tox":
      return selected("tox", words, /^(?:-e|-m|-f)$/);
    case "nox":
      return selected("nox", words, /^(?:-s|-e|--sessions?)$/);
    default:
      return undefined;
  }
}

/** `--flag=value` as two words, up to a `--`. */
function split(words: readonly Word[]): { own: string[]; passed: Word[] } {
  const end = words.findIndex(({ text }) => text === "--");
  const own = words
    .slice(0, end < 0 ? undefined : end)
    .flatMap(({ text }) => (text.startsWith("-") ? text.split("=", 2) : text));
  return { own, passed: end < 0 ? [] : words.slice(end + 1) };
}

function packageScript(program: string, words: readonly Word[]): Call[] {
  const { own, passed } = split(words);
  const names: string[] = [];
  let folder = "";
  for (const [index, word] of own.entries()) {
    const previous = own[index - 1] ?? "";
    const isOwn = program === "npm" || names.length === 0;
    const picksWorkspace =
      WORKSPACE_FLAGS.test(previous) || previous === "workspace" || (program === "npm" && previous === "-w");
    if (isOwn && picksWorkspace) folder = folder === "" && !/[!*{]|\.\.\./.test(word) ? word : "*";
    else if (isOwn && FOLDER_FLAGS.test(previous)) folder = word;
    else if (isOwn && EVERY_WORKSPACE.test(word)) folder ||= "*";
    else if (!/^(?:-|(?:run|run-script|workspace)$)/.test(word) && !OTHER_VALUE_FLAGS.test(previous)) names.push(word);
  }
  const [name] = names;
  if (name === undefined || (NPM_OWN.test(name) && !own.some((word) => word.startsWith("run")))) return [];
  const following = words.slice(words.findIndex(({ text }) => text === name) + 1).filter(({ text }) => text !== "--");
  const runner = program === "composer" ? program : "npm";
  return [
    {
      runner,
      name: /^(?:t|cit|it)$/.test(name) ? "test" : name,
      folder,
      arguments:
        program === "npm" ? following.filter((word) => passed.includes(word) || names.includes(word.text)) : following,
    },
  ];
}

function targets(runner: Runner, words: readonly Word[], ...more: RegExp[]): Call[] {
  // To make, `--` only ends the options.
  const { own } = split(runner === "make" ? words.filter(({ text }) => text !== "--") : words);
  const folder = own.find((_, index) => FOLDER_FLAGS.test(own[index - 1] ?? "")) ?? "";
  const isValue = (index: number) =>
    [FOLDER_FLAGS, WORKSPACE_FLAGS, /^(?:-f|--file)$/, ...more].some((flags) => flags.test(own[index - 1] ?? ""));
  const names = own.filter((word, index) => !/^-|=|^\d+$/.test(word) && !isValue(index));
  return (names.length > 0 ? names : [""]).map((name) => ({ runner, name, folder, arguments: [] }));
}

function selected(runner: Runner, words: readonly Word[], flags: RegExp): Call[] {
  const { own, passed } = split(words);
  if (own.some((word) => /^(?:--notest|--version|--list\w*|-l|--install-only)$/.test(word))) return [];
  const names = own.flatMap((word, index) =>
    flags.test(own[index - 1] ?? "") ? word.split(",") : (/^-e(\w.*)/.exec(word)?.[1] ?? []),
  );
  return (names.length > 0 ? names : [""]).map((name) => ({ runner, name, folder: "", arguments: passed }));
}

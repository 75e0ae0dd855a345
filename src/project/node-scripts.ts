import { entriesAt } from "../signals/data";
import type { Command, CommandKind, PackageManager } from "./model";
import { whyUnsuitable } from "./unsuitable";

type Scripts = ReadonlyMap<string, string>;

interface Kind {
  kind: CommandKind;
  name: string;
  /** Names that say what a script does, the likeliest first. */
  scripts: string[];
  /** Names that count only if the script runs `tool`. */
  vague?: RegExp;
  tool?: RegExp;
}

const KINDS: Kind[] = [
  { kind: "build", name: "Build", scripts: ["build", "compile"] },
  {
    kind: "format",
    name: "Format",
    scripts: ["format:check", "check:format", "check-format", "format-check", "fmt:check", "prettier:check"],
    vague: /^(?:(?:lint|test|check):)?(?:format|fmt|prettier)$/,
    tool: /\b(?:prettier\b.* (?:--check|-c|--list-different|-l)|oxfmt\b.* --check|dprint check)\b/,
  },
  {
    kind: "lint",
    name: "Lint",
    scripts: ["lint:check", "lint:ci", "lint", "check:lint", "test:lint", "eslint"],
    vague: /^(?:check|biome:check)$/,
    tool: /\b(?:eslint|oxlint|biome (?:check|lint|ci))\b/,
  },
  {
    kind: "types",
    name: "Types",
    scripts: [
      "typecheck",
      "type-check",
      "check-types",
      "check:types",
      "types:check",
      "test:types",
      "lint:types",
      "tsc",
    ],
    vague: /^(?:check|types?|ts)(?:[:-]?(?:check|types?|tsc?|typescript))?$|^(?:test|lint):(?:tsc?|type\w*)$/,
    tool: /(?<![\w-])(?:tsc|tsgo|vue-tsc|svelte-check|astro check|tsd)(?![\w-])/,
  },
  { kind: "test", name: "Tests", scripts: ["test", "test:unit", "test:ci", "test:run", "tests"] },
];

const PLACEHOLDER = /no test specified/;
const DELEGATES =
  /\bpnpm\b.* (?:-r|--recursive|--filter|-F)\b|\bnpm\b.* (?:--workspaces|-ws)\b|\b(?:yarn workspaces|bun\b.* --filter|turbo|lerna run|nx (?:run-many|affected))\b/;
const CALLS = /^(?:npm|pnpm|yarn|bun|nr|node --run|run-[sp]|npm-run-all2?)(?: +run(?:-script)?)? +(.+)/;

/** The commands with which a package already checks itself. */
export function scriptCommands(table: unknown, manager: PackageManager): Command[] {
  const usable = (entry: [string, unknown]): entry is [string, string] =>
    typeof entry[1] === "string" && !PLACEHOLDER.test(entry[1]);
  const scripts = new Map(entriesAt(table).filter(usable));
  const chosen = KINDS.flatMap((kind) => choose(kind, scripts) ?? []);
  return chosen.map(({ kind, name, script, unsuitable }) => {
    const { called, steps } = expand(script, scripts);
    const own = expand(script, scripts, false).steps;
    const others = chosen.filter((other) => other.script !== script && called.has(other.script));
    const checksTypes = kind !== "types" && steps.some((step) => /^(?:npx )?(?:vue-)?tsc\b/.test(step));
    return {
      kind,
      name,
      run: manager === "npm" && script === "test" ? "npm test" : `${manager} run ${script}`,
      builds:
        kind === "build" ||
        [...called].some((it) => /build|compile/.test(it)) ||
        steps.some((it) => /\bbuild\b/.test(it)),
      delegates: own.length > 0 && own.every((step) => DELEGATES.test(step)),
      includes: [
        ...others.map((other) => other.kind),
        ...(checksTypes && !chosen.some((it) => it.kind === "types") ? (["types"] as const) : []),
      ],
      unsuitable,
    };
  });
}

function choose({ kind, name, scripts: names, vague, tool }: Kind, scripts: Scripts) {
  const bodyOf = (script: string) => expand(script, scripts).steps.join("\n");
  const guessed = [...scripts.keys()].filter((script) => vague?.test(script) && tool?.test(bodyOf(script)));
  const candidates = [...names.filter((script) => scripts.has(script)), ...guessed].map((script) => {
    // Tests and builds that format on their way are still the only ones there are.
    const text = kind === "test" || kind === "build" ? (scripts.get(script) ?? "") : bodyOf(script);
    return { kind, name, script, unsuitable: whyUnsuitable(text, kind) };
  });
  return candidates.find(({ unsuitable }) => unsuitable === undefined) ?? candidates[0];
}

/** The scripts that running one starts, itself included, and the steps of theirs that call no other script. */
export function expand(start: string, scripts: Scripts, withHooks = true) {
  const called = new Set([start]);
  const steps: string[] = [];
  for (const script of called) {
    for (const hook of [`pre${script}`, `post${script}`]) if (withHooks && scripts.has(hook)) called.add(hook);
    for (const step of (scripts.get(script) ?? "").split(/&&|\|\||;/).map((it) => it.trim())) {
      const targets = DELEGATES.test(step) ? [] : targetsOf(step, scripts);
      for (const target of targets) called.add(target);
      // Arguments after the script's name, such as --fix, are part of what runs.
      if (step !== "" && (targets.length === 0 || step.includes(" --"))) steps.push(step);
    }
  }
  return { called, steps };
}

function targetsOf(step: string, scripts: Scripts): string[] {
  const words = (CALLS.exec(step)?.[1] ?? "").split(/\s+/).filter((word) => /^["']?\w/.test(word));
  const wanted = /^(?:run-|npm-run)/.test(step) ? words : words.slice(0, 1);
  const prefixes = wanted.map((word) => word.replace(/["']/g, "").split("*"));
  return [...scripts.keys()].filter((name) =>
    prefixes.some(([prefix = "", ...rest]) => (rest.length > 0 ? name.startsWith(prefix) : name === prefix)),
  );
}

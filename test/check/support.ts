import { appendFileSync } from "node:fs";
import { join } from "node:path";
import { stringify } from "yaml";
import { runCheck } from "../../src/check/check";
import { openRepository } from "../../src/git/repository";
import { createGrammars } from "../../src/syntax/parser";
import { WeakeningAnalyzer } from "../../src/weakening/analyze";
import { GRAMMAR_DIRECTORY } from "../support/change";
import { TestRepository } from "../support/repository";

const HOSTILE_SETTINGS = `
[diff]
  noprefix = true
  mnemonicPrefix = true
  external = false
  suppressBlankEmpty = true
  ignoreSubmodules = all
[color]
  ui = always
  diff = always
[core]
  quotePath = true
[status]
  showUntrackedFiles = no
[log]
  showSignature = true
[rebase]
  autoStash = true
  updateRefs = true
  autoSquash = true
[merge]
  autoStash = true
[fetch]
  prune = true
`;

/** Gives a repository every user setting that changes what git prints or does. */
export function hostile(repository) {
  appendFileSync(join(repository.root, ".git/config"), HOSTILE_SETTINGS);
  return repository;
}

export const configOf = (check, rest = {}) => ({ ".premerge.yml": stringify({ ...rest, check }) });

/** A real remote whose `main` holds `base`, and a clone with hostile settings whose `feature` commits `change`. */
export function cloneWithBranch(base = {}, change = { "a.ts": "new\n" }, branch = "feature") {
  const remote = TestRepository.empty();
  remote.commit({ "a.ts": "old\n", "b.ts": "old\n", ...base }, "Start");
  const clone = hostile(remote.clone());
  clone.git("checkout", "--quiet", "-b", branch);
  clone.commit(change, "Change things");
  return { remote, clone };
}

/** A clone whose base has this `check` section; a list stands for its validations. */
export function cloneChecking(check, change = undefined, base = {}, branch = undefined) {
  const section = Array.isArray(check) ? { validations: check } : check;
  return cloneWithBranch({ ...configOf(section), ...base }, change, branch).clone;
}

const analyzer = new WeakeningAnalyzer(createGrammars(GRAMMAR_DIRECTORY));

/** A front that records what it is told, and says yes to the questions whose ids are in `accept`. */
export async function contextOf({ root }, { accept = [], signal = undefined, ...overrides } = {}) {
  const [questions, warnings] = [[], []];
  return {
    repository: await openRepository(root, { signal }),
    hints: {},
    analyzer,
    github: {},
    skips: new Map(),
    savedPaths: new Set(),
    questions,
    warnings,
    confirm: async (question) => questions.push(question) > 0 && accept.includes(question.id),
    approve: async () => true,
    warn: (line) => warnings.push(line),
    progress() {},
    onUpdate() {},
    onOutput() {},
    ...overrides,
  };
}

export async function check(repository, request = {}, options = {}) {
  const context = await contextOf(repository, options);
  const result = await runCheck(context, { rebase: "never", ...request });
  const rows = result.run?.rows.filter((row) => !(row.builtIn && row.result === "NOT APPLICABLE")) ?? [];
  return {
    ...result,
    questions: context.questions,
    warnings: context.warnings,
    results: Object.fromEntries(rows.map(({ name, result }) => [name, result])),
    row: (name) => rows.find((row) => row.name === name),
  };
}

export const statusOf = (repository) => repository.git("status", "--porcelain", "--untracked-files=all");

/** A command that declares a result. */
export const declaring = (declaration) => `printf '%s' '${JSON.stringify(declaration)}' > "$PREMERGE_RESULT"`;

/** A command that appends a line to a file outside the work tree; `traceOf` reads the lines. */
export const tracing = (words) => `echo ${words} >> "$(git rev-parse --absolute-git-dir)/trace"`;
export const traceOf = (repository) => repository.read(".git/trace").trim().split("\n");

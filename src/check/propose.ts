import { join } from "node:path";
import { CONFIG_PATHS } from "../change/related-paths";
import type { CheckConfig, Validation } from "../config/check";
import { loadConfig } from "../config/load";
import { PremergeError } from "../errors";
import { type Repository, requireWorkTree } from "../git/repository";
import { appendParagraph, readWorkTreeFiles } from "../store/work-tree-files";
import { proposalsFrom, PROJECT_FILES } from "./project-scripts";
import { NO_RULES } from "./rules";

// Prose rarely breaks a build, and a first run should not test a typo fix for ten minutes.
const NOT_PROSE = String.raw`. &! \.(md|rst|adoc)$`;

/** Rules for a repository that has none, from its own scripts. */
export async function proposeRules(repository: Repository): Promise<CheckConfig> {
  const files = await readWorkTreeFiles(requireWorkTree(repository), PROJECT_FILES);
  const defaults = { scope: "branch", minutes: 0, includeGenerated: false, handOverOnly: false } as const;
  // As read-only, a guessed command never has a file restored after it, which might be the user's own edit.
  const validations = proposalsFrom(files, process.platform).map(({ name, run, everyPath }): Validation => {
    return { ...defaults, name, run, match: everyPath ? undefined : NOT_PROSE, readOnly: true, needs: [], writes: [] };
  });
  return { ...NO_RULES, validations };
}

/** Adds the proposed `check` section to the configuration, keeping all that is there. Returns the file's path. */
export async function createConfiguration(repository: Repository): Promise<string> {
  const root = requireWorkTree(repository);
  const files = await readWorkTreeFiles(root, CONFIG_PATHS);
  const [[path, text] = [".premerge.yml", ""]] = files;
  await loadConfig(files);
  const section = sectionOf((await proposeRules(repository)).validations);
  // Appending is right only if the result still parses: not after a `check` key, or in a file written as JSON.
  await loadConfig(new Map([[path, `${text}\n${section}`]])).catch(() => {
    throw new PremergeError("config-exists", `${path} already has a check section, or cannot take one.`, "Edit it.");
  });
  await appendParagraph(join(root, path), section);
  return join(root, path);
}

function sectionOf(validations: readonly Validation[]): string {
  const entries = validations.flatMap(({ name, match, run }) => [
    `    - name: ${name}`,
    ...(match === undefined ? [] : [`      match: '${match}'`]),
    `      run: ${run}`,
    "      readOnly: true",
  ]);
  const example = ["    # - name: Tests", '    #   paths: ["src/**", "test/**"]', "    #   run: ./run-tests"];
  const lines = [
    "check:",
    "  # Each validation runs when a changed path matches it. Read-only ones may run together.",
    "  validations:",
    ...(entries.length > 0 ? entries : example),
  ];
  return `${lines.join("\n")}\n`;
}

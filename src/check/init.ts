import { join } from "node:path";
import { CONFIG_PATHS } from "../change/related-paths";
import { loadConfig } from "../config/load";
import { PremergeError } from "../errors";
import { type Repository, requireWorkTree } from "../git/repository";
import { projectInWorkTree } from "../project/read";
import { appendParagraph, readWorkTreeFiles } from "../store/work-tree-files";
import { discoverValidations } from "./discover";
import type { Rule } from "./rules";

/** Adds the discovered validations to the configuration, keeping all that is there. Returns the file's path. */
export async function createConfiguration(repository: Repository): Promise<string> {
  const root = requireWorkTree(repository);
  const files = await readWorkTreeFiles(root, CONFIG_PATHS);
  const [[path, text] = [".premerge.yml", ""]] = files;
  await loadConfig(files);
  const section = sectionOf(discoverValidations(await projectInWorkTree(repository.git)));
  // Appending is right only if the result still parses: not after a `check` key, or in a file written as JSON.
  await loadConfig(new Map([[path, `${text}\n${section}`]])).catch(() => {
    throw new PremergeError("config-exists", `${path} already has a check section, or cannot take one.`, "Edit it.");
  });
  await appendParagraph(join(root, path), section);
  return join(root, path);
}

const scalar = (text: string) =>
  /^[a-z][\w ()./-]*(?::\w[\w-]*)*$/i.test(text) && !/^(?:true|false|null)$/i.test(text)
    ? text
    : `'${text.replaceAll("'", "''")}'`;

function entryOf({ name, directory, match, run, readOnly, leftOut }: Rule): string[] {
  if (leftOut !== undefined) return [`    # ${name} was left out, since ${leftOut}: ${run}`];
  const keys = Object.entries({ directory, match, run });
  return [
    `    - name: ${scalar(name)}`,
    ...keys.flatMap(([key, value]) => (value === undefined ? [] : `      ${key}: ${scalar(value)}`)),
    ...(readOnly ? ["      readOnly: true"] : []),
  ];
}

function sectionOf(validations: readonly Rule[]): string {
  const example = ["    # - name: Tests", '    #   paths: ["src/**", "test/**"]', "    #   run: ./run-tests"];
  const lines = [
    "check:",
    "  # Each validation runs when a changed path matches it. Read-only ones may run together.",
    "  validations:",
    ...(validations.length > 0 ? validations.flatMap(entryOf) : example),
  ];
  return `${lines.join("\n")}\n`;
}

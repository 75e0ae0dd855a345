import { CONFIG_PATHS } from "../change/related-paths";
import type { CheckConfig } from "../config/check";
import { loadConfig } from "../config/load";
import type { Base } from "../git/base";
import { readFilesAt } from "../git/objects";
import { type Repository, requireWorkTree } from "../git/repository";
import { readWorkTreeFiles } from "../store/work-tree-files";

export const NO_RULES: CheckConfig = {
  rulesFrom: "head",
  upToDate: "warn",
  workspaces: [],
  generated: [],
  moduleMarkers: [],
  profiles: [],
  setup: [],
  validations: [],
  after: [],
};

/** The `check` section as the work tree has it. */
export async function readOwnRules(repository: Repository): Promise<CheckConfig | undefined> {
  return (await loadConfig(await readWorkTreeFiles(requireWorkTree(repository), CONFIG_PATHS))).check;
}

/** The `check` section that applies. Either side can ask for the base's, so a branch cannot opt out of it. */
export async function readRules(repository: Repository, base: Base): Promise<CheckConfig | undefined> {
  const [own, baseFiles] = await Promise.all([
    readOwnRules(repository),
    readFilesAt(repository.git, base.sha, CONFIG_PATHS),
  ]);
  const { check: ofBase } = await loadConfig(baseFiles, base.name);
  if (own?.rulesFrom !== "base" && ofBase?.rulesFrom !== "base") return own;
  return { ...(ofBase ?? NO_RULES), rulesFrom: "base" };
}

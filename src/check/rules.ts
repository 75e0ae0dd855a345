import { CONFIG_PATHS } from "../change/related-paths";
import type { CheckConfig } from "../config/check";
import { loadConfig } from "../config/load";
import type { Base } from "../git/base";
import { configAt } from "../git/config-at";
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
  const own = await readOwnRules(repository);
  const { check: ofBase } = await configAt(repository.git, base);
  if (own?.rulesFrom !== "base" && ofBase?.rulesFrom !== "base") return own;
  return { ...(ofBase ?? NO_RULES), rulesFrom: "base" };
}

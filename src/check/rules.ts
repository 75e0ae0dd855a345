import { isDeepStrictEqual } from "node:util";
import { CONFIG_PATHS } from "../change/related-paths";
import type { CheckConfig, Validation } from "../config/check";
import { loadConfig } from "../config/load";
import type { Base } from "../git/base";
import { configAt } from "../git/config-at";
import { type Repository, requireWorkTree } from "../git/repository";
import type { Project } from "../project/model";
import { readWorkTreeFiles } from "../store/work-tree-files";
import { discoverValidations } from "./discover";

export interface Rule extends Validation {
  /** Why a discovered script is not run. */
  leftOut?: string;
  /** The name that it shares with the same command of other packages, by which all can be skipped. */
  family?: string;
}

/** A `check` section, written or discovered. */
export interface RuleSet extends CheckConfig {
  validations: Rule[];
}

/** The `check` sections of both sides, and the keys that are settled between them. */
export interface Rules extends Pick<CheckConfig, "rulesFrom" | "upToDate" | "forwardTarget"> {
  ofBase?: CheckConfig;
  own?: CheckConfig;
}

/** The `check` section as the work tree has it. */
export async function readOwnRules(repository: Repository): Promise<CheckConfig | undefined> {
  return (await loadConfig(await readWorkTreeFiles(requireWorkTree(repository), CONFIG_PATHS))).check;
}

/** A branch can ask for more than its base does, and never for less. */
export async function readRules(repository: Repository, base: Base): Promise<Rules> {
  const own = await readOwnRules(repository);
  const { check: ofBase } = await configAt(repository.git, base);
  const rulesFrom = own?.rulesFrom === "base" ? "base" : ofBase?.rulesFrom;
  const sections = rulesFrom === undefined ? [ofBase, own] : [rulesFrom === "base" ? ofBase : own];
  const upToDate = sections.some((it) => it?.upToDate === "require") ? "require" : "warn";
  return { rulesFrom, upToDate, forwardTarget: sections.find((it) => it?.forwardTarget)?.forwardTarget, ofBase, own };
}

export interface Sides {
  /** At the merge base, since the branch lacks the scripts that the base has gained since. */
  base: () => Promise<Project>;
  head: () => Promise<Project>;
  editsConfiguration: boolean;
}

/** The validations that must run, then any that the branch adds to them. */
export async function ruleSetsOf({ rulesFrom, ofBase, own }: Rules, sides: Sides): Promise<[RuleSet, RuleSet?]> {
  if (rulesFrom === "head") return [own ?? discoveredRules(await sides.head())];
  const required = ofBase ?? discoveredRules(await sides.base());
  if (rulesFrom === "base") return [required];
  const written = sides.editsConfiguration ? own : undefined;
  const added = written ?? (ofBase ? undefined : discoveredRules(await sides.head()));
  return isDeepStrictEqual(added, required) ? [required] : [required, added];
}

function discoveredRules(project: Project): RuleSet {
  const validations = discoverValidations(project);
  return {
    upToDate: "warn",
    workspaces: [],
    generated: [],
    moduleMarkers: [],
    profiles: [],
    setup: [],
    validations,
    after: [],
  };
}

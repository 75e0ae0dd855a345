import { CONFIG_PATHS } from "../change/related-paths";
import { loadConfig } from "../config/load";
import type { Config } from "../config/schema";
import type { Git } from "./git";
import { readFilesAt } from "./objects";

// One command asks for the same commit as the default branch and as the base.
const lastRead = new WeakMap<Git, { sha: string; files: Map<string, string> }>();

/** Premerge's configuration at the tip of a branch. */
export async function configAt(git: Git, { name, sha }: { name: string; sha: string }): Promise<Config> {
  const known = lastRead.get(git);
  const files = known?.sha === sha ? known.files : await readFilesAt(git, sha, CONFIG_PATHS);
  lastRead.set(git, { sha, files });
  return loadConfig(files, name);
}

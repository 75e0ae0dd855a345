import { CONFIG_PATHS } from "../change/related-paths";
import { loadBaseConfig, validConfig } from "../config/load";
import type { Config } from "../config/schema";
import { readWorkTreeFiles } from "../store/work-tree-files";
import type { Git } from "./git";
import { readFilesAt } from "./objects";

interface Tip {
  name: string;
  sha: string;
}

// One command asks for the same commit as the default branch and as the base.
const lastRead = new WeakMap<Git, { sha: string; files: Map<string, string> }>();

/** Premerge's configuration at the tip of a branch. A mistake in it is an error, unless the checkout mends it. */
export async function configAt(git: Git, tip: Tip): Promise<Config> {
  const isMended = async () => (await editedConfig(git, tip)) !== undefined;
  return (await loadBaseConfig(await filesAt(git, tip), tip.name, isMended)).config;
}

/** The same without the sections that have a mistake, which whatever needs them will report. */
export async function usableConfigAt(git: Git, tip: Tip): Promise<Config> {
  return (await loadBaseConfig(await filesAt(git, tip), tip.name, () => Promise.resolve(true))).config;
}

/** The configuration of a revision, or of the work tree, if it is valid and was edited since it left the base. */
export async function editedConfig(git: Git, base: Tip, head?: string): Promise<Config | undefined> {
  const forkPoint = await git.answer(["merge-base", "--end-of-options", base.sha, head ?? "HEAD"]);
  if (forkPoint === undefined) return undefined;
  const [before, after] = await Promise.all([
    readFilesAt(git, forkPoint, CONFIG_PATHS),
    head === undefined ? readWorkTreeFiles(git.directory, CONFIG_PATHS) : readFilesAt(git, head, CONFIG_PATHS),
  ]);
  return CONFIG_PATHS.some((path) => before.get(path) !== after.get(path)) ? validConfig(after) : undefined;
}

async function filesAt(git: Git, { sha }: Tip): Promise<Map<string, string>> {
  const known = lastRead.get(git);
  const files = known?.sha === sha ? known.files : await readFilesAt(git, sha, CONFIG_PATHS);
  lastRead.set(git, { sha, files });
  return files;
}

import type { Git } from "./git";
import { readRefs } from "./refs";

/** Stores a branch's base among its git settings, which git renames and deletes with it. Undefined clears it. */
export async function storeChosenBase(git: Git, branch: string, base: string | undefined): Promise<void> {
  const key = `branch.${branch}.premergeBase`;
  // Git fails to unset what is not set.
  if (base === undefined) await git.run(["config", "--unset-all", key], { allowConfig: [key] });
  else await git.bytes(["config", "--replace-all", "--", key, base], { allowConfig: [key] });
}

/** Stores the choices that an earlier version kept in the editor, for the branches that exist and have none. */
export async function adoptChosenBases(git: Git, byBranch: ReadonlyMap<string, string | undefined>): Promise<void> {
  for (const { name, remote, chosenBase } of (await readRefs(git)).branches) {
    if (!remote && chosenBase === undefined && byBranch.has(name)) await storeChosenBase(git, name, byBranch.get(name));
  }
}

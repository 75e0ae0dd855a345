import type { Git } from "./git";
import { readRefs } from "./refs";
import { currentBranch } from "./repository";

/** Sets or clears the current branch's base. False if HEAD is detached. */
export async function storeChosenBase(git: Git, base: string | undefined): Promise<boolean> {
  const branch = await currentBranch(git);
  if (branch !== undefined) await store(git, branch, base);
  return branch !== undefined;
}

/** Git renames and deletes a branch's settings with it. */
async function store(git: Git, branch: string, base: string | undefined): Promise<void> {
  const key = `branch.${branch}.premergeBase`;
  // Git fails to unset what is not set.
  if (base === undefined) await git.run(["config", "--unset-all", key], { allowConfig: [key] });
  else await git.bytes(["config", "--replace-all", "--", key, base], { allowConfig: [key] });
}

/** Stores the choices that an earlier version kept in the editor, for the branches that exist and have none. */
export async function adoptChosenBases(git: Git, byBranch: ReadonlyMap<string, string | undefined>): Promise<void> {
  for (const { name, remote, chosenBase } of (await readRefs(git)).branches) {
    if (!remote && chosenBase === undefined && byBranch.has(name)) await store(git, name, byBranch.get(name));
  }
}

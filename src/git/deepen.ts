import { PremergeError } from "../errors";
import { readRefs } from "./refs";
import type { Repository } from "./repository";

/** Fetches the history and the branches that a shallow clone left out. */
export async function deepen({ git, shallow }: Repository): Promise<void> {
  const { remote } = await readRefs(git);
  if (!remote)
    throw new PremergeError("no-remote", "There is no remote to fetch from.", "Add one with git remote add.");
  // A shallow clone is usually single-branch too, so its own refspec would not bring the base.
  const allBranches = `+refs/heads/*:refs/remotes/${remote.name}/*`;
  await git.text(["fetch", "--progress", ...(shallow ? ["--unshallow"] : []), "--", remote.name, allBranches], {
    network: true,
  });
}

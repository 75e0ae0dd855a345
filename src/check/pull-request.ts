import { codeOf, messageOf, PremergeError } from "../errors";
import type { BaseHints } from "../git/base";
import { currentBranch, type Repository } from "../git/repository";
import type { BranchPullRequest } from "../github/branch-pull-request";
import type { GitHubSettings } from "../github/hosts";
import { findGitHubLocation } from "../github/locate";

/** The current branch's open pull request. A check works without GitHub, so trouble there is only a warning. */
export async function openPullRequest(
  { git }: Repository,
  settings: GitHubSettings,
  warn: (line: string) => void,
): Promise<BranchPullRequest | undefined> {
  try {
    const [location, branch] = await Promise.all([findGitHubLocation(git, settings), currentBranch(git)]);
    if (!location || branch === undefined) return undefined;
    const [{ connect }, { GitHubReader }, { findBranchPullRequest }] = await Promise.all([
      import("../github/connection"),
      import("../github/reader"),
      import("../github/branch-pull-request"),
    ]);
    const reader = new GitHubReader(await connect(location.repository, settings), git.options.signal);
    const pull = await findBranchPullRequest(reader, git, location, branch);
    return pull?.state === "OPEN" ? pull : undefined;
  } catch (error) {
    if (!(error instanceof PremergeError) || error.code === "cancelled") throw error;
    if (codeOf(error) !== "signed-out") warn(`The branch's pull request could not be read. ${messageOf(error)}`);
    return undefined;
  }
}

/** The user's choice of base, or else the base of the branch's pull request. */
export async function baseHints(
  repository: Repository,
  chosen: string | undefined,
  settings: GitHubSettings,
  warn: (line: string) => void,
): Promise<BaseHints> {
  if (chosen !== undefined) return { chosen };
  return { pullRequestBase: (await openPullRequest(repository, settings, warn))?.baseRefName };
}

import { cancelled, codeOf, messageOf, PremergeError } from "../errors";
import type { Git } from "../git/git";
import { currentBranch } from "../git/repository";
import type { GitHubSettings } from "../github/hosts";
import { findGitHubLocation } from "../github/locate";
import type { BranchPullRequest } from "./branch-checks";

export interface BranchOnGitHub {
  number?: number;
  /** The branch that the pull request aims at. */
  base?: string;
  pullRequest?: BranchPullRequest;
  /** Set if someone other than the viewer opened it. */
  stranger?: { number: number; author: string | null };
  warnings: string[];
}

export const NO_PULL_REQUEST: BranchOnGitHub = { warnings: [] };

/**
 * What the checked-out branch's pull request adds to a local review. With no GitHub remote or no token that is nothing, and a
 * failing GitHub is only a warning.
 */
export async function readBranchOnGitHub(git: Git, settings?: GitHubSettings): Promise<BranchOnGitHub> {
  try {
    const location = await findGitHubLocation(git, settings);
    const branch = location && (await currentBranch(git));
    if (!location || branch === undefined) return NO_PULL_REQUEST;
    return await (await import("./pull-request-lookup")).lookUpPullRequest(git, location, branch, settings);
  } catch (error) {
    if (git.options.signal?.aborted) throw cancelled();
    if (codeOf(error) === "signed-out") return NO_PULL_REQUEST;
    return { warnings: [`The branch's pull request was not read, so its base may differ. ${reasonOf(error)}`] };
  }
}

export function reasonOf(error: unknown): string {
  if (!(error instanceof PremergeError)) throw error;
  return error.code === "cancelled" ? "GitHub took too long to answer." : messageOf(error);
}

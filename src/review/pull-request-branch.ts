import { cancelled, codeOf, messageOf, PremergeError } from "../errors";
import type { Git } from "../git/git";
import { currentBranch } from "../git/repository";
import { findBranchPullRequest } from "../github/branch-pull-request";
import { connect } from "../github/connection";
import type { GitHubSettings } from "../github/hosts";
import { findGitHubLocation } from "../github/locate";
import { readChecks, readFacts } from "../github/pull-request-stages";
import { GitHubReader } from "../github/reader";
import type { BranchPullRequest } from "./branch-checks";
import { metadataOf } from "./pull-request-metadata";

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

const PATIENCE_MS = 10_000;

/**
 * What the checked-out branch's pull request adds to a local review. With no GitHub remote or no token that is nothing, and a
 * failing GitHub is only a warning.
 */
export async function readBranchOnGitHub(git: Git, settings?: GitHubSettings): Promise<BranchOnGitHub> {
  const { signal } = git.options;
  try {
    const location = await findGitHubLocation(git, settings);
    const branch = location && (await currentBranch(git));
    if (!location || branch === undefined) return NO_PULL_REQUEST;
    const deadline = AbortSignal.any([AbortSignal.timeout(PATIENCE_MS), ...(signal ? [signal] : [])]);
    const reader = new GitHubReader(await connect(location.repository, settings), deadline);
    const found = await findBranchPullRequest(reader, git, location, branch);
    if (!found) return NO_PULL_REQUEST;
    // As for a check, only an open pull request decides the base: that of a merged one may be gone.
    return { ...(await readStages(reader, found.number)), ...(found.state !== "OPEN" && { base: undefined }) };
  } catch (error) {
    if (signal?.aborted) throw cancelled();
    if (codeOf(error) === "signed-out") return NO_PULL_REQUEST;
    return { warnings: [`The branch's pull request was not read, so its base may differ. ${reasonOf(error)}`] };
  }
}

async function readStages(reader: GitHubReader, number: number): Promise<BranchOnGitHub> {
  const [facts, checked] = await Promise.all([readFacts(reader, number), readChecks(reader, number).catch(reasonOf)]);
  const metadata = { state: "read", value: metadataOf(facts, reader.repository) } as const;
  const pullRequest: BranchPullRequest =
    typeof checked === "string"
      ? { metadata, head: facts.headSha, checks: { state: "unavailable", reason: checked } }
      : { metadata, ...checked };
  const stranger = facts.viewerDidAuthor ? undefined : { number, author: facts.author };
  return { number, base: facts.baseBranch, pullRequest, stranger, warnings: [] };
}

function reasonOf(error: unknown): string {
  if (!(error instanceof PremergeError)) throw error;
  return error.code === "cancelled" ? "GitHub took too long to answer." : messageOf(error);
}

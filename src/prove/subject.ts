import { cancelled, codeOf, messageOf, PremergeError } from "../errors";
import { type BaseHints, resolveBase } from "../git/base";
import { uncommittedEntries } from "../git/changed-entries";
import type { Git } from "../git/git";
import { currentBranch, type Repository, requireHead } from "../git/repository";
import { type BranchPullRequest, findBranchPullRequest } from "../github/branch-pull-request";
import { connect } from "../github/connection";
import type { GitHubSettings } from "../github/hosts";
import { findGitHubLocation } from "../github/locate";
import { GitHubReader } from "../github/reader";
import { shortSha } from "../text/format";

/** Two commits that are in the clone. */
export interface ProofSubject {
  /** The base branch at its tip, which holds the configuration. */
  base: { name: string; sha: string };
  head: { name: string; sha: string };
  /** Set if the head is someone else's pull request. Its code runs only with consent, and gets no credentials. */
  stranger?: { number: number; author: string | null };
}

const PATIENCE_MS = 10_000;

/** The checked-out commit, without any uncommitted work. */
export async function branchSubject(
  repository: Repository,
  hints: BaseHints,
  warn: (message: string) => void,
  settings?: GitHubSettings,
): Promise<ProofSubject> {
  const { git, workTree } = repository;
  const [sha, branch] = await Promise.all([requireHead(git), currentBranch(git)]);
  if (workTree !== undefined && (await uncommittedEntries(git)).length > 0) {
    warn(`Uncommitted work is left out: only the commit ${shortSha(sha)} is tested.`);
  }
  const pull = branch === undefined ? undefined : await pullRequestOf(git, branch, warn, settings);
  const base = await resolveBase(repository, { ...hints, pullRequestBase: hints.pullRequestBase ?? pull?.baseRefName });
  const stranger = pull && !pull.viewerDidAuthor ? { number: pull.number, author: pull.author } : undefined;
  return { base, head: { name: branch ?? shortSha(sha), sha }, stranger };
}

type Found = Pick<BranchPullRequest, "number" | "author"> & Partial<BranchPullRequest>;

async function pullRequestOf(
  git: Git,
  branch: string,
  warn: (message: string) => void,
  settings?: GitHubSettings,
): Promise<Found | undefined> {
  const { signal } = git.options;
  try {
    const location = await findGitHubLocation(git, settings);
    const deadline = AbortSignal.any([AbortSignal.timeout(PATIENCE_MS), ...(signal ? [signal] : [])]);
    const reader = location && new GitHubReader(await connect(location.repository, settings), deadline);
    const found = reader && (await findBranchPullRequest(reader, git, location, branch));
    if (found) return found;
  } catch (error) {
    if (signal?.aborted) throw cancelled();
    if (!(error instanceof PremergeError)) throw error;
    const reason = error.code === "cancelled" ? "GitHub took too long to answer." : messageOf(error);
    if (codeOf(error) !== "signed-out")
      warn(`The branch's pull request was not read, so its base may differ. ${reason}`);
  }
  // Without GitHub's answer, a branch that was checked out from a pull request counts as someone else's.
  const tracked = await git.answer(["config", "--get", `branch.${branch}.merge`]);
  const number = /^refs\/pull\/(\d+)\/head$/.exec(tracked ?? "")?.[1];
  return number === undefined ? undefined : { number: Number(number), author: null };
}

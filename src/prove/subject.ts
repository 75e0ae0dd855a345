import { trackedPullRequest } from "../git/authors";
import { type BaseHints, resolveBase } from "../git/base";
import { uncommittedEntries } from "../git/changed-entries";
import { currentBranch, type Repository, requireHead } from "../git/repository";
import type { GitHubSettings } from "../github/hosts";
import { readBranchOnGitHub } from "../review/pull-request-branch";
import { shortSha } from "../text/format";

/** Two commits that are in the clone. */
export interface ProofSubject {
  /** The base branch at its tip, which holds the configuration. */
  base: { name: string; sha: string };
  head: { name: string; sha: string };
  /** Set if the head is someone else's pull request. Its code runs only with consent, and gets no credentials. */
  stranger?: { number: number; author: string | null };
}

/** The checked-out commit, without any uncommitted work. */
export async function branchSubject(
  repository: Repository,
  hints: BaseHints,
  warn: (message: string) => void,
  settings?: GitHubSettings,
): Promise<ProofSubject> {
  const { git, workTree } = repository;
  const [sha, branch, onGitHub] = await Promise.all([
    requireHead(git),
    currentBranch(git),
    readBranchOnGitHub(git, settings),
  ]);
  for (const warning of onGitHub.warnings) warn(warning);
  if (workTree !== undefined && (await uncommittedEntries(git)).length > 0) {
    warn(`Uncommitted work is left out: only the commit ${shortSha(sha)} is tested.`);
  }
  const base = await resolveBase(repository, { ...hints, pullRequestBase: hints.pullRequestBase ?? onGitHub.base });
  const head = { name: branch ?? shortSha(sha), sha };
  if (onGitHub.number !== undefined) return { base, head, stranger: onGitHub.stranger };
  // Without GitHub's answer, a branch that was checked out from a pull request counts as someone else's.
  const number = await trackedPullRequest(git);
  return { base, head, stranger: number === undefined ? undefined : { number, author: null } };
}

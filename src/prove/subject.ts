import { movement } from "../change/revision";
import { trackedPullRequest } from "../git/authors";
import { type BaseHints, resolveBase } from "../git/base";
import { uncommittedEntries } from "../git/changed-entries";
import { currentBranch, type Repository, requireHead, requireWorkTree } from "../git/repository";
import type { GitHubSettings } from "../github/hosts";
import { readBranchOnGitHub } from "../review/pull-request-branch";
import { digestOf } from "../store/digest";
import { shortSha } from "../text/format";
import type { Proof } from "./model";
import { workIn } from "./record";

/** Two commits that are in the clone. */
export interface ProofSubject {
  /** The base branch at its tip, which holds the configuration. */
  base: { name: string; sha: string };
  head: { name: string; sha: string };
  /** Lay the uncommitted and untracked work over the head, which is then the checked-out commit. */
  uncommitted?: boolean;
  /** Set if the head is someone else's pull request. Its code runs only with consent, and gets no credentials. */
  stranger?: { number: number; author: string | null };
}

/** The checked-out commit, with the uncommitted work if that is asked for. */
export async function branchSubject(
  repository: Repository,
  { uncommitted, ...hints }: BaseHints & Pick<ProofSubject, "uncommitted">,
  warn: (message: string) => void,
  settings?: GitHubSettings,
): Promise<ProofSubject> {
  const { git, workTree } = repository;
  const [sha, branch, onGitHub, number, leftOut] = await Promise.all([
    requireHead(git),
    currentBranch(git),
    readBranchOnGitHub(git, settings),
    trackedPullRequest(git),
    uncommitted || workTree === undefined ? [] : uncommittedEntries(git),
  ]);
  for (const warning of onGitHub.warnings) warn(warning);
  if (uncommitted) requireWorkTree(repository, "Leave out --uncommitted.");
  if (leftOut.length > 0) warn(`Uncommitted work is left out: only the commit ${shortSha(sha)} is tested.`);
  const base = await resolveBase(repository, { ...hints, pullRequestBase: hints.pullRequestBase ?? onGitHub.base });
  const head = { name: branch ?? shortSha(sha), sha };
  if (onGitHub.number !== undefined) return { base, head, uncommitted, stranger: onGitHub.stranger };
  // Without GitHub's answer, a branch that was checked out from a pull request counts as someone else's.
  return { base, head, uncommitted, stranger: number === undefined ? undefined : { number, author: null } };
}

/** Why a proof no longer speaks for the checkout, as a clause. The files count if it was to be `ofWorkTree`. */
export async function stalenessOf(
  repository: Repository,
  proof: Pick<Proof, "head" | "uncommitted">,
  ofWorkTree: boolean,
): Promise<string | undefined> {
  const { git } = repository;
  const [head, entries] = await Promise.all([requireHead(git), ofWorkTree ? uncommittedEntries(git) : undefined]);
  const work =
    entries &&
    (await workIn(
      repository,
      entries.map(({ path }) => path),
    ));
  return movement(
    { head: proof.head, tree: digestOf(proof.uncommitted ?? {}) },
    { head, tree: work && digestOf(work) },
  );
}

import type { Git } from "../git/git";
import { fullName } from "./address";
import type { GitHubLocation } from "./locate";
import type { GitHubReader } from "./reader";

export interface BranchPullRequest {
  number: number;
  url: string;
  title: string;
  state: "OPEN" | "CLOSED" | "MERGED";
  isDraft: boolean;
  /** Null for a deleted account. */
  author: string | null;
  /** Whether the token's owner opened it. */
  viewerDidAuthor: boolean;
  baseRefName: string;
  headRefOid: string;
}

interface Candidate extends Omit<BranchPullRequest, "author"> {
  author: { login: string } | null;
  headRepository: { nameWithOwner: string } | null;
  isCrossRepository: boolean;
}

interface Candidates {
  nodes: (Candidate | null)[];
}

const CANDIDATE = `fragment Candidate on PullRequest {
  number url title state isDraft viewerDidAuthor baseRefName headRefOid isCrossRepository
  author { login } headRepository { nameWithOwner } }`;

// Many forks call their branch `main` or `patch-1`, so closed ones must not crowd out the open one.
const BY_BRANCH = `query BranchPullRequests($owner: String!, $name: String!, $branch: String!) {
  repository(owner: $owner, name: $name) {
    open: pullRequests(headRefName: $branch, states: OPEN, first: 100) { nodes { ...Candidate } }
    ended: pullRequests(headRefName: $branch, states: [CLOSED, MERGED], first: 20,
      orderBy: {field: CREATED_AT, direction: DESC}) { nodes { ...Candidate } } } } ${CANDIDATE}`;

const BY_NUMBER = `query CheckedOutPullRequest($owner: String!, $name: String!, $number: Int!) {
  repository(owner: $owner, name: $name) { pullRequest(number: $number) { ...Candidate } } } ${CANDIDATE}`;

/**
 * The pull request of a local branch, matched by head repository and branch. An open one wins; a closed or merged one
 * counts only while the branch is still at its head, since branch names get reused.
 */
export async function findBranchPullRequest(
  reader: GitHubReader,
  git: Git,
  location: GitHubLocation,
  branch: string,
): Promise<BranchPullRequest | undefined> {
  const setting = (key: string) => git.answer(["config", "--get", key]);
  const [merge, remote, pushRemote, pushDefault, tip] = await Promise.all([
    ...["merge", "remote", "pushRemote"].map((key) => setting(`branch.${branch}.${key}`)),
    setting("remote.pushDefault"),
    git.answer(["rev-parse", "--verify", "--quiet", `refs/heads/${branch}`]),
  ]);
  const checkedOut = /^refs\/pull\/(\d{1,9})\/head$/.exec(merge ?? "")?.[1];
  if (checkedOut !== undefined) return byNumber(reader, Number(checkedOut));

  const heads = headRepositories(location, pushRemote ?? pushDefault, remote);
  const sameName = await byBranch(reader, branch, heads, tip);
  const tracked = merge?.replace(/^refs\/heads\//, "") ?? branch;
  if (sameName !== undefined || tracked === branch) return sameName;
  // A new branch tracks the one that it started from, whose pull request is not its own.
  const renamed = await byBranch(reader, tracked, heads, tip);
  return renamed?.headRefOid === tip ? renamed : undefined;
}

/** Where the branch may have been pushed, likeliest first, as lower-case full names. */
function headRepositories({ remotes }: GitHubLocation, ...preferred: (string | undefined)[]): string[] {
  const named = [...preferred, "origin"].flatMap((name) => remotes.filter((it) => it.name === name));
  return [...named, ...remotes].map((it) => fullName(it.repository).toLowerCase());
}

async function byBranch(reader: GitHubReader, branch: string, heads: string[], tip: string | undefined) {
  const { data } = await reader.query<{ repository: { open: Candidates; ended: Candidates } }>(BY_BRANCH, { branch });
  const own = fullName(reader.repository).toLowerCase();
  // Going by `isCrossRepository` survives a rename that the remote's URL has not followed.
  const headOf = (it: Candidate) => (it.isCrossRepository ? it.headRepository?.nameWithOwner.toLowerCase() : own);
  const { open, ended } = data.repository;
  const candidates = open.nodes.filter((it) => it !== null);
  const found =
    [...heads, own].flatMap((head) => candidates.filter((it) => headOf(it) === head))[0] ??
    [...candidates, ...ended.nodes].find((it) => it?.headRefOid === tip);
  return found ? toPullRequest(found) : undefined;
}

async function byNumber(reader: GitHubReader, number: number) {
  const { data } = await reader.query<{ repository: { pullRequest: Candidate | null } }>(BY_NUMBER, { number });
  return data.repository.pullRequest ? toPullRequest(data.repository.pullRequest) : undefined;
}

function toPullRequest(candidate: Candidate): BranchPullRequest {
  const { number, url, title, state, isDraft, viewerDidAuthor, baseRefName, headRefOid, author } = candidate;
  return {
    number,
    url,
    title,
    state,
    isDraft,
    viewerDidAuthor,
    baseRefName,
    headRefOid,
    author: author?.login ?? null,
  };
}

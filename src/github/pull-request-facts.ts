import { clauseOf } from "../text/escape";
import { fullName } from "./address";
import { GitHubError, notFound, type QueryError } from "./errors";
import type { PullRequestFacts } from "./pull-request";
import type { GitHubReader } from "./reader";

type Copied = "number" | "title" | "body" | "state" | "isDraft" | "additions" | "deletions" | "changedFiles";

export interface FactsNode extends Pick<PullRequestFacts, Copied> {
  viewerDidAuthor: boolean;
  createdAt: string;
  closedAt: string | null;
  author: { login: string } | null;
  baseRefName: string;
  baseRefOid: string;
  baseRef: { target: { oid: string } | null } | null;
  headRefName: string;
  headRefOid: string;
  isCrossRepository: boolean;
  headRepository: { nameWithOwner: string } | null;
}

export const FACTS = `fragment Facts on PullRequest {
  number title body state isDraft createdAt closedAt additions deletions changedFiles author { login } viewerDidAuthor
  baseRefName baseRefOid baseRef { target { oid } }
  headRefName headRefOid isCrossRepository headRepository { nameWithOwner } }`;

export function toFacts(node: FactsNode): PullRequestFacts {
  const { number, title, body, state, isDraft, createdAt, additions, deletions, changedFiles } = node;
  return {
    ...{ number, title, body, state, isDraft, createdAt, additions, deletions, changedFiles },
    author: node.author?.login ?? null,
    viewerDidAuthor: node.viewerDidAuthor,
    closedAt: node.closedAt ?? undefined,
    baseBranch: node.baseRefName,
    // The base's tip holds a merged pull request's own commits, and would leave nothing to compare.
    baseSha: (state === "OPEN" ? node.baseRef?.target?.oid : undefined) ?? node.baseRefOid,
    headBranch: node.headRefName,
    headSha: node.headRefOid,
    fork: node.isCrossRepository ? (node.headRepository?.nameWithOwner ?? null) : undefined,
  };
}

/** Why GitHub gave null for a pull request. */
export function missingPullRequest({ repository }: GitHubReader, number: number, errors: readonly QueryError[]) {
  const subject = `Pull request #${number} of ${fullName(repository)}`;
  const denial = errors.find(({ type }) => type !== "NOT_FOUND");
  if (!denial) return notFound(subject, repository.host);
  const problem = `${subject} is unreadable: ${clauseOf(denial.message)}.`;
  return new GitHubError("denied", problem, "Check the token's permissions.");
}

import { digestOf } from "../store/digest";
import { checksOf, headCommitOf, OPTIONAL_ROLLUP_FIELDS, ROLLUP, type RollupNode } from "./check-rollup";
import { commentsOf, commentsPage, type DiscussionNode, mentions, opinionsOf, reviewsPage } from "./discussion";
import { errorIn, itemsOf, type Received } from "./pages";
import { type PullRequest, sameLogin } from "./pull-request";
import { FACTS, type FactsNode, toFacts } from "./pull-request-facts";

export interface PulseNode extends Pick<FactsNode, "number" | "headRefOid" | "baseRef"> {
  updatedAt: string;
  mergeable: PullRequest["mergeable"];
  reviewDecision: string | null;
  isInMergeQueue?: boolean;
  commentCount: unknown;
  reviewCount: unknown;
  checkCount: unknown;
}

export interface PullRequestNode extends PulseNode, FactsNode, RollupNode, DiscussionNode {
  mergeStateStatus?: string;
  closingIssuesReferences?: { nodes: ({ number: number; repository: { nameWithOwner: string } } | null)[] } | null;
  reviewRequests: { nodes: ({ requestedReviewer: { login?: string } | null } | null)[] } | null;
  viewerLatestReviewRequest?: unknown;
}

/** Older Enterprise servers lack these. */
export const OPTIONAL_FIELDS = [
  ...OPTIONAL_ROLLUP_FIELDS,
  ...["isInMergeQueue", "mergeStateStatus", "closingIssuesReferences", "viewerLatestReviewRequest"],
  ...["checkRunCountsByState", "statusContextCountsByState"],
];

/** The little that tells whether a pull request changed. A finished check does not move `updatedAt`. */
export const PULSE = `fragment Pulse on PullRequest {
  number updatedAt headRefOid mergeable reviewDecision isInMergeQueue baseRef { target { oid } }
  commentCount: comments(last: 1) { totalCount }
  reviewCount: reviews(last: 1) { totalCount }
  checkCount: commits(last: 1) { nodes { commit { statusCheckRollup { state contexts(first: 1) { totalCount
    checkRunCountsByState { state count } statusContextCountsByState { state count } } } } } } }`;

// A team's name is not asked for: without the read:org scope that would fail the whole query.
export const DETAILS = `fragment Details on PullRequest { ...Pulse ...Facts ...Rollup mergeStateStatus
  closingIssuesReferences(first: 10) { nodes { number repository { nameWithOwner } } }
  reviewRequests(first: 50) { nodes { requestedReviewer { ... on User { login } } } }
  viewerLatestReviewRequest { id }
  ${commentsPage("last: 20")}
  ${reviewsPage("last: 20")} } ${PULSE} ${FACTS} ${ROLLUP}`;

export function fingerprintOf(node: PulseNode): string {
  const { updatedAt, headRefOid, mergeable, reviewDecision, isInMergeQueue } = node;
  const counts = [node.commentCount, node.reviewCount, node.checkCount];
  return digestOf([updatedAt, headRefOid, mergeable, reviewDecision, isInMergeQueue, counts]);
}

export function toPullRequest(received: Received<PullRequestNode>, viewer: string, ownName: string): PullRequest {
  const { node, errors } = received;
  const reviews = itemsOf(node.reviews);
  const discussionCut = [node.comments, node.reviews].some((page) => !page || page.pageInfo.more);
  return {
    ...toFacts(node),
    lastCommitAt: headCommitOf(node)?.committedDate,
    mergeable: node.mergeable,
    mergeStateStatus: node.mergeStateStatus,
    queued: node.isInMergeQueue ?? false,
    review: { ...opinionsOf(reviews, node.reviewDecision), ...requestsOf(node, viewer) },
    checks: checksOf(received),
    comments: commentsOf(itemsOf(node.comments), reviews, viewer),
    commentsIncomplete: discussionCut || errorIn(errors, "comments", "reviews") !== undefined,
    descriptionMentionsViewer: mentions(node.body, viewer),
    closes: itemsOf(node.closingIssuesReferences).map(
      ({ number, repository: { nameWithOwner } }) => `${nameWithOwner === ownName ? "" : nameWithOwner}#${number}`,
    ),
  };
}

function requestsOf(node: PullRequestNode, viewer: string) {
  const logins = itemsOf(node.reviewRequests).map((request) => request.requestedReviewer?.login);
  const throughTeam = logins.includes(undefined) && Boolean(node.viewerLatestReviewRequest);
  return {
    requested: logins.filter((login) => login !== undefined),
    viewerRequested: throughTeam || logins.some((login) => sameLogin(login, viewer)),
  };
}

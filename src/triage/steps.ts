import { type Comment, type PullRequest, sameLogin } from "../github/pull-request";
import { type Entry, isGreen, staleDecision } from "./entries";

/** What happens next to a pull request, in the order shown. `yours` marks what waits on the viewer. */
export const STEPS = {
  reply: { label: "New comments for you", yours: true },
  review: { label: "Your review is requested", yours: true },
  "review-again": { label: "Updated since your review", yours: true },
  "fix-conflicts": { label: "Yours: resolve conflicts", yours: true },
  "fix-checks": { label: "Yours: fix failed checks", yours: true },
  "make-changes": { label: "Yours: changes requested", yours: true },
  "look-and-merge": { label: "Approved: look, then merge", yours: true },
  merge: { label: "Ready to merge", yours: true },
  "await-review": { label: "Waiting for a review", yours: false },
  "await-conflicts": { label: "Author to resolve conflicts", yours: false },
  "await-checks": { label: "Author to fix failed checks", yours: false },
  "await-response": { label: "Author to respond", yours: false },
  "await-merge": { label: "Approved, waiting to merge", yours: false },
  draft: { label: "Drafts", yours: false },
  closed: { label: "Recently closed", yours: false },
};

export type Step = keyof typeof STEPS;
type Standing = Omit<Entry, "step">;

export interface Viewer {
  login: string;
  canMerge: boolean;
}

/** The first step that applies. */
export function nextStep(entry: Standing, viewer: Viewer): Step {
  const { pull, verdict } = entry;
  const mine = pull.viewerDidAuthor;
  const approved = pull.review.decision === "APPROVED";
  const canMerge = approved && viewer.canMerge && !pull.isDraft && !pull.queued && pull.mergeStateStatus !== "BLOCKED";
  if (pull.state !== "OPEN") return "closed";
  if (hasCommentsForViewer(entry, canMerge)) return "reply";
  if (pull.review.viewerRequested) return "review";
  if (staleDecision(entry) !== undefined) return "review-again";
  if (pull.isDraft && !mine) return "draft";
  if (verdict === "CONFLICTS") return mine ? "fix-conflicts" : "await-conflicts";
  if (verdict === "CI-FAILED") return mine ? "fix-checks" : "await-checks";
  const objectors = pull.review.decision === "CHANGES_REQUESTED" ? pull.review.changesRequestedBy : undefined;
  const unanswered = objectors?.filter((login) => !authorResponded(pull, login));
  const isViewer = (login: string) => sameLogin(login, viewer.login);
  if (objectors?.some(isViewer) && !unanswered?.some(isViewer)) return "review-again";
  if (objectors?.length === 0 || unanswered?.length) return mine ? "make-changes" : "await-response";
  if (pull.isDraft) return "draft";
  if (approved) return !canMerge ? "await-merge" : isGreen(entry) ? "merge" : "look-and-merge";
  const last = entry.unread.filter(asksForResponse(pull)).at(-1);
  return last && !objectors && !sameLogin(last.author, pull.author) ? "await-response" : "await-review";
}

/** An approval asks for nothing, whatever it says, and settles what its author said before. */
export function asksForResponse({ comments }: PullRequest): (comment: Comment) => boolean {
  return ({ author, at }) =>
    !comments.some((it) => it.approves && sameLogin(it.author, author) && Date.parse(it.at) >= Date.parse(at));
}

function hasCommentsForViewer({ pull, unread, markedUnread }: Standing, canMerge: boolean): boolean {
  if (unread.some(({ mentionsViewer }) => mentionsViewer || markedUnread)) return true;
  const tookPart = pull.viewerDidAuthor || pull.comments.some(({ byViewer }) => byViewer);
  // Whoever is about to merge should first read what was said after the approval.
  const approvedAt = canMerge ? Date.parse(pull.comments.findLast(({ approves }) => approves)?.at ?? "") : NaN;
  return unread.filter(asksForResponse(pull)).some(({ at }) => tookPart || Date.parse(at) > approvedAt);
}

/** Since a reviewer's last word, the author has pushed, answered or asked for another review. */
function authorResponded(pull: PullRequest, reviewer: string): boolean {
  if (pull.review.requested.some((login) => sameLogin(login, reviewer))) return true;
  const index = pull.comments.findLastIndex(({ author }) => sameLogin(author, reviewer));
  const lastWord = pull.comments[index];
  if (!lastWord) return false;
  // A commit may have been made before a review and pushed after it, so its date is the last resort.
  const pushed = lastWord.commit
    ? lastWord.commit !== pull.headSha
    : Date.parse(pull.lastCommitAt ?? "") > Date.parse(lastWord.at);
  return pushed || pull.comments.slice(index + 1).some(({ author }) => sameLogin(author, pull.author));
}

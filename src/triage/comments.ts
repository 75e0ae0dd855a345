import type { TriageConfig } from "../config/triage";
import { type Comment, plainLogin, type PullRequest, sameLogin } from "../github/pull-request";
import { type Cursor, isUnseen, movedPast, NOTHING_SEEN } from "./cursor";

export interface CommentPolicy extends TriageConfig {
  /** The viewer's comments are never new. */
  ignoreSelf: boolean;
}

// Some of these are ordinary accounts, and `gh pr view` does not say which authors are apps.
const KNOWN_BOTS = `github-actions dependabot renovate renovate-bot codecov codecov-commenter codecov-io coveralls
  vercel netlify changeset-bot sonarcloud sonarqubecloud mergify claassistant cla-bot google-cla stale linear
  k8s-ci-robot openshift-ci bors rustbot pytorch-bot pkg-pr-new socket-security codspeed-hq`.split(/\s+/);

function isBot({ author, byApp }: Comment, { bots = [], notBots = [] }: TriageConfig): boolean {
  if (author === null) return false;
  const listedIn = (logins: string[]) => logins.some((login) => plainLogin(login) === plainLogin(author));
  const namedLikeApp = plainLogin(author) !== author.toLowerCase();
  return !listedIn(notBots) && (byApp || namedLikeApp || listedIn(KNOWN_BOTS) || listedIn(bots));
}

export function newComments(pull: PullRequest, cursor: Cursor, policy: CommentPolicy): Comment[] {
  return pull.comments.filter(
    (comment) =>
      comment.count > 0 &&
      isUnseen(comment, cursor) &&
      !(policy.ignoreSelf && comment.byViewer) &&
      !(comment.kind === "conversation" && isBot(comment, policy)),
  );
}

/**
 * The cursor for a pull request that has none: what came before its last commit, or its author's last comment, is
 * taken as dealt with. `viewerReplies` gives the viewer's comments the same effect.
 */
export function firstCursor(pull: PullRequest, { viewerReplies }: { viewerReplies: boolean }): Cursor {
  const replies = pull.comments.filter(
    ({ author, byViewer, count }) => count > 0 && (sameLogin(author, pull.author) || (viewerReplies && byViewer)),
  );
  const times = [pull.lastCommitAt, replies.at(-1)?.at].flatMap((at) => (at === undefined ? [] : Date.parse(at)));
  const answered = pull.comments.filter(({ at }) => Date.parse(at) <= Math.max(...times));
  return movedPast(NOTHING_SEEN, answered);
}

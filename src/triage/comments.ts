import type { TriageConfig } from "../config/triage";
import { type Comment, plainLogin, type PullRequest, sameLogin } from "../github/pull-request";
import { type Cursor, isUnseen, movedPast, NOTHING_SEEN } from "./cursor";

export interface CommentPolicy extends TriageConfig {
  /** The viewer's comments are never new. */
  ignoreSelf: boolean;
}

const DESCRIPTION = "description";

// Some of these are ordinary accounts, and `gh pr view` does not say which authors are apps.
const KNOWN_BOTS = new Set(
  `github-actions dependabot renovate renovate-bot codecov codecov-commenter codecov-io coveralls
  vercel netlify changeset-bot sonarcloud sonarqubecloud mergify claassistant cla-bot google-cla stale linear
  k8s-ci-robot openshift-ci bors rustbot pytorch-bot pkg-pr-new socket-security codspeed-hq`.split(/\s+/),
);

function isBot({ author, byApp }: Comment, { bots = [], notBots = [] }: TriageConfig): boolean {
  if (author === null) return false;
  const plain = plainLogin(author);
  const listedIn = (logins: string[]) => logins.some((login) => plainLogin(login) === plain);
  const namedLikeApp = plain !== author.toLowerCase();
  return !listedIn(notBots) && (byApp || namedLikeApp || KNOWN_BOTS.has(plain) || listedIn(bots));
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
 * What the sidebar has not shown. The first cursor passes over older comments, but not over a mention of the viewer
 * that they have neither opened nor answered.
 */
export function unreadComments(pull: PullRequest, cursor: Cursor, config: TriageConfig): Comment[] {
  const repliedAt = Date.parse(pull.comments.findLast(({ byViewer }) => byViewer)?.at ?? "");
  const awaitsViewer = ({ mentionsViewer, at }: Comment) =>
    mentionsViewer && cursor.last_invoked_at === null && !(repliedAt >= Date.parse(at));
  return commentsOfOthers(pull, config).filter(
    (comment) =>
      awaitsViewer(comment) ||
      (comment.id === DESCRIPTION
        ? cursor.marked_unread && cursor.last_read_from === comment.at
        : isUnseen(comment, cursor)),
  );
}

/** Every comment that can be unread in the sidebar. A description counts as one if it mentions the viewer. */
export function commentsOfOthers(pull: PullRequest, config: TriageConfig): Comment[] {
  const { author, createdAt: at, body, viewerDidAuthor, descriptionMentionsViewer } = pull;
  const flags = { byApp: false, byViewer: viewerDidAuthor, mentionsViewer: true };
  const description: Comment = { id: DESCRIPTION, kind: "review", author, at, count: 1, texts: [{ body }], ...flags };
  const comments = descriptionMentionsViewer ? [description, ...pull.comments] : pull.comments;
  return newComments({ ...pull, comments }, NOTHING_SEEN, { ...config, ignoreSelf: true });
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

import type { Checks, Stage } from "../signals/model";

/** A conversation comment, or a submitted review with its inline comments. */
export interface Comment {
  id: string;
  kind: "conversation" | "review";
  /** Null for a deleted account. */
  author: string | null;
  /** GitHub says that the author is an app. */
  byApp: boolean;
  byViewer: boolean;
  mentionsViewer: boolean;
  at: string;
  /** A review counts its text and each inline comment, so a bare approval counts none. */
  count: number;
  /** Of a review: whether it approves, and the head that it was given on. */
  approves?: boolean;
  commit?: string;
  /** Its text, then its inline comments. Fewer than `count` if a review has very many. */
  texts: CommentText[];
}

export interface CommentText {
  body: string;
  path?: string;
  line?: number;
}

/** What a pull request is and which commits it spans. */
export interface PullRequestFacts {
  number: number;
  title: string;
  body: string;
  author: string | null;
  viewerDidAuthor: boolean;
  state: "OPEN" | "CLOSED" | "MERGED";
  isDraft: boolean;
  createdAt: string;
  /** When it was merged or closed. */
  closedAt?: string;
  baseBranch: string;
  /** The tip of the base branch, or its last known one if it was deleted. */
  baseSha: string;
  headBranch: string;
  headSha: string;
  /** Present if the head is in a fork: its full name, or null if it was deleted. */
  fork?: string | null;
  additions: number;
  deletions: number;
  changedFiles: number;
}

/** All that triage knows of a pull request. Plain data, so that it can be stored. */
export interface PullRequest extends PullRequestFacts {
  lastCommitAt?: string;
  mergeable: "MERGEABLE" | "CONFLICTING" | "UNKNOWN";
  mergeStateStatus?: string;
  queued: boolean;
  review: ReviewState;
  checks: Stage<Checks>;
  /** Oldest first, without pending ones and Premerge's own. */
  comments: Comment[];
  commentsIncomplete: boolean;
  descriptionMentionsViewer?: boolean;
  /** The issues that it closes, as `#7` or `owner/name#7`. */
  closes: string[];
}

export interface ReviewState {
  decision?: "APPROVED" | "CHANGES_REQUESTED";
  /** Reviewers whose last word was a request for changes. */
  changesRequestedBy: string[];
  /** People whose review is awaited. */
  requested: string[];
  viewerRequested: boolean;
}

/** What GitHub calls a deleted account. */
export function displayName(login: string | null): string {
  return login ?? "ghost";
}

export function sameLogin(a: string | null | undefined, b: string | null | undefined): boolean {
  return typeof a === "string" && a.toLowerCase() === b?.toLowerCase();
}

/** One spelling for an account that GraphQL, REST and `gh` write as `name`, `name[bot]` and `app/name`. */
export function plainLogin(login: string): string {
  return login.toLowerCase().replace(/^app\/|\[bot\]$/g, "");
}

export function hasConflicts({ state, mergeable, mergeStateStatus }: PullRequest): boolean {
  return state === "OPEN" && (mergeable === "CONFLICTING" || mergeStateStatus === "DIRTY");
}

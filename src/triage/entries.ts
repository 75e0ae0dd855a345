import { type Comment, type PullRequest, sameLogin } from "../github/pull-request";
import type { ListedPullRequest } from "../github/pull-request-source";
import type { Decision } from "../review/decision";
import { awaitsReReview, type Triage } from "./classify";

const TONES = ["high", "medium", "low", "inconclusive", undefined, "clear"] as const;

/** The state of the test-weakening signal for one change. */
export interface Mark {
  /** See `changeOf`. */
  change: string;
  /** Stands for all that it was worked out from. */
  stamp: string;
  tone: NonNullable<(typeof TONES)[number]>;
  reason: string;
  /** The files could not be read. */
  failed?: boolean;
}

export type Group = "needs-you" | "waiting-on-author" | "other" | "recently-closed";
export type Scope = "all" | "mine" | "review-requested";

export interface Standing extends Triage {
  pull: ListedPullRequest;
  newComments: readonly Comment[];
  decision?: Decision;
}

/** One row of the sidebar. */
export interface Entry extends Standing {
  group: Group;
  /** Why it needs the viewer. */
  callsFor?: string;
  /** Absent until the current change has been looked at. */
  mark?: Mark;
  /** The other open pull requests that close an issue that this one closes. */
  rivals: { issue: string; numbers: number[] }[];
}

/** A push makes another change, and so does a new base branch, which may bring in other commits. */
export function changeOf({ headSha, baseBranch }: PullRequest): string {
  return `${baseBranch}...${headSha}`;
}

export function byTone(a: Mark["tone"] | undefined, b: Mark["tone"] | undefined): number {
  return TONES.indexOf(a) - TONES.indexOf(b);
}

export function isDecisionStale({ decision, pull }: Pick<Standing, "decision" | "pull">): boolean {
  return decision !== undefined && decision.head !== pull.headSha;
}

/** Only this gets a green icon. */
export function isGreen({ verdict, caveats, mark }: Entry): boolean {
  return verdict === "CLEAN" && caveats.length === 0 && mark?.tone === "clear";
}

/** Whose move it is. */
export function placeOf(standing: Standing, viewerCanMerge: boolean): Pick<Entry, "group" | "callsFor"> {
  if (standing.pull.state !== "OPEN") return { group: "recently-closed" };
  const callsFor = callOn(standing, viewerCanMerge);
  if (callsFor !== undefined) return { group: "needs-you", callsFor };
  return { group: isAuthorsMove(standing) ? "waiting-on-author" : "other" };
}

function callOn(standing: Standing, viewerCanMerge: boolean): string | undefined {
  const { pull, newComments, verdict } = standing;
  const mine = pull.viewerDidAuthor;
  const tookPart = mine || pull.comments.some(({ byViewer }) => byViewer);
  const blocked = pull.isDraft || pull.queued || pull.mergeStateStatus === "BLOCKED";
  if (isDecisionStale(standing)) return "Pushed to since your decision";
  if (pull.review.viewerRequested) return "Your review is requested";
  if (newComments.some(({ mentionsViewer }) => tookPart || mentionsViewer)) return "There are replies for you";
  if (mine && isAuthorsMove(standing)) return "Yours, and waiting on you";
  const mergeable = verdict === "CLEAN" && pull.review.decision === "APPROVED" && !blocked;
  return mergeable && viewerCanMerge ? "Approved, and you can merge it" : undefined;
}

/** An author who asked for another review, or had the last word, has made their move. */
function isAuthorsMove({ verdict, pull, newComments }: Standing): boolean {
  if (verdict !== "NEEDS-RESPONSE") return verdict !== "CLEAN";
  if (pull.review.decision === "CHANGES_REQUESTED" && !awaitsReReview(pull)) return true;
  const last = newComments.at(-1);
  return last !== undefined && !sameLogin(last.author, pull.author);
}

export function createRivalFinder(pulls: readonly PullRequest[]): (pull: PullRequest) => Entry["rivals"] {
  const byIssue = new Map<string, number[]>();
  for (const { closes, number } of pulls) {
    for (const issue of closes) byIssue.set(issue, [number, ...(byIssue.get(issue) ?? [])]);
  }
  return ({ closes, number, state }) =>
    closes
      .map((issue) => ({ issue, numbers: (byIssue.get(issue) ?? []).filter((other) => other !== number) }))
      .filter(({ numbers }) => state === "OPEN" && numbers.length > 0);
}

/** The highest weakening priority first, then the newest. */
export function byUrgency(a: Entry, b: Entry): number {
  return byTone(a.mark?.tone, b.mark?.tone) || b.pull.number - a.pull.number;
}

/** Each word of `text` must occur in the number, title, author, branch, verdict, reason or closed issues. */
export function matchesFilter({ pull, verdict, reason }: Entry, scope: Scope, text: string): boolean {
  if ((scope === "mine" && !pull.viewerDidAuthor) || (scope === "review-requested" && !pull.review.viewerRequested)) {
    return false;
  }
  const fields = [`#${pull.number}`, pull.title, `@${pull.author ?? ""}`, pull.headBranch, verdict, reason];
  const haystack = [...fields, ...pull.closes].join(" ").toLowerCase();
  const words = text.toLowerCase().split(/\s+/);
  return words.every((word) => haystack.includes(word));
}

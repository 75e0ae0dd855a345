import { movement, type Revision } from "../change/revision";
import type { Comment, PullRequest } from "../github/pull-request";
import type { ListedPullRequest } from "../github/pull-request-source";
import type { Decision } from "../review/decision";
import { revisionOf } from "../review/pull-request-metadata";
import type { Triage } from "./classify";
import type { Step } from "./steps";

const TONES = ["high", "medium", "low", "inconclusive", undefined, "clear"] as const;

/** The state of the test-weakening signal for one change. */
export interface Mark {
  revision: Revision;
  /** Stands for all that it was worked out from. */
  stamp: string;
  tone: NonNullable<(typeof TONES)[number]>;
  reason: string;
  /** The files could not be read. A `passing` cause, such as a server error, is tried again at the next refresh. */
  failed?: "passing" | "lasting";
}

/** One row of the sidebar. */
export interface Entry extends Triage {
  pull: ListedPullRequest;
  step: Step;
  /** The comments that the viewer has not been shown. */
  unread: readonly Comment[];
  markedUnread: boolean;
  conflictingFiles?: string[];
  decision?: Decision;
  /** Absent until the current change has been looked at. */
  mark?: Mark;
  /** The other open pull requests that close an issue that this one closes. */
  rivals: { issue: string; numbers: number[] }[];
}

function byTone(a: Mark["tone"] | undefined, b: Mark["tone"] | undefined): number {
  return TONES.indexOf(a) - TONES.indexOf(b);
}

/** Why the viewer's decision no longer holds. */
export function staleDecision({ decision, pull }: Pick<Entry, "decision" | "pull">): string | undefined {
  return decision && movement(decision, revisionOf(pull));
}

export function weakensTests({ mark }: Pick<Entry, "mark">): boolean {
  return mark?.tone === "high" || mark?.tone === "medium";
}

/** Nothing is known against it, and nothing is unknown. */
export function isGreen({ verdict, caveats, mark }: Pick<Entry, "verdict" | "caveats" | "mark">): boolean {
  return verdict === "CLEAN" && caveats.length === 0 && mark?.tone === "clear";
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

/** Those that weaken tests first, then the newest. Other marks leave the order alone as they fill in. */
export function byUrgency(a: Entry, b: Entry): number {
  const toneOf = (entry: Entry) => (weakensTests(entry) ? entry.mark?.tone : undefined);
  return byTone(toneOf(a), toneOf(b)) || b.pull.number - a.pull.number;
}

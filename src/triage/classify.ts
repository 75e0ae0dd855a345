import { type Comment, displayName, hasConflicts, type PullRequest, sameLogin } from "../github/pull-request";
import { trackerKeyInBranch } from "../signals/issue-links";
import type { CheckOutcome, Checks } from "../signals/model";
import { inertJson } from "../text/escape";
import { count, listSome } from "../text/format";

export type Verdict = "ERROR" | "MERGED" | "CLOSED" | "CONFLICTS" | "CI-FAILED" | "NEEDS-RESPONSE" | "CLEAN";

export interface Triage {
  verdict: Verdict;
  reason: string;
  /** What keeps a `CLEAN` pull request from being plainly ready. Each is also in the reason. */
  caveats: string[];
}

export interface Circumstances {
  newComments: readonly Comment[];
  /** Absent where no clone can tell. */
  conflictingFiles?: readonly string[];
}

const MOST_NAMED = 5;

/** The first verdict that applies. */
export function classify(pull: PullRequest, circumstances: Circumstances): Triage {
  const settled = (verdict: Verdict, reason: string) => ({ verdict, reason, caveats: [] });
  if (pull.state === "MERGED") return settled("MERGED", mergeReason(pull));
  if (pull.state === "CLOSED") return settled("CLOSED", "closed without merge");
  const { conflicts, checks, changes, comments } = objectionsTo(pull, circumstances);
  if (conflicts !== undefined) return settled("CONFLICTS", conflicts);
  if (checks !== undefined) return settled("CI-FAILED", checks);
  const responses = [changes, comments].filter((reason) => reason !== undefined);
  if (responses.length > 0) return settled("NEEDS-RESPONSE", responses.join("; "));
  const caveats = caveatsOf(pull);
  const waitingFor = pull.review.decision === "APPROVED" ? "approved, awaiting merge" : "awaiting review";
  return { verdict: "CLEAN", reason: [waitingFor, ...caveats].join("; "), caveats };
}

/** Each thing that someone has to act on, also those that the verdict leaves out. */
export function objectionsTo(pull: PullRequest, { newComments, conflictingFiles = [] }: Circumstances) {
  const files = conflictingFiles.length > 0 ? ` in ${listSome(conflictingFiles, MOST_NAMED)}` : "";
  const failed = pull.checks.state === "read" ? namesWith(pull.checks.value, "failed") : [];
  return {
    conflicts: hasConflicts(pull) ? `conflicts with ${baseOf(pull)}${files}` : undefined,
    checks: failed.length > 0 ? `${count(failed.length, "check")} failed: ${listSome(failed, MOST_NAMED)}` : undefined,
    changes: changesReason(pull),
    comments: commentsReason(newComments),
  };
}

/** Everyone who requested changes has been asked to look again. */
function awaitsReReview({ review: { changesRequestedBy, requested } }: PullRequest): boolean {
  const askedAgain = (login: string) => requested.some((other) => sameLogin(login, other));
  return changesRequestedBy.length > 0 && changesRequestedBy.every(askedAgain);
}

/** The one line of the command line's contract. */
export function verdictLine({ verdict, reason }: Pick<Triage, "verdict" | "reason">): string {
  return `${verdict} reason=${inertJson(reason)}`;
}

const baseOf = ({ baseBranch }: PullRequest) => baseBranch || "the base branch";

function mergeReason({ closedAt, headBranch }: PullRequest): string {
  const when = closedAt === undefined ? "merged" : `merged at ${closedAt}`;
  if (headBranch === "") return when;
  const task = trackerKeyInBranch(headBranch) ?? headBranch.replace(/^.*\//, "");
  return `${when}; task ${task}${task === headBranch ? "" : ` (branch ${headBranch})`}`;
}

function changesReason(pull: PullRequest): string | undefined {
  const { decision, changesRequestedBy } = pull.review;
  if (decision !== "CHANGES_REQUESTED") return undefined;
  const who = changesRequestedBy.length > 0 ? ` by ${listSome(changesRequestedBy)}` : "";
  return `changes requested${who}${awaitsReReview(pull) ? ", awaiting re-review" : ""}`;
}

function commentsReason(comments: readonly Comment[]): string | undefined {
  if (comments.length === 0) return undefined;
  const total = comments.reduce((sum, comment) => sum + comment.count, 0);
  const authors = new Set(comments.map(({ author }) => displayName(author)));
  return `${count(total, "new comment")} from ${listSome([...authors])}`;
}

export function caveatsOf(pull: PullRequest): string[] {
  return [
    ...(pull.checks.state === "read" ? checkCaveats(pull.checks.value) : ["checks unreadable"]),
    pull.commentsIncomplete && "some comments unread",
    pull.mergeable === "UNKNOWN" && "mergeability unknown",
    pull.isDraft && "draft",
    pull.mergeStateStatus === "BEHIND" && `behind ${baseOf(pull)}`,
    pull.queued && "queued to merge",
  ].filter((caveat) => caveat !== false);
}

function checkCaveats(checks: Checks): string[] {
  const { results, required, incomplete } = checks;
  const listed = (label: string, names: string[]) => names.length > 0 && `${label}: ${listSome(names)}`;
  const missing = required?.filter((name) => !results.some((result) => result.name === name)) ?? [];
  return [
    results.length === 0 && "no checks",
    results.length > 0 && results.every(({ outcome }) => outcome === "skipped") && "all checks skipped",
    listed("checks running", namesWith(checks, "pending")),
    listed("checks cancelled", namesWith(checks, "cancelled")),
    listed("checks stale", namesWith(checks, "stale")),
    incomplete === undefined ? listed("checks required but missing", missing) : "some checks unreadable",
    required === undefined && "required checks unknown",
  ].filter((caveat) => caveat !== false);
}

function namesWith({ results }: Checks, outcome: CheckOutcome): string[] {
  return [...new Set(results.filter((result) => result.outcome === outcome).map(({ name }) => name))];
}

import type { Snapshot } from "../change/model";
import type { Checks, Metadata, Stage } from "../signals/model";
import { shortSha } from "../text/format";

/** What a branch's pull request adds to its review. */
export interface BranchPullRequest {
  /** The pushed commit that the checks ran on. */
  head: string;
  metadata: Stage<Metadata>;
  checks: Stage<Checks>;
}

/** A check counts only for the very tree that it tested. */
export function branchChecks(snapshot: Snapshot, pullRequest?: BranchPullRequest, local?: Checks): Stage<Checks> {
  const unavailable = (reason: string) => ({ state: "unavailable" as const, reason });
  if (snapshot.uncommitted?.length) return unavailable("No check has tested the uncommitted work.");
  const pushed = pullRequest?.head === snapshot.head ? pullRequest.checks : undefined;
  const hasResults = pushed?.state === "read" && pushed.value.results.length + (pushed.value.required?.length ?? 0) > 0;
  if (local && !hasResults) return { state: "read", value: local };
  if (pushed) return pushed;
  return unavailable(
    pullRequest
      ? `The pull request's checks ran on ${shortSha(pullRequest.head)}, not on this commit.`
      : "No pull request checks were read, and no local check has tested this tree.",
  );
}

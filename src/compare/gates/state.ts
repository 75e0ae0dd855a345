import { hasConflicts } from "../../github/pull-request";
import type { Gate } from "../model";
import { failed, failedTrivially, type GateInput, passed, unknown } from "./gate";

export function stateOpen({ pull }: GateInput): Gate {
  if (pull.state === "MERGED") return failed("Merged", "It is already merged.", "Nothing: it is merged.");
  if (pull.state !== "OPEN") return failed("Closed", "It was closed without merging.", "Reopen it.");
  if (pull.isDraft) return failedTrivially("Draft", "It is a draft.", "Mark it ready for review.");
  return pull.queued
    ? passed("Queued", "It is open, and already in the merge queue.")
    : passed("Open", "It is open and not a draft.");
}

export function mergeable({ pull }: GateInput): Gate {
  const { state, baseBranch } = pull;
  if (state !== "OPEN") return unknown("GitHub tests only open pull requests for conflicts.", undefined);
  if (hasConflicts(pull)) {
    return failed("Conflicts", `It conflicts with ${baseBranch}.`, `Resolve the conflicts with ${baseBranch}.`);
  }
  if (pull.mergeable === "MERGEABLE") return passed("No conflicts", `It merges into ${baseBranch} without conflict.`);
  return unknown(
    "GitHub had not worked out whether it conflicts, though asked several times.",
    "Compare again once GitHub has tested it for conflicts.",
  );
}

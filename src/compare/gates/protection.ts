import type { MergeConditions } from "../../github/merge-conditions";
import type { Evidence } from "../../signals/model";
import { listSome } from "../../text/format";
import { type Gate, holds } from "../model";
import { checks } from "./checks";
import { failed, failedTrivially, type GateInput, notRequired, passed, unknown, unread } from "./gate";
import { mergeable, stateOpen } from "./state";

// A conflict and a failing check have gates of their own.
const UNBLOCKED = ["CLEAN", "HAS_HOOKS", "UNSTABLE", "DIRTY"];

export function protection(input: GateInput): Gate {
  const { pull, conditions } = input;
  if (conditions.state === "unavailable") return unread("the reviews", conditions.reason);
  const { approvedBy, changesRequestedBy, reviewDecision } = conditions.value;
  const evidence = reviewRows(conditions.value);
  // `pull` was read later, after the slow work on every candidate.
  const objectors = [...new Set([...changesRequestedBy, ...pull.review.changesRequestedBy])];
  if (objectors.length > 0 || [reviewDecision, pull.review.decision].includes("CHANGES_REQUESTED")) {
    const who = listSome(objectors) || "a reviewer";
    return failed("Changes requested", `Changes are requested by ${who}.`, `Get the approval of ${who}.`, evidence);
  }
  if (reviewDecision === "REVIEW_REQUIRED") {
    const reason = `${pull.baseBranch} requires an approval that it does not have.`;
    return failed("Needs approval", reason, "Get the required approvals.", evidence);
  }
  if (!UNBLOCKED.includes(pull.mergeStateStatus ?? "")) return blocked(input, evidence);
  if (reviewDecision === null && approvedBy.length === 0) {
    return notRequired(`GitHub asks for no approval on ${pull.baseBranch}, and no changes are requested.`);
  }
  return passed("Approved", "It is approved, no changes are requested, and no rule blocks it.", evidence);
}

/** GitHub does not say what blocks. Where another gate explains it, the candidate is not charged twice. */
function blocked(input: GateInput, evidence: Evidence[]): Gate {
  const { mergeStateStatus, baseBranch } = input.pull;
  if (mergeStateStatus === "BEHIND") {
    const reason = `${baseBranch} accepts only branches that are up to date with it.`;
    return failedTrivially("Stale base", reason, `Update the branch from ${baseBranch}.`, evidence);
  }
  const explainedBy = (...gates: (typeof checks)[]) => gates.some((gate) => !holds(gate(input)));
  if (mergeStateStatus !== "BLOCKED") {
    const todo = explainedBy(stateOpen, mergeable) ? undefined : "Check on GitHub that no rule blocks it.";
    return unknown("GitHub did not say whether a rule blocks it.", todo, evidence);
  }
  if (explainedBy(stateOpen, checks)) {
    return unknown("GitHub blocks the merge, perhaps only because of its checks or its state.", undefined, evidence);
  }
  const reason = `A rule of ${baseBranch} blocks the merge. GitHub does not say which.`;
  return failed("Blocked", reason, "Meet the rule that its merge box on GitHub names.", evidence);
}

function reviewRows({ approvedBy, changesRequestedBy }: MergeConditions): Evidence[] {
  return [
    ...changesRequestedBy.map((text) => ({ text, tag: "changes requested" })),
    ...approvedBy.map((text) => ({ text, tag: "approved" })),
  ];
}

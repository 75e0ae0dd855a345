import { inertJson } from "../../text/escape";
import { distinctOf } from "../differences";
import { mapGates } from "../gates/list";
import { type Candidate, type Comparison, competes, holds } from "../model";
import { stepsOf } from "../ranking";

/** Has the keys of a `--spec` file, so that it can be read as one. */
export function comparisonAsJson({ issue, candidates, verdict, warnings }: Comparison): string {
  const entries = (competing: boolean) =>
    candidates.filter((it) => competes(it) === competing).map((it) => entryOf(it, candidates));
  const value = {
    version: 1,
    issue: issue?.number ?? null,
    acceptance_criteria: issue?.criteria ?? null,
    mode: verdict.mode,
    winner: verdict.mode === "happy" ? verdict.winner : null,
    closest_to_ready: verdict.mode === "degraded" ? (verdict.closest ?? null) : null,
    decided_by: verdict.decidedBy ?? null,
    reasoning: verdict.reasoning,
    warnings,
    prs: entries(true),
    related: entries(false),
  };
  // Someone else's text keeps its value, but a search of the output for a recommendation cannot find it.
  return inertJson(value).replace(/(merge) (?= *pr(?![a-z]))/gi, "$1\\u0020");
}

function entryOf(candidate: Candidate, all: readonly Candidate[]) {
  const { number, title, origin, open, gates, details } = candidate;
  return {
    number,
    title,
    origin,
    draft: open && gates.state_open.todo?.trivial === true,
    tier_0: mapGates(({ key }) => holds(gates[key])),
    gates,
    must_do: stepsOf(candidate),
    ...(details && {
      url: details.url,
      author: details.author,
      head: details.head,
      base_branch: details.baseBranch,
      additions: details.additions,
      deletions: details.deletions,
      signals: details.signals,
      only_here: distinctOf(candidate, all) ?? null,
    }),
  };
}

import type { CheckOutcome, CheckResult } from "../signals/model";

/** One entry of a commit's rollup: a check run, or a commit status, which has a `context`. */
export interface CheckContext {
  name?: string;
  status?: string;
  conclusion?: string | null;
  startedAt?: string | null;
  detailsUrl?: string | null;
  checkSuite?: {
    id?: string;
    app?: { slug: string } | null;
    workflowRun?: { event?: string; workflow: { name: string } } | null;
  };
  context?: string;
  state?: string;
  createdAt?: string;
  targetUrl?: string | null;
}

// Anything else, including a value that GitHub adds later, has not passed yet.
const OUTCOMES = new Map<string, CheckOutcome>([
  ["SUCCESS", "passed"],
  ["NEUTRAL", "skipped"],
  ["SKIPPED", "skipped"],
  ["FAILURE", "failed"],
  ["ERROR", "failed"],
  ["TIMED_OUT", "failed"],
  ["STARTUP_FAILURE", "failed"],
  ["ACTION_REQUIRED", "failed"],
  ["CANCELLED", "cancelled"],
  ["STALE", "stale"],
]);

/**
 * The latest run of each check, by name. Runs are the same check if name, app, workflow and event agree. Where the
 * workflow is unknown the suite stands for it, so that one workflow's pass cannot hide another's failure.
 */
export function latestResults(contexts: readonly CheckContext[]): CheckResult[] {
  const latest = new Map<string, CheckContext>();
  for (const run of contexts) {
    const { id, app, workflowRun } = run.checkSuite ?? {};
    const origin = workflowRun ? [workflowRun.workflow.name, workflowRun.event] : id;
    const key = JSON.stringify([run.context?.toLowerCase(), run.name, app?.slug, origin]);
    const rival = latest.get(key);
    if (!rival || startOf(run) >= startOf(rival)) latest.set(key, run);
  }
  return [...latest.values()].map(toResult).sort((a, b) => Number(a.name > b.name) - Number(a.name < b.name));
}

function outcomeOf({ status = "COMPLETED", conclusion, state }: CheckContext): CheckOutcome {
  return (status === "COMPLETED" ? OUTCOMES.get(conclusion ?? state ?? "") : undefined) ?? "pending";
}

/** A run that waits to start is newer than any that started. */
function startOf(run: CheckContext): number {
  const started = Date.parse(run.startedAt ?? run.createdAt ?? "");
  if (started > 0) return started;
  return outcomeOf(run) === "pending" ? Infinity : 0;
}

function toResult(run: CheckContext): CheckResult {
  const workflow = run.checkSuite?.workflowRun?.workflow.name;
  const url = run.detailsUrl ?? run.targetUrl;
  return {
    name: run.name ?? run.context ?? "unnamed check",
    outcome: outcomeOf(run),
    ...(workflow && { workflow }),
    ...(url?.startsWith("https://") && { url }),
  };
}

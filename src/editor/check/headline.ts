import type { CheckRun } from "../../check/model";
import { verdictOf, verdictText } from "../../check/verdict";
import { shortSha } from "../../text/format";
import type { Activity, CheckSession } from "./session";

export interface Mark {
  icon: string;
  color?: string;
}

export const MARKS = {
  running: { icon: "loading~spin" },
  passed: { icon: "pass", color: "testing.iconPassed" },
  failed: { icon: "error", color: "testing.iconFailed" },
  doubtful: { icon: "warning", color: "list.warningForeground" },
  stale: { icon: "history", color: "descriptionForeground" },
} satisfies Record<string, Mark>;

/** A session's state in a word or two, for the view's top row and the status bar. */
export interface Headline extends Mark {
  label: string;
  description: string;
  tooltip: string;
}

export function headlineOf({ activity, lastRun, staleness }: CheckSession): Headline | undefined {
  return activity ? ofActivity(activity) : lastRun && ofRun(lastRun, staleness);
}

function ofActivity({ phase, run, running }: Activity): Headline {
  if (!run) return { ...MARKS.running, label: "Running", description: `${phase}…`, tooltip: phase };
  const done = run.rows.filter(({ result }) => result !== "NOT RUN").length;
  return {
    ...MARKS.running,
    label: "Running",
    description: `${done} of ${run.rows.length} done`,
    tooltip: running.join(", "),
  };
}

function ofRun(run: CheckRun, staleness: string | undefined): Headline {
  const verdict = verdictOf(run);
  const tested = `tested on ${shortSha(run.head)}`;
  const tooltip = `${verdictText(verdict)}, ${tested} against ${run.base.name}\n${new Date(run.startedAt).toLocaleString()}`;
  if (staleness !== undefined) return { ...MARKS.stale, label: "Stale", description: staleness, tooltip };
  if (verdict.state === "FAIL") {
    const results = run.rows.map(({ result }) => result);
    const unfinished = results.includes("NOT RUN") && !results.includes("FAIL");
    return { ...MARKS.failed, label: unfinished ? "FAIL (unfinished)" : "FAIL", description: tested, tooltip };
  }
  if (verdict.incomplete.length === 0) return { ...MARKS.passed, label: "PASS", description: tested, tooltip };
  return { ...MARKS.doubtful, label: "PASS (incomplete)", description: verdict.incomplete.join(", "), tooltip };
}

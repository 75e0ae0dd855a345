import { estimateMinutes, hasWork, type Job, type Plan, setupsFor } from "./plan";
import { skipReasonOf } from "./skips";

const LONG_RUN_MINUTES = 20;

/** A plan as the user sees it, and the JSON of `premerge check --plan`. */
export interface PlanPreview {
  base: { name: string; sha: string };
  profile?: string;
  /** The repository has no `check` section, so these validations come from its own scripts. */
  proposed: boolean;
  setup: { name: string; run: string; minutes: number }[];
  validations: {
    name: string;
    run: string;
    folder: string;
    paths: string[];
    minutes: number;
    /** False if it has nothing to work on, or is left out. */
    applicable: boolean;
    skipped?: string;
    /** Why a discovered script will not be run. */
    leftOut?: string;
  }[];
  unchecked: string[];
  minutes: number;
  /** Long enough that the user should be asked first. */
  long: boolean;
}

export function previewOf(
  plan: Plan,
  skips: ReadonlyMap<string, string>,
  facts: Pick<PlanPreview, "base" | "profile" | "proposed">,
): PlanPreview {
  const reasonOf = (job: Job) => skipReasonOf(skips, job);
  const running = plan.jobs.filter((job) => reasonOf(job) === undefined);
  const minutes = estimateMinutes(plan.setups, running);
  return {
    ...facts,
    setup: setupsFor(plan.setups, running).map(({ name, run, minutes }) => ({ name, run, minutes })),
    validations: plan.jobs.map((job) => ({
      name: job.name,
      run: job.validation.run,
      folder: job.folder.slice(0, -1) || ".",
      paths: job.paths,
      minutes: job.validation.minutes,
      applicable: hasWork(job),
      skipped: reasonOf(job),
      leftOut: job.validation.leftOut,
    })),
    unchecked: plan.unchecked,
    minutes,
    long: minutes > LONG_RUN_MINUTES,
  };
}

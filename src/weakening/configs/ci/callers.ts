import type { Job, Limit } from "../steps/model";

const MOST_NESTED = 4;

/** The jobs of a reusable workflow run when their most frequent caller does, and not at all if there is none. */
export function inheritFromCallers(jobs: readonly Job[]): Job[] {
  const limitsOf = ({ steps }: Job) => steps[0]?.limits.filter(({ variants }) => !variants) ?? [];
  const lateness = (job: Job): Limit | undefined =>
    limitsOf(job).find(({ effect }) => effect === "off") ?? job.afterMerge;

  function inherit(job: Job, depth: number): Job {
    if (!job.isReusable || depth === MOST_NESTED) return job;
    const callers = jobs.filter(({ calls }) => calls === job.place.source.path).map((each) => inherit(each, depth + 1));
    const caller = callers.find((each) => !lateness(each)) ?? callers[0];
    if (!caller) return { ...job, afterMerge: { effect: "off", reason: "nothing calls it", place: job.place } };
    const open = limitsOf(caller).filter(({ effect }) => effect === "open");
    return {
      ...job,
      steps: job.steps.map((step) => ({ ...step, limits: [...step.limits, ...open] })),
      triggers: [...(job.triggers ?? []), ...(caller.triggers ?? [])],
      afterMerge: lateness(caller),
      caller: caller.steps[0]?.place,
    };
  }
  return jobs.map((job) => inherit(job, 0));
}

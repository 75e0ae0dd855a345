import type { Job, Limit } from "../steps/model";

const MOST_NESTED = 4;

/** Marks the jobs of reusable workflows that nothing calls, or whose callers all keep them from pull requests. */
export function inheritFromCallers(jobs: readonly Job[]): Job[] {
  const callersOf = (job: Job) => jobs.filter(({ calls }) => calls === job.place.source.path);
  function limitOf(job: Job, depth: number): Limit | undefined {
    if (!job.isReusable || depth === MOST_NESTED) return job.afterMerge;
    const lifts = ({ effect, variants }: Limit) => effect === "off" && !variants;
    const limits = callersOf(job).map((caller) => caller.steps[0]?.limits.find(lifts) ?? limitOf(caller, depth + 1));
    if (limits.length === 0) return { effect: "off", reason: "nothing calls it", place: job.place };
    return limits.every(Boolean) ? limits[0] : undefined;
  }
  return jobs.map((job) =>
    job.isReusable ? { ...job, afterMerge: limitOf(job, 0), caller: callersOf(job)[0]?.steps[0]?.place } : job,
  );
}

import type { Job, Limit } from "../steps/model";

const MOST_NESTED = 4;

/** Marks the jobs of reusable workflows whose callers all keep them from pull requests. */
export function inheritFromCallers(jobs: readonly Job[]): Job[] {
  function limitOf(job: Job, depth: number): Limit | undefined {
    if (!job.isReusable || depth === MOST_NESTED) return job.afterMerge;
    const limits = jobs
      .filter(({ calls }) => calls === job.place.source.path)
      .map(
        (caller) =>
          caller.steps[0]?.limits.find(({ effect, variants }) => effect === "off" && !variants) ??
          limitOf(caller, depth + 1),
      );
    return limits.every(Boolean) ? limits[0] : undefined;
  }
  return jobs.map((job) => (job.isReusable ? { ...job, afterMerge: limitOf(job, 0) } : job));
}

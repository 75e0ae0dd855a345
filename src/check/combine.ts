import type { Job, Plan } from "./plan";

/** The base's plan with what the branch adds. A command that both would run on the same paths runs once. */
export function combinePlans(required: Plan, added: Plan): Plan {
  const spare = new Set(added.jobs);
  const jobs = required.jobs.map((job): Job => {
    const twin = [...spare].find((it) => covers(it, job));
    if (!twin) return job;
    spare.delete(twin);
    // The branch may say more of how to run it, such as what it needs first.
    const setups = [...job.setups, ...twin.setups];
    const withdrawn = twin.validation.leftOut !== undefined && job.validation.leftOut === undefined;
    return { ...twin, id: job.id, setups, withdrawn, paths: [...new Set([...job.paths, ...twin.paths])] };
  });
  const all = [...jobs, ...[...spare].map((job) => ({ ...job, id: `${job.id}\0added` }))];
  const ofBase = new Set(required.jobs.filter((job) => jobs.includes(job)).map(({ name }) => name));
  const unchecked = new Set(added.unchecked);
  return {
    jobs: all.map((job) => (ofBase.has(job.name) && !required.jobs.includes(job) ? renamed(job) : job)),
    unchecked: added.jobs.length > 0 ? required.unchecked.filter((path) => unchecked.has(path)) : required.unchecked,
    setups: [...required.setups, ...added.setups],
    sources: required.sources,
    hints: [...new Set([...required.hints, ...added.hints])],
  };
}

const renamed = (job: Job): Job => ({ ...job, name: `${job.name} (this branch)` });

function covers(job: Job, other: Job): boolean {
  if (job.validation.run !== other.validation.run || job.folder !== other.folder) return false;
  const values = new Set(job.placeholder?.values);
  return other.placeholder?.values.every((value) => values.has(value)) ?? true;
}

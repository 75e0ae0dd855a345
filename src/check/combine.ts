import type { Job, Plan } from "./plan";

/** The base's plan with what the branch adds. A command that both would run on the same paths runs once. */
export function combinePlans(required: Plan, added: Plan): Plan {
  const twins = new Map<Job, Job>();
  for (const job of required.jobs) {
    const twin = added.jobs.find((it) => !twins.has(it) && covers(it, job));
    if (twin) twins.set(twin, job);
  }
  const shared = new Set(twins.values());
  const ofBase = required.jobs.filter((job) => !shared.has(job));
  const ofBranch = added.jobs.map((job) => {
    const original = twins.get(job);
    const merged = original ? inPlaceOf(original, job) : { ...job, id: `${job.id}\0added` };
    return ofBase.some(({ name }) => name === job.name) ? renamed(merged) : merged;
  });
  const unchecked = new Set(added.unchecked);
  return {
    jobs: inOrder(required.jobs, ofBranch),
    setups: [...required.setups, ...added.setups],
    unchecked: added.jobs.length > 0 ? required.unchecked.filter((path) => unchecked.has(path)) : required.unchecked,
    sources: required.sources,
    hints: [...new Set([...required.hints, ...added.hints])],
  };
}

/** The branch may say more of how to run the base's command, such as what it needs first. */
function inPlaceOf(original: Job, job: Job): Job {
  return {
    ...job,
    id: original.id,
    setups: [...original.setups, ...job.setups],
    paths: [...new Set([...original.paths, ...job.paths])],
    withdrawn: job.validation.leftOut !== undefined && original.validation.leftOut === undefined,
  };
}

/** The branch's order, since others may need a step that it adds. What only the base has follows what it followed there. */
function inOrder(required: readonly Job[], ofBranch: readonly Job[]): Job[] {
  const jobs = [...ofBranch];
  let next = 0;
  for (const job of required) {
    const at = jobs.findIndex(({ id }) => id === job.id);
    if (at < 0) jobs.splice(next, 0, job);
    next = (at < 0 ? next : at) + 1;
  }
  return jobs;
}

const renamed = (job: Job): Job => ({ ...job, name: `${job.name} (this branch)` });

function covers(job: Job, other: Job): boolean {
  if (job.validation.run !== other.validation.run || job.folder !== other.folder) return false;
  const values = new Set(job.placeholder?.values);
  return other.placeholder?.values.every((value) => values.has(value)) ?? true;
}

import { type Data, get, itemsOf, select } from "../data/tree";
import type { Job, Limit, Step } from "../steps/model";
import { within } from "../steps/shell";
import { areLongLived, conditionsIn, jobOf, stepOf } from "./jobs";
import { limitIf } from "./matrix";

/** A job that no workflow lists is off. */
export function circleJobs(root: Data): Job[] {
  const workflows = get(root, "workflows");
  const listed = select(root, "workflows/*/jobs").flatMap(({ data }) => itemsOf(data));
  const nameIn = (item: Data) => item.children[0]?.key ?? item.text;
  const stepsOf = (holder: Data | undefined, limits: Limit[], depth = 3): Step[] =>
    itemsOf(get(holder, "steps")).flatMap((step) => {
      const run = get(step, "run");
      const nested = get(root, "commands", nameIn(step)) ?? get(step, "when") ?? get(step, "unless");
      if (nested) return depth > 0 ? stepsOf(nested, [...limits, ...conditionsIn(nested, "condition")], depth - 1) : [];
      if (!run) return nameIn(step).includes("/") ? stepOf(step, limits, `uses ${nameIn(step)}`) : [];
      const folder = within("", get(run, "working_directory")?.text ?? "");
      return { ...stepOf(get(run, "command") ?? run, limits), folder, title: get(run, "name")?.text };
    });
  const jobs = (get(root, "jobs")?.children ?? []).map((job) => {
    const uses = listed.filter((item) => nameIn(item) === job.key);
    const limits = [
      ...limitIf("off", workflows, uses.length === 0).map((limit) => ({ ...limit, reason: "in no workflow" })),
      ...uses.flatMap((item) => conditionsIn(item, "*/filters/branches")),
    ];
    const branches = uses.map((item) => get(item, job.key, "filters", "branches", "only"));
    const [afterMerge] = limitIf("off", branches[0], branches.every(areLongLived));
    return { ...jobOf(job.key, job, stepsOf(job, limits)), afterMerge };
  });
  const fromOrbs = listed.filter((item) => nameIn(item).includes("/"));
  return [...jobs, ...fromOrbs.map((item) => jobOf(nameIn(item), item, [stepOf(item, [], `uses ${nameIn(item)}`)]))];
}

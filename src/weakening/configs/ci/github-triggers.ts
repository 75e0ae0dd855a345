import { branch, type Data, get, itemsOf, keyed, leaf, select } from "../data/tree";
import { linesOf, textAt } from "../place";
import { holdsNoSource } from "../settings/patterns";
import type { Limit } from "../steps/model";
import { isLongLived } from "./jobs";
import { limitIf } from "./matrix";

export function fires(on: Data | undefined, event: string): boolean {
  const filters = get(on, event);
  if (!filters) return itemsOf(on).some(({ text }) => text === event);
  const types = itemsOf(event.startsWith("pull_request") ? get(filters, "types") : undefined);
  if (types.length > 0 && !types.some(({ text }) => /^(?:opened|synchronize)$/.test(text))) return false;
  return !get(filters, "tags") || filters.children.some(({ key }) => key.startsWith("branches"));
}

/** The filters of an event that may keep a change to code from starting the workflow. */
export function filtersOf(event: Data | undefined): Limit[] {
  const listed = (key: string) => itemsOf(get(event, key));
  const isTarget = (name: Data) => isLongLived(name) || name.text.startsWith("*");
  const ignored = [...listed("paths-ignore"), ...listed("paths").filter(({ text }) => text.startsWith("!"))];
  return [
    ...limitIf("open", get(event, "paths"), true).map((limit) => ({ ...limit, reason: "paths" })),
    ...ignored.flatMap((path) => limitIf("open", path, !holdsNoSource(path.text.replace(/^!/, "")))),
    ...limitIf("open", get(event, "branches"), !listed("branches").some(isTarget)),
    ...listed("branches-ignore").flatMap((name) => limitIf("open", name, isTarget(name))),
    ...limitIf("open", get(event, "types"), !listed("types").some(({ text }) => text === "synchronize")),
  ];
}

/** The names of the jobs that a job waits for, directly or through others. */
export function needsOf(job: Data, root: Data): Data[] {
  const found = new Set(itemsOf(get(job, "needs")));
  for (const { text } of found) for (const need of itemsOf(get(root, "jobs", text, "needs"))) found.add(need);
  return [...found];
}

/** See `Job.triggers`. Pull requests and pushes stand in for each other, so `Job.afterMerge` tells of those. */
export function triggersOf(job: Data, root: Data, event: string): Data[] {
  const on = get(root, "on") ?? root;
  const list = (name: string, entries: Data[]) => keyed(name, branch("list", entries, on.place), on.entry);
  const events = ["push", "merge_group", "schedule"]
    .filter((name) => fires(on, name))
    .map((name) => leaf("scalar", name, get(on, name)?.entry ?? on.place));
  const paths = itemsOf(get(on, event, "paths")).filter(({ text }) => !text.startsWith("!"));
  const deciding = itemsOf(get(job, "needs")).flatMap(
    ({ text }) => (textAt(job.place).includes(`needs.${text}.outputs`) && get(root, "jobs", text)) || [],
  );
  return [
    ...(event === "workflow_call" ? [] : [list("on", events)]),
    ...(paths.length > 0 ? [list("paths", paths)] : []),
    ...deciding.map((other) => list(`needs.${other.key}.outputs`, outputLinesOf(other))),
  ];
}

/** What a job's outputs are worked out from: the inputs of the steps that can be referred to. */
function outputLinesOf(job: Data): Data[] {
  const values = itemsOf(get(job, "steps"))
    .filter((step) => get(step, "id"))
    .flatMap((step) => select(step, "with"));
  return linesOf(job.place.source)
    .filter((line) => values.some(({ data }) => line.end > data.place.start && line.start < data.place.end))
    .map((line) => leaf("scalar", textAt(line).replace(/^[\s-]+|["']|#.*/g, ""), line));
}

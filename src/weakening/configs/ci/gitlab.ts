import { branch, type Data, get, isTrue, itemsOf } from "../data/tree";
import type { Job, Limit } from "../steps/model";
import { areLongLived, conditionsIn, jobOf, stepOf } from "./jobs";
import { limitIf, variablesOf } from "./matrix";

const KEYWORDS = /^(?:\..*|default|include|stages|variables|workflow|image|services|cache|before_script|after_script)$/;
const MOST_DEPTH = 10;

export function gitlabJobs(root: Data): Job[] {
  const jobs = root.children.filter(({ key, kind }) => kind === "map" && !KEYWORDS.test(key));
  const included = itemsOf(get(root, "include")).map((item) => {
    const name = (get(item, "local") ?? get(item, "file") ?? get(item, "template") ?? item).text;
    return stepOf(item, [], `uses ${name.replace(/^.*\//, "")}`);
  });
  return [jobOf("include", root, included), ...jobs.map((job) => readJob(job, root))];
}

function readJob(own: Data, root: Data): Job {
  const layers = [get(root, "default"), ...layersOf(own, root, MOST_DEPTH)];
  const job = branch(
    "map",
    layers.flatMap((layer) => layer?.children ?? []),
    own.place,
  );
  const lines = ["before_script", "script"].flatMap((key) => linesOf(get(job, key), root, MOST_DEPTH));
  const variables = variablesOf(get(root, "variables"), ...layers.map((layer) => get(layer, "variables")));
  const limits = [...limitsOf(job), ...conditionsIn(job, "rules|only|except"), ...conditionsIn(root, "workflow/rules")];
  const steps = lines.map((line) => ({ ...stepOf(line, limits), title: own.key, variables }));
  const only = get(job, "only", "refs") ?? get(job, "only");
  const isUnattended = itemsOf(only).every(({ text }) => /^(?:schedules|tags|web)$/.test(text));
  const [afterMerge] = limitIf("off", only, areLongLived(only) || isUnattended);
  return { ...jobOf(own.key, own, steps), afterMerge };
}

/** A job after the templates that it extends. */
function layersOf(job: Data | undefined, root: Data, depth: number): Data[] {
  if (!job || depth === 0) return [];
  const parents = itemsOf(get(job, "extends"))
    .slice(0, 3)
    .filter(({ text }) => text !== job.key);
  return [...parents.flatMap(({ text }) => layersOf(get(root, text), root, depth - 1)), job];
}

function linesOf(script: Data | undefined, root: Data, depth: number): Data[] {
  if (script?.kind !== "list" || depth === 0) return itemsOf(script);
  if (script.text === "!reference")
    return linesOf(get(root, ...script.children.map(({ text }) => text)), root, depth - 1);
  return script.children.flatMap((line) => linesOf(line, root, depth - 1));
}

function limitsOf(job: Data): Limit[] {
  const isIdle = (holder: Data) => /^(?:manual|never)$/.test(get(holder, "when")?.text ?? "");
  const [rules, tolerance, retry] = [get(job, "rules"), get(job, "allow_failure"), get(job, "retry")];
  const active = itemsOf(rules).filter((rule) => !isIdle(rule));
  const isOverruled = itemsOf(rules)
    .slice(0, 1)
    .some((rule) => isIdle(rule) && rule.children.length === 1);
  return [
    ...limitIf("off", get(job, "when"), isIdle(job)),
    ...limitIf("off", rules, active.length === 0 || isOverruled),
    ...limitIf("tolerated", tolerance, isTrue(tolerance)),
    ...limitIf("tolerated", rules, active.length > 0 && active.every((rule) => isTrue(get(rule, "allow_failure")))),
    ...limitIf("retried", retry, Number((get(retry, "max") ?? retry)?.text) > 0 && retriesScripts(retry)),
  ];
}

function retriesScripts(retry: Data | undefined): boolean {
  const causes = itemsOf(get(retry, "when"));
  return causes.length === 0 || causes.some(({ text }) => text === "always" || text === "script_failure");
}

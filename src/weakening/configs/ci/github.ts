import { type Data, get, itemsOf } from "../data/tree";
import { folderOf, textAt, wholeOf } from "../place";
import type { Job, Limit, Step } from "../steps/model";
import { within } from "../steps/shell";
import { holds, type Lookup } from "./condition";
import { filtersOf, fires, needsOf, triggersOf } from "./github-triggers";
import { areLongLived, jobOf, machineOf } from "./jobs";
import { combine, fits, limitIf, limitOn, variablesOf, type Variant, variantOf } from "./matrix";

/** The events that can guard a merge, the most telling first. */
const GUARDING = ["pull_request", "pull_request_target", "merge_group", "workflow_call", "workflow_run", "push"];

/** What holds for an ordinary pull request on which all has gone well so far. */
const ORDINARY: [RegExp, string][] = [
  [/^(?:always|success)\(\)$/, "true"],
  [/^(?:needs|steps)\..+\.(?:result|outcome|conclusion)$/, "success"],
  [/^github\.event\.action$/, "synchronize"],
  [/^(?:cancelled|failure)\(\)$|\.draft$/, "false"],
  [/^github\.event\..*\.(?:labels\.\*\.name|message|title|body)$|^github\.event\.label\.name$/, ""],
];

/** Actions that are a way to write a command; `$name` stands for an input. */
const ACTIONS: [RegExp, string][] = [
  [/^actions-rs(?:-plus)?\/clippy-check/, "cargo clippy $args"],
  [/^actions-rs\/cargo|rs-cargo/, "cargo $command $args"],
  [/^actions-rs\/tarpaulin/, "cargo tarpaulin $args"],
  [/^gradle\/|gradle-command-action/, "gradle $arguments"],
  [/^golangci\/golangci-lint-action/, "golangci-lint run $args$flags"],
  [/^pre-commit(?:-ci)?\/|prek-action/, "pre-commit run$flags"],
  [/\/ruff-action/, "ruff $args"],
  [/^codecov\/codecov-action|^coverallsapp\//, "codecov"],
  [/^psf\/black/, "black --check"],
  [/staticcheck-action/, "staticcheck"],
  [/\/actions?-yarn@|\/yarn-action@/, "yarn $args $cmd"],
  [/^cypress-io\/github-action/, "cypress run$flags"],
  [/retry|xvfb|headless-gui|emulator-runner|-vm@|run-on-arch|cross-platform-actions/, "$run $command $script"],
];

/** A composite action, as a job that is called by its folder. */
export function compositeAction(root: Data): Job[] {
  const action = get(root, "runs");
  if (!action) return [];
  const steps = stepsIn(get(action, "steps")).map((step) =>
    stepOf(step, action, root, limitsIn(step, action, [new Map()])),
  );
  return [{ ...jobOf(folderOf(root.place.source.path), action, steps), runner: "action" }];
}

export function githubJobs(root: Data): Job[] {
  const on = get(root, "on");
  const event = GUARDING.find((name) => fires(on, name));
  const isOnlyMerged = areLongLived(get(on, "push", "branches"));
  const untriggered = limitIf("off", on ?? get(root, "jobs"), event === undefined).map((limit) => ({
    ...limit,
    ...(!on && { reason: "no trigger", place: wholeOf(root.place.source) }),
    isTrigger: true,
  }));
  const limitsOf = (holder: Data, job: Data, variants: Variant[]) => {
    // What runs only in the merge queue still guards the merge.
    const isQueued = fires(on, "merge_group") && /== ?'merge_group'/.test(get(holder, "if")?.text ?? "");
    return limitsIn(holder, job, variants, isQueued ? "merge_group" : event);
  };
  return (get(root, "jobs")?.children ?? []).map((job) => {
    const variants = variantsOf(get(job, "strategy", "matrix"));
    const needs = needsOf(job, root);
    // A job is skipped with any that it needs, unless its condition says otherwise.
    const needed = /always|cancelled/.test(get(job, "if")?.text ?? "")
      ? []
      : needs.flatMap(({ text }) => get(root, "jobs", text) ?? []);
    const limits = [
      ...untriggered,
      ...filtersOf(get(on, event ?? "")),
      ...limitsOf(job, job, variants),
      ...needed.flatMap((other) => limitsOf(other, other, [new Map()])).filter(({ reason }) => reason.startsWith("if")),
    ];
    const steps = get(job, "uses")
      ? [stepOf(job, job, root, limits)]
      : stepsIn(get(job, "steps")).map((step) =>
          stepOf(step, job, root, [...limits, ...limitsOf(step, job, variants)]),
        );
    return {
      ...jobOf(job.key, job, steps, variants),
      machine: machineOf(job, "runs-on|with|container|services"),
      triggers: triggersOf(job, root, event ?? ""),
      needs,
      calls: /^\.\/(.+)/.exec(get(job, "uses")?.text ?? "")?.[1],
      isReusable: event === "workflow_call" && (!fires(on, "push") || isOnlyMerged),
      afterMerge: limitIf("off", on, event === "push" && isOnlyMerged)[0],
    };
  });
}

function stepsIn(list: Data | undefined): Data[] {
  return itemsOf(list).flatMap((step) => (get(step, "parallel") ? stepsIn(get(step, "parallel")) : step));
}

function variantsOf(matrix: Data | undefined): Variant[] {
  const axes = (matrix?.children ?? []).filter(({ key }) => key !== "include" && key !== "exclude");
  const excluded = itemsOf(get(matrix, "exclude"))
    .map(variantOf)
    .filter(({ size }) => size > 0);
  let variants =
    axes.length > 0 ? combine(axes).filter((variant) => !excluded.some((entry) => fits(variant, entry))) : [];
  const added: Variant[] = [];
  for (const entry of itemsOf(get(matrix, "include")).map(variantOf)) {
    const onAxes = new Map([...entry].filter(([key]) => axes.some((axis) => key.split(".")[0] === axis.key)));
    if (!variants.some((variant) => fits(variant, onAxes))) added.push(entry);
    variants = variants.map((variant) => (fits(variant, onAxes) ? new Map([...variant, ...entry]) : variant));
  }
  return variants.length + added.length > 0 ? [...variants, ...added] : [new Map()];
}

function lookupIn(job: Data, variant: Variant, event: string | undefined): Lookup {
  const isComputed = variant.size === 0 || [...variant.values()].some((value) => value.includes("${{"));
  const lookup: Lookup = (name) => {
    if (name.startsWith("matrix.")) return isComputed ? undefined : (variant.get(name.slice("matrix.".length)) ?? "");
    if (name === "github.event_name") return event === "workflow_call" ? undefined : event;
    if (name === "github.ref") return event === "pull_request" ? "refs/pull/1/merge" : undefined;
    if (name !== "runner.os") return ORDINARY.find(([pattern]) => pattern.test(name))?.[1];
    const machine = get(job, "runs-on")?.text.replace(
      /\$\{\{\s*(matrix\.[\w.-]+)\s*\}\}/,
      (_, key: string) => lookup(key) ?? "",
    );
    return /ubuntu|linux|windows|macos/i.exec(machine ?? "")?.[0].replace(/ubuntu/i, "linux");
  };
  return lookup;
}

function limitsIn(holder: Data, job: Data, variants: Variant[], event?: string): Limit[] {
  const limit = (effect: Limit["effect"], key: Data | undefined, result: boolean | undefined) =>
    limitOn(variants, effect, key, (variant) => holds(key?.text ?? "", lookupIn(job, variant, event)) === result);
  const [condition, tolerance] = [get(holder, "if"), get(holder, "continue-on-error")];
  return [
    ...limit("off", condition, false),
    ...(afterFailure(holder, job) ?? limit("tolerated", tolerance, true)),
    ...[condition, tolerance].flatMap((key) => limit("open", key, undefined)),
  ];
}

/** A later step that reads the outcome of one that may fail can try it again, or fail the job itself. */
function afterFailure(step: Data, job: Data): Limit[] | undefined {
  const [tolerance, outcome] = [get(step, "continue-on-error"), `steps.${get(step, "id")?.text ?? ""}.outcome`];
  const readers = tolerance ? stepsIn(get(job, "steps")).filter(({ place }) => textAt(place).includes(outcome)) : [];
  const again = readers.find((other) => get(step, "run")?.text.includes(get(other, "run")?.text.trim() ?? "\0"));
  if (again) return limitIf("retried", get(again, "if"), true);
  return readers.some(({ place }) => /exit 1|setFailed/.test(textAt(place))) ? [] : undefined;
}

function stepOf(step: Data, job: Data, root: Data, limits: Limit[]): Step {
  const setting = (key: string) =>
    get(step, key) ?? get(job, "defaults", "run", key) ?? get(root, "defaults", "run", key);
  const [run, uses] = [get(step, "run"), get(step, "uses")];
  const folder = (run ? setting("working-directory") : get(step, "with", "working-directory"))?.text ?? "";
  const shell = setting("shell")?.text ?? "";
  const isDefaultShell = /^(?:sh)?$/.test(shell) && !/windows/i.test(get(job, "runs-on")?.text ?? "");
  return {
    script: run?.text ?? commandOf(uses?.text ?? "", get(step, "with")),
    title: get(step, "name")?.text,
    place: run?.place ?? step.place,
    folder: within("", folder),
    // A shell that is spelled out, such as `bash {0}`, has only the options that it is given.
    shell: /^(?:ba)?sh .*\{0\}/.test(shell)
      ? { stopsOnError: / -\w*e/.test(shell), pipefail: shell.includes("pipefail") }
      : { stopsOnError: true, pipefail: !isDefaultShell },
    variables: variablesOf(get(root, "env"), get(job, "env"), get(step, "env")),
    limits: [...limits, ...limitIf("retried", uses, /retry/i.test(uses?.text ?? ""))],
  };
}

function commandOf(action: string, inputs: Data | undefined): string {
  // An action's inputs are its flags, save those that set it up.
  const flags = (inputs?.children ?? [])
    .filter(({ key }) => !/version|token|cache|key|secret|^args$|^run$|command$|directory/i.test(key))
    .map(({ key, text }) => ` '--${key}=${text.replace(/['\n]/g, " ")}'`)
    .join("");
  const template = ACTIONS.find(([pattern]) => pattern.test(action))?.[1];
  const input = (name: string) => (name === "flags" ? flags : (get(inputs, name)?.text ?? ""));
  if (template !== undefined) return template.replace(/\$(\w+)/g, (_, name: string) => input(name));
  // The jobs of the repository's own workflows are read where they stand.
  if (action === "" || action.startsWith("./.github/workflows/")) return "";
  if (action.startsWith("./")) return `uses ${action}${flags}`;
  const name = action.replace(/(?:\/(?:github-)?action)?@.*|:[\w.-]+$|\.ya?ml(?:@.*)?$/, "").replace(/^.*\//, "");
  const given = `${name}${flags} ${input("args").replace(/\n/g, " ")}`;
  if (!/\/\.github\/workflows\//.test(action) && !/lint|\btest\b/.test(name)) return `action ${given}`;
  const commands = (inputs?.children ?? []).filter(({ key }) => /^run$|command$/.test(key));
  return [`uses ${given}`, ...commands.map(({ text }) => text)].join("\n");
}

import { type Data, get, isTrue, itemsOf } from "../data/tree";
import { folderOf, wholeOf } from "../place";
import { holdsNoSource } from "../settings/patterns";
import type { Job, Limit, Step } from "../steps/model";
import { within } from "../steps/shell";
import { holds, type Lookup } from "./condition";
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
  [/^golangci\/golangci-lint-action/, "golangci-lint run $args$switches"],
  [/^pre-commit(?:-ci)?\/|prek-action/, "pre-commit run"],
  [/\/ruff-action/, "ruff $args"],
  [/^codecov\/codecov-action|^coverallsapp\//, "codecov"],
  [/^psf\/black/, "black --check"],
  [/staticcheck-action/, "staticcheck"],
  [/\/actions?-yarn@|\/yarn-action@/, "yarn $args $cmd"],
  [/^cypress-io\/github-action/, "cypress run"],
  [/retry|xvfb|headless-gui|emulator-runner|-vm@|run-on-arch|cross-platform-actions/, "$run $command $script"],
];

/** A composite action, as a job that is called by its folder. */
export function compositeAction(root: Data): Job[] {
  const action = get(root, "runs");
  if (!action) return [];
  const variant = new Map<string, string>();
  const steps = stepsIn(get(action, "steps")).map((step) =>
    stepOf(
      step,
      action,
      root,
      limitsIn(step, [variant], () => lookupIn(action, variant, undefined)),
    ),
  );
  return [{ ...jobOf(folderOf(root.place.source.path), action, steps), runner: "action" }];
}

export function githubJobs(root: Data): Job[] {
  const jobs = get(root, "jobs")?.children ?? [];
  const triggers = get(root, "on");
  const event = GUARDING.find((name) => fires(triggers, name));
  const untriggered = limitIf("off", triggers ?? get(root, "jobs"), event === undefined).map((limit) => ({
    ...limit,
    ...(!triggers && { reason: "no trigger", place: wholeOf(root.place.source) }),
    isTrigger: true,
  }));
  return jobs.map((job) => {
    const variants = variantsOf(get(job, "strategy", "matrix"));
    // What runs only in the merge queue still guards the merge.
    const eventFor = (holder: Data) =>
      fires(triggers, "merge_group") && /== ?'merge_group'/.test(get(holder, "if")?.text ?? "") ? "merge_group" : event;
    const limitsOf = (holder: Data) =>
      secondAttemptAt(holder, job) ?? limitsIn(holder, variants, (variant) => lookupIn(job, variant, eventFor(holder)));
    const limits = [...untriggered, ...pathFilters(get(triggers, event ?? "")), ...limitsOf(job)];
    const steps = get(job, "uses")
      ? [stepOf(job, job, root, limits)]
      : stepsIn(get(job, "steps")).map((step) => stepOf(step, job, root, [...limits, ...limitsOf(step)]));
    const isShared = get(job, "uses")?.text.includes("@");
    return {
      ...jobOf(job.key, job, steps, variants),
      machine: machineOf(job, "runs-on|with|container|services"),
      isShared,
      calls: /^\.\/(.+)/.exec(get(job, "uses")?.text ?? "")?.[1],
      isReusable: event === "workflow_call" && (!fires(triggers, "push") || isOnlyMerged(triggers)),
      afterMerge: limitIf("off", triggers, event === "push" && isOnlyMerged(triggers))[0],
    };
  });
}

/** A first list of paths, and each ignored path that may hold code. */
function pathFilters(event: Data | undefined): Limit[] {
  const paths = get(event, "paths");
  const ignored = [
    ...itemsOf(get(event, "paths-ignore")),
    ...itemsOf(paths).filter(({ text }) => text.startsWith("!")),
  ];
  const mayHoldCode = ({ text }: Data) =>
    !holdsNoSource(text.replace(/^!/, "")) && !/\.(?:txt|rst|mdx|png)$|^[A-Z]{6}/.test(text);
  return [
    ...(paths ? [{ effect: "unclear" as const, reason: "paths", place: paths.entry }] : []),
    ...ignored.filter(mayHoldCode).flatMap((path) => limitIf("unclear", path, true)),
  ];
}

function stepsIn(list: Data | undefined): Data[] {
  return itemsOf(list).flatMap((step) => (get(step, "parallel") ? stepsIn(get(step, "parallel")) : step));
}

function fires(triggers: Data | undefined, event: string): boolean {
  const filters = get(triggers, event);
  if (!filters) return itemsOf(triggers).some(({ text }) => text === event);
  const types = itemsOf(event.startsWith("pull_request") ? get(filters, "types") : undefined);
  if (types.length > 0 && !types.some(({ text }) => /^(?:opened|synchronize)$/.test(text))) return false;
  return !get(filters, "tags") || filters.children.some(({ key }) => key.startsWith("branches"));
}

/** Pushes start it only on branches into which changes are merged. */
function isOnlyMerged(triggers: Data | undefined): boolean {
  return areLongLived(get(triggers, "push", "branches"));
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

function limitsIn(holder: Data, variants: Variant[], lookupFor: (variant: Variant) => Lookup): Limit[] {
  const limit = (effect: Limit["effect"], key: Data | undefined, result: boolean | undefined) =>
    limitOn(variants, effect, key, (variant) => holds(key?.text ?? "", lookupFor(variant)) === result);
  const condition = get(holder, "if");
  const tolerance = isExamined(holder) ? undefined : get(holder, "continue-on-error");
  return [
    ...limit("off", condition, false),
    ...limit("tolerated", tolerance, true),
    ...[condition, tolerance].flatMap((key) => limit("undecided", key, undefined)),
  ];
}

/** A step that may fail is retried, if a later one runs its command again on seeing that it did. */
function secondAttemptAt(step: Data, job: Data): Limit[] | undefined {
  const [id, command] = [get(step, "id")?.text, get(step, "run")?.text];
  if (id === undefined || command === undefined || !isTrue(get(step, "continue-on-error"))) return undefined;
  const repeats = (other: Data) =>
    get(other, "if")?.text.includes(`steps.${id}.outcome`) === true &&
    command.includes(get(other, "run")?.text.trim() ?? "\0") &&
    !isTrue(get(other, "continue-on-error"));
  const again = get(step, "if") ? undefined : stepsIn(get(job, "steps")).find(repeats);
  return again && limitIf("retried", get(again, "if"), true);
}

/** A later step that reads the outcome can still fail the job. */
function isExamined(step: Data): boolean {
  const id = get(step, "id")?.text;
  const { text } = step.place.source;
  return (
    id !== undefined && text.includes(`steps.${id}.outcome`) && /exit 1|setFailed/.test(text.slice(step.place.end))
  );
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
  // An action's switches are its flags.
  const switches = (inputs?.children ?? [])
    .filter(({ key, text }) => /^(?:true|false)$/i.test(text) && !key.includes("cache"))
    .map(({ key, text }) => ` --${key}=${text}`)
    .join("");
  const template = ACTIONS.find(([pattern]) => pattern.test(action))?.[1];
  if (template !== undefined)
    return template.replace(/\$(\w+)/g, (_, name: string) =>
      name === "switches" ? switches : (get(inputs, name)?.text ?? ""),
    );
  // The jobs of the repository's own workflows are read where they stand.
  if (action.startsWith("./.github/workflows/")) return "";
  const given = (inputs?.children ?? []).map(({ key, text }) => `'${key}=${text.replace(/['\n]/g, " ")}'`);
  if (action.startsWith("./"))
    return ["uses", action, ...given.filter((input) => !/version|token|cache|key/i.test(input))].join(" ");
  const isOwn = action.includes("/.github/workflows/");
  const name =
    action
      .replace(/(?:\/(?:github-)?action)?@.*|:[\w.-]+$|\.ya?ml(?:@.*)?$/, "")
      .split("/")
      .at(-1) ?? "";
  if (!isOwn && !/lint|\btest\b/.test(name)) return name && `action ${name}`;
  const commands = (inputs?.children ?? []).filter(({ key }) => /^run$|command$/.test(key));
  return [`uses ${name}${switches}`, ...commands.map(({ text }) => text)].join("\n");
}

import { type Data, get, isFalse, isTrue, itemsOf, select } from "../data/tree";
import { type Job, type Limit, type Step, STRICT_SHELL } from "../steps/model";
import { within } from "../steps/shell";
import { combine, fits, limitIf, limitOn, nameOf, variablesOf, type Variant, variantOf } from "./matrix";

const TRAVIS_AXES = /^(?:os|arch|node_js|python|rvm|ruby|gemfile|jdk|php|go|rust|dotnet|mono|scala|compiler)$/;
const TRAVIS_DEFAULTS = new Map([
  ["node_js", "npm test"],
  ["ruby", "rake"],
  ["go", "go test ./..."],
  ["java", "mvn test"],
  ["rust", "cargo test"],
  ["php", "phpunit"],
]);

function stepOf(line: Data, limits: Limit[], script = line.text): Step {
  return { script, place: line.place, folder: "", shell: STRICT_SHELL, limits };
}

function jobOf(name: string, holder: Data, steps: Step[], variants: Variant[] = [new Map()]): Job {
  return { runner: "ci", name, variants: variants.map(nameOf), steps, place: holder.entry };
}

function allowedFailures(list: Data | undefined, variants: Variant[]): Limit[] {
  return itemsOf(list).flatMap((entry) => {
    const pattern = variantOf(entry);
    const limits = limitOn(variants, "tolerated", entry, (variant) => pattern.size > 0 && fits(variant, pattern));
    return limits.map((limit) => ({ ...limit, reason: `allow_failures: ${limit.reason}` }));
  });
}

export function travisJobs(root: Data): Job[] {
  const setting = (key: string) => get(root, "jobs", key) ?? get(root, "matrix", key);
  const environment = get(root, "env", "matrix") ?? get(root, "env", "jobs") ?? get(root, "env");
  const axes = root.children.filter(({ key }) => TRAVIS_AXES.test(key));
  if (environment?.kind === "list") axes.push({ ...environment, key: "env" });
  const job = (name: string, holder: Data, variants: Variant[]) =>
    jobOf(name, holder, travisSteps(holder, root, allowedFailures(setting("allow_failures"), variants)), variants);
  const included = itemsOf(setting("include"));
  const plain = included.filter((entry) => !get(entry, "script")).map(travisVariant);
  const own = included.filter((entry) => get(entry, "script"));
  return [
    job("script", root, [...(axes.length > 0 || plain.length === 0 ? combine(axes) : []), ...plain]),
    ...own.map((entry) => job(nameOf(travisVariant(entry)), entry, [travisVariant(entry)])),
  ];
}

function travisVariant(entry: Data): Variant {
  return new Map([...variantOf(entry)].filter(([key]) => TRAVIS_AXES.test(key) || /^(?:env|name|stage)$/.test(key)));
}

function travisSteps(job: Data, root: Data, limits: Limit[]): Step[] {
  const setting = (key: string) => get(job, key) ?? get(root, key);
  const [script, language] = [setting("script"), setting("language")];
  const implied = language && !script ? [stepOf(language, limits, TRAVIS_DEFAULTS.get(language.text) ?? "")] : [];
  return [
    ...itemsOf(setting("before_script")).map((line) => stepOf(line, limits)),
    ...itemsOf(script).map((line) => ({ ...stepOf(line, limits), title: get(job, "stage")?.text ?? "test" })),
    ...implied.map((step) => ({ ...step, implied: true })),
  ];
}

export function appveyorJobs(root: Data): Job[] {
  const listed = itemsOf(get(root, "environment", "matrix")).map(variantOf);
  const variants = listed.length > 0 ? listed : [new Map<string, string>()];
  const limits = allowedFailures(get(root, "matrix", "allow_failures"), variants);
  const lines = ["build_script", "before_test", "test_script"].flatMap((key) => itemsOf(get(root, key)));
  return [
    jobOf(
      "test_script",
      root,
      lines.map((line) => stepOf(line.children[0] ?? line, limits)),
      variants,
    ),
  ];
}

/** A job that no workflow lists is off. */
export function circleJobs(root: Data): Job[] {
  const workflows = get(root, "workflows");
  const listed = select(root, "workflows/*/jobs").flatMap(({ data }) => itemsOf(data));
  const nameIn = (item: Data) => item.children[0]?.key ?? item.text;
  const stepsOf = (holder: Data | undefined, limits: Limit[], depth = 3): Step[] =>
    itemsOf(get(holder, "steps")).flatMap((step) => {
      const run = get(step, "run");
      const nested = get(root, "commands", nameIn(step)) ?? get(step, "when") ?? get(step, "unless");
      if (nested) return depth > 0 ? stepsOf(nested, limits, depth - 1) : [];
      if (!run) return nameIn(step).includes("/") ? stepOf(step, limits, `uses ${nameIn(step)}`) : [];
      const folder = within("", get(run, "working_directory")?.text ?? "");
      return { ...stepOf(get(run, "command") ?? run, limits), folder, title: get(run, "name")?.text };
    });
  const jobs = (get(root, "jobs")?.children ?? []).map((job) => {
    const isListed = listed.some((item) => nameIn(item) === job.key);
    const limits = limitIf("off", workflows, !isListed).map((limit) => ({ ...limit, reason: "in no workflow" }));
    return jobOf(job.key, job, stepsOf(job, limits));
  });
  const fromOrbs = listed.filter((item) => nameIn(item).includes("/"));
  return [...jobs, ...fromOrbs.map((item) => jobOf(nameIn(item), item, [stepOf(item, [], `uses ${nameIn(item)}`)]))];
}

export function azureJobs(root: Data): Job[] {
  const limitsOf = (holder: Data): Limit[] => [
    ...["enabled", "condition"].flatMap((key) => limitIf("off", get(holder, key), isFalse(get(holder, key)))),
    ...limitIf("tolerated", get(holder, "continueOnError"), isTrue(get(holder, "continueOnError"))),
    ...limitIf("retried", get(holder, "retryCountOnTaskFailure"), true),
  ];
  const holders = [root, ...select(root, "**/jobs|stages").flatMap(({ data }) => itemsOf(data))];
  return holders.map((job) => {
    const steps = (get(job, "template") ? [job] : itemsOf(get(job, "steps"))).map((step) => {
      const line = select(step, "script|bash|pwsh|powershell")[0]?.data ?? get(step, "inputs", "script");
      const limits = [...limitsOf(job), ...limitsOf(step)];
      return {
        ...(line ? stepOf(line, limits) : stepOf(step, limits, azureCommand(step))),
        title: get(step, "displayName")?.text,
        folder: within("", get(step, "workingDirectory")?.text ?? ""),
        variables: variablesOf(get(root, "variables"), get(job, "variables"), get(step, "env")),
      };
    });
    return jobOf((get(job, "job") ?? get(job, "template"))?.text ?? "steps", job, steps);
  });
}

function azureCommand(step: Data): string {
  const input = (name: string) => get(step, "inputs", name)?.text ?? "";
  const template = get(step, "template")?.text;
  if (template !== undefined) return `uses ${template.replace(/^.*\/|\.ya?ml.*/g, "")}`;
  const commands = new Map([
    ["DotNetCoreCLI", `dotnet ${input("command")} ${input("arguments")}`],
    ["VSTest", "dotnet test"],
    ["Maven", `mvn ${input("goals")} ${input("options")}`],
    ["Gradle", `gradle ${input("tasks") || "build"} ${input("options")}`],
    ["Npm", `npm ${input("customCommand")}`],
  ]);
  return commands.get(get(step, "task")?.text.replace(/@.*/, "") ?? "") ?? "";
}

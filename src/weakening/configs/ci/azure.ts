import { type Data, get, isFalse, isTrue, itemsOf, select } from "../data/tree";
import type { Job, Limit } from "../steps/model";
import { within } from "../steps/shell";
import { conditionsIn, jobOf, machineOf, stepOf } from "./jobs";
import { limitIf, variablesOf } from "./matrix";

export function azureJobs(root: Data): Job[] {
  const limitsOf = (holder: Data): Limit[] => [
    ...["enabled", "condition"].flatMap((key) => limitIf("off", get(holder, key), isFalse(get(holder, key)))),
    ...limitIf("tolerated", get(holder, "continueOnError"), isTrue(get(holder, "continueOnError"))),
    ...limitIf("retried", get(holder, "retryCountOnTaskFailure"), true),
    ...conditionsIn(holder, "condition|pr"),
  ];
  const holders = [root, ...select(root, "**/jobs|stages").flatMap(({ data }) => itemsOf(data))];
  return holders.map((job) => {
    const steps = (get(job, "template") ? [job] : stepsIn(job)).map((step) => {
      const line = select(step, "script|bash|pwsh|powershell")[0]?.data ?? get(step, "inputs", "script");
      const limits = [...limitsOf(job), ...limitsOf(step)];
      return {
        ...(line ? stepOf(line, limits) : stepOf(step, limits, azureCommand(step))),
        title: get(step, "displayName")?.text,
        folder: within("", get(step, "workingDirectory")?.text ?? ""),
        variables: variablesOf(get(root, "variables"), get(job, "variables"), get(step, "env")),
      };
    });
    const name = (get(job, "job") ?? get(job, "template"))?.text ?? "steps";
    const entries = get(job, "strategy", "matrix")?.children.map(({ key }) => new Map([["entry", key]])) ?? [];
    return {
      ...jobOf(name, job, steps, entries.length > 0 ? entries : undefined),
      machine: machineOf(job, "pool|strategy|parameters"),
    };
  });
}

/** A pipeline that extends a template hands it its steps, under names that the template chooses. */
function stepsIn(job: Data): Data[] {
  return select(job, "steps")
    .concat(select(job, "extends/parameters/*Steps|steps"))
    .flatMap(({ data }) => itemsOf(data));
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

import { type Data, get, isTrue, itemsOf, select } from "../data/tree";
import { limitIf } from "../ci/matrix";
import type { Word } from "../settings/arguments";
import type { Call } from "./calls";
import type { Job, Step } from "./model";
import { dashedStep, scriptJob, scriptStep } from "./scripts";

const STARTS_TASK = /^(?:(?:hatch|pdm|pixi|rye) run|poe|task)(?= )/;
const PYTHON_TASKS = "tool/pdm|rye/scripts/* tool/poe|pixi|taskipy/tasks/*";

/** The task that a command names, if it is one of Hatch, PDM, Pixi, Rye, Poe or Task. */
export function taskIn(texts: readonly string[], words: readonly Word[]): Call | undefined {
  const length = STARTS_TASK.exec(texts.join(" "))?.[0].split(" ").length ?? words.length;
  const [name, ...rest] = words.slice(length);
  return name && { runner: "task", name: name.text.replace(/^default:/, ""), folder: "", arguments: rest };
}

/** The tasks of pyproject.toml. */
export function pythonTasks(root: Data): Job[] {
  const tasks = PYTHON_TASKS.split(" ").flatMap((path) => select(root, path).map(({ data }) => data));
  const names = tasks.map(({ key }) => key);
  const jobs = tasks.map((task) => {
    const body = task.kind === "map" ? select(task, "cmd|shell|composite|sequence|chain")[0]?.data : task;
    return scriptJob("task", task.key, task.entry, stepsOf(body, names, ""));
  });
  return [...jobs, ...hatchScripts(get(root, "tool", "hatch"))];
}

export function hatchScripts(hatch: Data | undefined): Job[] {
  return (get(hatch, "envs")?.children ?? []).flatMap((environment) => {
    const prefix = environment.key === "default" ? "" : `${environment.key}:`;
    const scripts = get(environment, "scripts")?.children ?? [];
    const names = scripts.map(({ key }) => key);
    return scripts.map((each) => scriptJob("task", prefix + each.key, each.entry, stepsOf(each, names, prefix)));
  });
}

/** A line that starts with the name of another task calls it. */
function stepsOf(body: Data | undefined, names: string[], prefix: string): Step[] {
  return itemsOf(body).map(({ text, place }) => {
    const step = dashedStep(text.replace(/\{args:?([^{}]*)\}/g, "$1"), place);
    const [first = ""] = step.script.split(" ", 1);
    return first !== body?.key && names.includes(first) ? { ...step, script: `task ${prefix}${step.script}` } : step;
  });
}

export function taskfileTasks(root: Data): Job[] {
  const ignored = (holder: Data) =>
    limitIf("tolerated", get(holder, "ignore_error"), isTrue(get(holder, "ignore_error")));
  return (get(root, "tasks")?.children ?? []).map((task) => {
    const needed = itemsOf(get(task, "deps")).map((item) =>
      scriptStep(`task ${(get(item, "task") ?? item).text}`, item.place),
    );
    const steps = itemsOf(task.kind === "map" ? (get(task, "cmds") ?? get(task, "cmd")) : task).map((item) => {
      const [called, line] = [get(item, "task"), get(item, "cmd") ?? item];
      return scriptStep(called ? `task ${called.text}` : line.text, line.place, [...ignored(task), ...ignored(item)]);
    });
    return scriptJob("task", task.key, task.entry, [...needed, ...steps]);
  });
}

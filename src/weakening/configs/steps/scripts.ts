import { limitIf } from "../ci/matrix";
import { type Data, get, itemsOf, select } from "../data/tree";
import { folderOf, type Place, textAt } from "../place";
import { type Job, type Limit, PLAIN_SHELL, type Runner, type Step } from "./model";

export function scriptJob(runner: Runner, name: string, place: Place, steps: Step[]): Job {
  return { runner, name, variants: [""], steps: steps.map((step) => ({ ...step, title: name })), place };
}

export function scriptStep(script: string, place: Place, limits: Limit[] = []): Step {
  return { script, place, folder: folderOf(place.source.path), shell: PLAIN_SHELL, limits };
}

/** To make, tox and Hatch, a dash before a command means that it may fail. */
export function dashedStep(line: string, place: Place, limits: Limit[] = []): Step {
  const prefix = /^[\s@+-]*/.exec(line)?.[0] ?? "";
  const ignored: Limit[] = prefix.includes("-") ? [{ effect: "tolerated", reason: "-", place }] : [];
  return scriptStep(line.slice(prefix.length), place, [...limits, ...ignored]);
}

/** The scripts of package.json or composer.json. */
export function packageScripts(runner: "npm" | "composer", root: Data): Job[] {
  const commandOf = (text: string) =>
    runner === "composer" ? text.replace(/^@(?=php |composer )/, "").replace(/^@/, "composer run ") : text;
  return (get(root, "scripts")?.children ?? []).map((script) => {
    const wired = script.text === "wireit" ? get(root, "wireit", script.key) : undefined;
    const needed = itemsOf(get(wired, "dependencies")).map((item) => scriptStep(`npm run ${item.text}`, item.place));
    const steps = itemsOf(wired ? get(wired, "command") : script).map((item) =>
      scriptStep(commandOf(item.text), item.place),
    );
    return scriptJob(runner, script.key, script.entry, [...needed, ...steps]);
  });
}

export function shellScript(root: Data): Job[] {
  if (/^#!(?!.*sh\b)/.test(root.text)) return [];
  const shell = /^#!.* -\w*e/.test(root.text) ? { ...PLAIN_SHELL, stopsOnError: true } : PLAIN_SHELL;
  const step = { ...scriptStep(root.text, root.place), folder: "", shell };
  return [scriptJob("sh", root.place.source.path, root.place, [step])];
}

/** Each function of a noxfile, with the commands that it runs. */
export function noxSessions(root: Data): Job[] {
  const functions = get(root, "def")?.children ?? [];
  return functions.map((session) => {
    const skips = limitIf("open", get(session, "skip"), true);
    const steps = session.children.flatMap((call) => {
      if (functions.some(({ key }) => key === call.key)) return scriptStep(`nox -s ${call.key}`, call.entry);
      const words = itemsOf(call).filter(({ kind }) => kind === "scalar");
      const limits = [...skips, ...limitIf("open", call, textAt(call.entry).includes("success_codes"))];
      return call.key === "run" ? scriptStep(words.map(({ text }) => `'${text}'`).join(" "), call.entry, limits) : [];
    });
    return scriptJob("nox", session.key, session.entry, steps);
  });
}

/** Tasks that stand for others, such as `task default: %i[spec rubocop]`. */
export function rakeTasks(root: Data): Job[] {
  return select(root, "task/default|ci").map(({ data }) => {
    const steps = itemsOf(data).map((item) =>
      scriptStep(`rake ${item.kind === "scalar" ? item.text : "$task"}`, item.place),
    );
    return scriptJob("rake", data.key, data.entry, steps);
  });
}

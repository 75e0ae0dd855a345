import { type Data, get, isTrue, itemsOf, leavesOf, select } from "../data/tree";
import { folderOf, linesOf, type Place, textAt } from "../place";
import { type Job, type Limit, PLAIN_SHELL, type Runner, type Step, STRICT_SHELL } from "./model";

export function scriptJob(runner: Runner, name: string, place: Place, steps: Step[]): Job {
  return { runner, name, variants: [""], steps: steps.map((step) => ({ ...step, title: name })), place };
}

export function scriptStep(script: string, place: Place, limits: Limit[] = []): Step {
  return { script, place, folder: folderOf(place.source.path), shell: PLAIN_SHELL, limits };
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
  const shell = /^#!.* -\w*e/.test(root.text) ? STRICT_SHELL : PLAIN_SHELL;
  const step = { ...scriptStep(root.text, root.place), folder: "", shell };
  return [scriptJob("sh", root.place.source.path, root.place, [step])];
}

/** The environments of tox, from INI sections or TOML tables. The list of environments is the job `default`. */
export function toxEnvironments(root: Data): Job[] {
  const top = get(root, "tool", "tox") ?? root;
  const sections = top.children.filter(({ key }) => /^(?:testenv(?::|$)|env_run_base$)/.test(key));
  const jobs = [...sections, ...(get(top, "env")?.children ?? [])].flatMap((section) => {
    const commands = get(section, "commands");
    const name = section.key.replace(/^testenv:/, "").replace("env_run_base", "testenv");
    const ignored = get(section, "ignore_outcome");
    const limits: Limit[] =
      ignored && isTrue(ignored) ? [{ effect: "tolerated", reason: textAt(ignored.entry), place: ignored.entry }] : [];
    return commands ? scriptJob("tox", name, section.entry, toxSteps(commands, limits)) : [];
  });
  const list = (select(top, "tox/envlist|env_list")[0] ?? select(top, "env_list")[0])?.data;
  if (!list || jobs.length === 0) return jobs;
  const listed = new Set(itemsOf(list).flatMap(({ text }) => text.split(/[\s,]+/)));
  const names = jobs.map(({ name }) => name).filter((name) => name === "testenv" || listed.has(name));
  return [
    ...jobs,
    scriptJob(
      "tox",
      "default",
      list.entry,
      names.map((name) => scriptStep(`tox -e ${name}`, list.place)),
    ),
  ];
}

function toxSteps(commands: Data, limits: Limit[]): Step[] {
  const written = linesOf(commands.place.source).filter(
    ({ start, end }) => end > commands.place.start && start < commands.place.end,
  );
  const lines =
    commands.kind === "list"
      ? commands.children.map((command) =>
          leavesOf(command)
            .filter(({ keys }) => keys[0] !== "replace" && keys[0] !== "extend")
            .map(({ data }) => data.text)
            .join(" "),
        )
      : commands.text.replace(/\\\n/g, " ").split("\n");
  return lines.filter(Boolean).map((line) => {
    const command = line
      .replace(/^[\w!,{}-]+: /, "")
      .replace(/\{posargs:?([^{}]*)\}/g, "$1")
      .replace(/\{env_?python\}/, "python");
    const place = written.find((each) => textAt(each).includes(line)) ?? commands.place;
    const ignored: Limit[] = command.startsWith("-") ? [{ effect: "tolerated", reason: "-", place }] : [];
    return scriptStep(command.replace(/^-\s*/, ""), place, [...limits, ...ignored]);
  });
}

/** Each function of a noxfile, with the commands that it runs. */
export function noxSessions(root: Data): Job[] {
  const functions = get(root, "def")?.children ?? [];
  return functions.map((session) => {
    const steps = session.children.flatMap((call) => {
      if (functions.some(({ key }) => key === call.key)) return scriptStep(`nox -s ${call.key}`, call.entry);
      const words = itemsOf(call).filter(({ kind }) => kind === "scalar");
      return call.key === "run" ? scriptStep(words.map(({ text }) => `'${text}'`).join(" "), call.entry) : [];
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

import { limitIf } from "../ci/matrix";
import { type Data, get, isTrue, itemsOf, leavesOf, select } from "../data/tree";
import { linesOf, textAt } from "../place";
import type { Job, Limit, Step } from "./model";
import { dashedStep, scriptJob, scriptStep } from "./scripts";

/** The environments of tox, from INI sections or TOML tables. The list of environments is the job `default`. */
export function toxEnvironments(root: Data): Job[] {
  const top = get(root, "tool", "tox") ?? root;
  const sections = top.children.filter(({ key }) => /^(?:testenv(?::|$)|env_run_base$)/.test(key));
  const jobs = [...sections, ...(get(top, "env")?.children ?? [])].flatMap(environmentOf);
  const list = (select(top, "tox/envlist|env_list")[0] ?? select(top, "env_list")[0])?.data;
  if (!list || jobs.length === 0) return jobs;
  const listed = new Set(["testenv", ...itemsOf(list).flatMap(({ text }) => text.split(/[\s,]+/))]);
  const steps = jobs.filter(({ name }) => listed.has(name)).map(({ name }) => scriptStep(`tox -e ${name}`, list.place));
  return [...jobs, scriptJob("tox", "default", list.entry, steps)];
}

function environmentOf(section: Data): Job[] {
  const [commands, ignored] = [get(section, "commands"), get(section, "ignore_outcome")];
  if (!commands) return [];
  const name = section.key.replace(/^testenv:/, "").replace("env_run_base", "testenv");
  const limits = limitIf("tolerated", ignored, isTrue(ignored));
  return [scriptJob("tox", name, section.entry, stepsOf(commands, limits))];
}

function stepsOf(commands: Data, limits: Limit[]): Step[] {
  const { source, start, end } = commands.place;
  const written = linesOf(source).filter((line) => line.end > start && line.start < end);
  const lines =
    commands.kind === "list" ? commands.children.map(joinWords) : commands.text.replace(/\\\n/g, " ").split("\n");
  return lines.filter(Boolean).map((line) => {
    const place = written.find((each) => textAt(each).includes(line)) ?? commands.place;
    return dashedStep(withDefaults(line), place, limits);
  });
}

/** In TOML a command is a list of words, in which a table stands for arguments with their `default`. */
function joinWords(command: Data): string {
  const words = leavesOf(command).filter(({ keys }) => keys.length === 0 || keys[0] === "default");
  return words.map(({ data }) => data.text).join(" ");
}

/** The line as it runs with no arguments given, in an environment that meets its condition. */
function withDefaults(line: string): string {
  return line
    .replace(/^[\w!,{}-]+: /, "")
    .replace(/\{posargs:?([^{}]*)\}/g, "$1")
    .replace(/\{env_?python\}/, "python");
}

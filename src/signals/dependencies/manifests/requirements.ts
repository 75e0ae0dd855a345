import { oneLine } from "../code";
import type { Dependency, Manifest } from "../model";

type Requirement = Pick<Dependency, "name" | "version" | "role">;

const NAMED = /^([A-Za-z0-9][\w.-]*)\s*((?:[[(<>=!~;@][^]*)?)$/;
const SOURCE_OPTION = /^(-[rcif]|--(?:requirement|constraint|(?:extra-)?index-url|find-links|trusted-host))[\s=]*(\S+)/;

/** One requirement as pip takes it: a name with constraints, a URL or a path. Throws on anything else. */
export function parseRequirement(text: string): Requirement {
  const requirement = oneLine(text).replace(/^(?:-e|--editable)[ =]*/, "");
  const [, name, version = ""] = NAMED.exec(requirement) ?? [];
  if (name !== undefined) return { name, version, role: /@ ?(?:file:|\{root|\.)/.test(version) ? "local" : undefined };
  const egg = /[#&]egg=([\w.-]+)/.exec(requirement)?.[1];
  if (/^(?!file:)[a-z+]+:\/\/|^git\+/.test(requirement)) {
    const file = requirement
      .replace(/\/?#.*|\/$/, "")
      .split("/")
      .at(-1);
    const lastPart = /^([\w.-]+?)(?:-\d|(?:\.git)?(?:@|$))/.exec(file ?? "")?.[1];
    return { name: egg ?? lastPart ?? requirement, version: requirement };
  }
  if (/^(?:\.|file:|\$\{|[\w.-]*\/)/.test(requirement)) return { name: egg ?? requirement, version: "", role: "local" };
  throw new Error("Not a requirement");
}

export function readRequirements(text: string): Manifest {
  const lines = text.split("\n");
  const dependencies: Dependency[] = [];
  for (let index = 0; index < lines.length; index++) {
    const line = index + 1;
    let entry = lines[index] ?? "";
    while (entry.endsWith("\\") && !/^\s*#/.test(entry)) entry = entry.slice(0, -1) + (lines[++index] ?? "");
    const statement = entry.replace(/(?:^|\s)#.*|\s--(?:hash|config-settings|\w+-option)\b.*/, "").trim();
    const [, option, target] = SOURCE_OPTION.exec(statement) ?? [];
    if (target !== undefined)
      dependencies.push({ name: target, version: "", section: option ?? "", line, role: "source" });
    if (statement === "" || target !== undefined || /^--(?!editable)/.test(statement)) continue;
    const role = isTransitive(entry, lines, index + 1) ? { role: "indirect" as const } : {};
    dependencies.push({ ...parseRequirement(statement), ...role, section: "", line });
  }
  return { dependencies };
}

/** A compiled file says below each pin what brought it in: other packages, or an input file. */
function isTransitive(entry: string, lines: string[], next: number): boolean {
  let notes = entry;
  for (let index = next; /^\s+#/.test(lines[index] ?? ""); index++) notes += lines[index] ?? "";
  return /# via\b/.test(notes) && !/-r |\((?:pyproject|setup)\./.test(notes);
}

export function readConstraints(text: string): Manifest {
  const { dependencies } = readRequirements(text);
  return { dependencies: dependencies.map((pin) => ({ ...pin, role: pin.role ?? "indirect" })) };
}

import { listAt, parseToml, stringAt, stringsAt } from "../../data";
import { createLocator, type Locate } from "../lines";
import type { Dependency, Manifest } from "../model";
import { canonicalName } from "../names";
import { parseRequirement } from "./requirements";
import { entriesOf, keysAt } from "./tables";

const INDIRECT_LISTS = ["constraint-dependencies", "override-dependencies", "build-constraint-dependencies"];
// pip builds with these when a project names none.
const DEFAULT_BUILD_TOOLS = ["setuptools", "wheel"];
const PIPFILE_SETTINGS = ["source", "requires", "scripts", "pipenv"];

export async function readPyproject(text: string): Promise<Manifest> {
  const data = await parseToml(text);
  const locate = createLocator(text);
  const listed = (keys: string[]) => requirementsAt(data, keys, locate);
  const sources = entriesOf(data, ["tool", "uv", "sources"], locate, "indirect");
  const siblings = sources.filter(({ role }) => role === "local").map(({ name }) => canonicalName(name, "python"));
  const asLocal = (entry: Dependency): Dependency =>
    siblings.includes(canonicalName(entry.name, "python")) ? { ...entry, role: "local" } : entry;
  return {
    name: stringAt(data, "project", "name") ?? stringAt(data, "tool", "poetry", "name"),
    dependencies: [
      ...requirementLists(data).flatMap(listed).map(asLocal),
      ...listed(["build-system", "requires"]).map((tool) =>
        DEFAULT_BUILD_TOOLS.includes(tool.name) ? { ...tool, role: "indirect" as const } : tool,
      ),
      ...INDIRECT_LISTS.flatMap((key) => listed(["tool", "uv", key])).map((pin) => ({
        ...pin,
        role: "indirect" as const,
      })),
      ...poetryTables(data)
        .flatMap((keys) => entriesOf(data, keys, locate))
        .filter(({ name }) => name !== "python"),
      ...sources,
      ...["uv.index", "poetry.source", "pdm.source"].flatMap((key) =>
        indexesAt(data, ["tool", ...key.split(".")], locate),
      ),
      ...["index-url", "extra-index-url", "find-links"].flatMap((key) => indexesAt(data, ["tool", "uv", key], locate)),
    ],
  };
}

function requirementLists(data: unknown): string[][] {
  const environments = keysAt(data, "tool", "hatch", "envs");
  return [
    ["project", "dependencies"],
    ...keysAt(data, "project", "optional-dependencies"),
    ...keysAt(data, "dependency-groups"),
    ["tool", "uv", "dev-dependencies"],
    ...keysAt(data, "tool", "pdm", "dev-dependencies"),
    ["tool", "flit", "metadata", "requires"],
    ...keysAt(data, "tool", "flit", "metadata", "requires-extra"),
    ...environments.flatMap((keys) => ["dependencies", "extra-dependencies"].map((key) => [...keys, key])),
  ];
}

function poetryTables(data: unknown): string[][] {
  const groups = keysAt(data, "tool", "poetry", "group").map((keys) => [...keys, "dependencies"]);
  return [["tool", "poetry", "dependencies"], ["tool", "poetry", "dev-dependencies"], ...groups];
}

function requirementsAt(data: unknown, keys: string[], locate: Locate): Dependency[] {
  return stringsAt(data, ...keys).map((text) => ({
    ...parseRequirement(text),
    section: keys.join(".").replace(/^project\./, ""),
    line: locate(...keys, `"${text}"`),
  }));
}

function indexesAt(data: unknown, keys: string[], locate: Locate): Dependency[] {
  return listAt(data, ...keys)
    .flatMap((index) => stringAt(index, "url") ?? stringAt(index) ?? [])
    .map((url) => ({ name: url, version: "", section: keys.join("."), line: locate(url), role: "source" }));
}

export async function readPipfile(text: string): Promise<Manifest> {
  const data = await parseToml(text);
  const locate = createLocator(text);
  const categories = keysAt(data).filter(([name = ""]) => !PIPFILE_SETTINGS.includes(name));
  return {
    dependencies: [
      ...categories.flatMap((keys) => entriesOf(data, keys, locate)),
      ...indexesAt(data, ["source"], locate),
    ],
  };
}

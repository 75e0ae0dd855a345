import { at, entriesAt, listAt, parseJson, parseToml, stringAt } from "../../data";
import { DEFAULT_ORIGIN, LOCAL_ORIGIN, type LockedPackage } from "../model";
import { canonicalName } from "../names";
import { qualified, registryOrigin, urlOrigin } from "./origins";

/** The first of some dotted keys that holds a string. */
const firstOf = (entry: unknown, keys: string[]) =>
  keys.map((key) => stringAt(entry, ...key.split("."))).find((value) => value !== undefined);

const LOCAL_KEYS = ["source.editable", "source.virtual", "source.directory", "source.path", "directory.path", "path"];
const URL_KEYS = ["source.git", "source.url", "vcs.url", "archive.url", "git", "url", "file"];

/** The lockfiles of Poetry, uv and PDM, and `pylock.toml`, which differ in little but their keys. */
export async function readPythonLock(text: string): Promise<LockedPackage[]> {
  const data = await parseToml(text);
  return [...listAt(data, "package"), ...listAt(data, "packages")].map((entry) => {
    const name = stringAt(entry, "name") ?? "";
    const version = stringAt(entry, "version") ?? "";
    const index = firstOf(
      entry,
      stringAt(entry, "source", "type") === "legacy" ? ["source.url"] : ["source.registry", "index"],
    );
    return {
      name: canonicalName(name, "python"),
      version,
      origin: originOf(entry, version, index),
      anchor: `\nname = "${name}"`,
    };
  });
}

function originOf(entry: unknown, version: string, index: string | undefined): string {
  if (firstOf(entry, LOCAL_KEYS) !== undefined || /directory|file/.test(stringAt(entry, "source", "type") ?? ""))
    return LOCAL_ORIGIN;
  const url = firstOf(entry, URL_KEYS);
  if (index === undefined && url !== undefined) return urlOrigin(url, version);
  const registry = index === undefined ? DEFAULT_ORIGIN : registryOrigin(index);
  // The files are fetched from their own URLs, whatever the index is.
  const files = ["sdist", "wheels", "files"]
    .flatMap((key) => listAt(entry, key))
    .flatMap((file) => stringAt(file, "url") ?? []);
  const elsewhere = new Set(files.map(registryOrigin).filter((host) => host !== registry));
  return qualified(
    registry,
    [...elsewhere]
      .map((host) => `files from ${host}`)
      .sort()
      .join(", "),
  );
}

export async function readPipfileLock(text: string): Promise<LockedPackage[]> {
  const data = await parseJson(text);
  const sources = listAt(data, "_meta", "sources");
  const categories = entriesAt(data).filter(([category]) => category !== "_meta");
  return categories.flatMap(([, packages]) =>
    entriesAt(packages).map(([name, entry]) => {
      const version = stringAt(entry, "version")?.replace(/^==/, "") ?? stringAt(entry, "ref") ?? "";
      const source = sources.find((candidate) => at(candidate, "name") === at(entry, "index")) ?? sources[0];
      const index = firstOf(entry, URL_KEYS) === undefined ? stringAt(source, "url") : undefined;
      return {
        name: canonicalName(name, "python"),
        version,
        origin: originOf(entry, version, index),
        anchor: `"${name}": {`,
      };
    }),
  );
}

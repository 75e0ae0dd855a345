import { at, entriesAt, listAt, parseJson, stringAt } from "../../data";
import { DEFAULT_ORIGIN, LOCAL_ORIGIN, type LockedPackage } from "../model";
import { qualified, registryOrigin, urlOrigin } from "./origins";

// A registry's tarball names its package, which for an alias is not the name that it is installed as.
const REGISTRY_TARBALL = /^https?:\/\/[^/]+\/(?:.*?\/)??((?:@[^/]+\/)?[^/@]+)\/-\/(?:@[^/]+\/)?[^/]+$/;

/** `resolved` is a URL, a specifier with a protocol, or a bare version from the configured registry. */
function originOf(name: string, resolved: string, version: string): string {
  const aliasOf = (actual = name) => (actual === name ? undefined : `package ${actual}`);
  if (/^(?:workspace|link|portal|file):|^\.{0,2}\//.test(resolved)) return LOCAL_ORIGIN;
  if (/^(?:npm:|\d)/.test(resolved)) return qualified(DEFAULT_ORIGIN, aliasOf(/^npm:(.[^@]*)@/.exec(resolved)?.[1]));
  const url = resolved
    .replace(/[#?].*/, "")
    .replace(/%2f/gi, "/")
    .replace(/%40/g, "@");
  const served = REGISTRY_TARBALL.exec(url)?.[1];
  const file = url.slice(url.lastIndexOf("/") + 1);
  const otherVersion = /^\d[^+]*$/.test(version) && !file.includes(`-${version}.`) ? file : undefined;
  if (served !== undefined) return qualified(registryOrigin(url), aliasOf(served) ?? otherVersion);
  return url.includes(`/download/${name}`) ? registryOrigin(url) : urlOrigin(url, version);
}

/** `name@specifier`, where a scoped name starts with an `@` too. */
function split(descriptor: string): [name: string, specifier: string] {
  const separator = descriptor.indexOf("@", 1);
  return separator < 0 ? [descriptor, ""] : [descriptor.slice(0, separator), descriptor.slice(separator + 1)];
}

export async function readPackageLock(text: string): Promise<LockedPackage[]> {
  const data = await parseJson(text);
  if (at(data, "packages") === undefined) return nestedPackages(data);
  const folder = "node_modules/";
  return entriesAt(data, "packages")
    .filter(([path]) => path.includes(folder))
    .map(([path, entry]) => lockedPackage(path.slice(path.lastIndexOf(folder) + folder.length), entry, `"${path}"`));
}

function nestedPackages(parent: unknown): LockedPackage[] {
  return entriesAt(parent, "dependencies").flatMap(([name, entry]) => [
    lockedPackage(name, entry, `"${name}": {`),
    ...nestedPackages(entry),
  ]);
}

// npm leaves `resolved` out of bundled packages, and of others depending on its cache and settings.
function lockedPackage(name: string, entry: unknown, anchor: string): LockedPackage {
  const version = stringAt(entry, "version") ?? "";
  const resolved = stringAt(entry, "resolved") ?? (version.includes(":") ? version : undefined);
  const origin = at(entry, "link") === true ? LOCAL_ORIGIN : resolved ? originOf(name, resolved, version) : undefined;
  return { name, version, origin, anchor };
}

const unquoted = (text: string) => text.trim().replace(/^["']|["']$/g, "");
const fieldIn = (entry: string, pattern: RegExp) => pattern.exec(entry)?.[1]?.replace(/["']/g, "");

/** Yarn 1 and later. Its own format is not YAML, and the later one is read the same way. */
export function readYarnLock(text: string): LockedPackage[] {
  return text.split(/\n(?=\S)/).flatMap((entry) => {
    const anchor = entry.trimStart().split("\n", 1)[0] ?? "";
    if (/^(?:#|__metadata|$)/.test(anchor)) return [];
    if (!anchor.trimEnd().endsWith(":")) throw new Error("Not an entry");
    const [name] = split(unquoted(anchor.split(/,|:\s*$/)[0] ?? ""));
    const version = fieldIn(entry, /^ {2}version:? (\S+)/m) ?? "";
    const resolution = fieldIn(entry, /^ {2}resolution: (\S+)/m);
    const resolved = resolution === undefined ? fieldIn(entry, /^ {2}resolved (\S+)/m) : resolvedFrom(resolution);
    return [{ name, version, origin: resolved && originOf(name, resolved, version), anchor }];
  });
}

function resolvedFrom(resolution: string): string | undefined {
  const [name, specifier] = split(resolution);
  const archive = /__archiveUrl=([^&]+)/.exec(specifier)?.[1];
  if (archive !== undefined) return decodeURIComponent(archive);
  // A patch applies to a package that has an entry of its own.
  if (specifier.startsWith("patch:")) return undefined;
  return specifier.replace(/^npm:/, () => `npm:${name}@`);
}

/** Read by its fixed layout, since a YAML parser takes seconds on the lockfile of a large monorepo. */
export function readPnpmLock(text: string): LockedPackage[] {
  if (!/^lockfileVersion:/m.test(text) || /^<{7}/m.test(text)) throw new Error("Not a lockfile");
  const sections = text.split(/\n(?=\S)/).filter((section) => section.startsWith("packages:"));
  return sections
    .flatMap((section) => section.split(/\n(?= {2}\S)/).slice(1))
    .map((entry) => {
      const anchor = entry.split("\n", 1)[0] ?? "";
      const key = unquoted(anchor.replace(/:\s*(?:\{\})?$/, ""));
      const [, keyName = key, keyVersion = ""] = /^\/?((?:@[^/]+\/)?[^/@]+)[/@]([^(_]*)/.exec(key) ?? [];
      const name = fieldIn(entry, /^ {4}name: (\S+)/m) ?? keyName;
      const version = fieldIn(entry, /^ {4}version: (\S+)/m) ?? keyVersion;
      const resolution = /^ {4}resolution:.*(?:\n {6}.*)*/m.exec(entry)?.[0] ?? "";
      const resolved =
        fieldIn(resolution, /\b(?:tarball|repo): ([^\s,}]+)/) ?? (resolution.includes("directory:") ? "file:" : "npm:");
      return { name, version, origin: originOf(name, resolved, version), anchor };
    });
}

export async function readBunLock(text: string): Promise<LockedPackage[]> {
  return entriesAt(await parseJson(text), "packages").map(([key, entry]) => {
    const [descriptor, registry] = listAt(entry);
    const [name, version] = split(stringAt(descriptor) ?? key);
    const resolved = typeof registry === "string" && registry.startsWith("http") ? registry : version;
    return { name, version, origin: originOf(name, resolved, ""), anchor: `"${key}": [` };
  });
}

import { entriesAt, listAt, parseJson, parseToml, parseYaml, stringAt } from "../../data";
import { DEFAULT_ORIGIN, LOCAL_ORIGIN, type LockedPackage } from "../model";
import { qualified, registryOrigin, urlOrigin } from "./origins";

const nameAndVersion = (entry: unknown) => ({
  name: stringAt(entry, "name") ?? "",
  version: stringAt(entry, "version") ?? "",
});

export async function readCargoLock(text: string): Promise<LockedPackage[]> {
  return listAt(await parseToml(text), "package").map((entry) => {
    const { name, version } = nameAndVersion(entry);
    return { name, version, origin: crateOrigin(stringAt(entry, "source")), anchor: `name = "${name}"` };
  });
}

// An index can be a git repository, so its host alone does not tell it from another.
function crateOrigin(source: string | undefined): string {
  if (source === undefined) return LOCAL_ORIGIN;
  if (source === "registry+https://github.com/rust-lang/crates.io-index") return DEFAULT_ORIGIN;
  const url = source.replace(/^\w+\+/, "");
  return source.startsWith("sparse+") ? registryOrigin(url) : urlOrigin(url);
}

export function readGemfileLock(text: string): LockedPackage[] {
  if (/^[^A-Z\s]/m.test(text)) throw new Error("Not a section");
  return text.split(/\n(?=\S)/).flatMap((section) => {
    const remotes = [...section.matchAll(/^ {2}remote: (\S+)/gm)].map(([, url = ""]) => url);
    const places = remotes.map((url) => (section.startsWith("GEM") ? registryOrigin(url) : urlOrigin(url)));
    const origin = section.startsWith("PATH") ? LOCAL_ORIGIN : places.sort().join(" or ") || undefined;
    const specs = [...section.matchAll(/^ {4}(\S+) \((.+)\)/gm)];
    return specs.map(([anchor, name = "", version = ""]) => ({ name, version, origin, anchor }));
  });
}

export async function readComposerLock(text: string): Promise<LockedPackage[]> {
  const data = await parseJson(text);
  return [...listAt(data, "packages"), ...listAt(data, "packages-dev")].map((entry) => {
    const { name, version } = nameAndVersion(entry);
    // Packagist only lists packages; each is downloaded from its own repository.
    const urls = ["source", "dist"].flatMap((key) => stringAt(entry, key, "url") ?? []);
    const place = [...new Set(urls.map((url) => urlOrigin(url, version.replace(/^v/, ""))))].join(", ");
    const listing = stringAt(entry, "notification-url");
    const remote = listing === undefined ? place : qualified(registryOrigin(listing), place);
    const origin = stringAt(entry, "dist", "type") === "path" ? LOCAL_ORIGIN : remote || undefined;
    return { name, version, origin, anchor: `"name": "${name}"` };
  });
}

export async function readPubspecLock(text: string): Promise<LockedPackage[]> {
  return entriesAt(await parseYaml(text), "packages").map(([name, entry]) => {
    const url = stringAt(entry, "description", "url") ?? "";
    const origins: Record<string, string> = { hosted: registryOrigin(url), git: urlOrigin(url), path: LOCAL_ORIGIN };
    return { ...nameAndVersion(entry), name, origin: origins[stringAt(entry, "source") ?? ""], anchor: `\n  ${name}:` };
  });
}

export function readMixLock(text: string): LockedPackage[] {
  const entries = text.matchAll(
    /^(?:%\{| *)"(\w+)": \{:(?:hex, :"?\w+"?, "([^"]+)"(?:.*\], "([^"]+)")?|git, "([^"]+)", "(\w+)")/gm,
  );
  return [...entries].map(([anchor, name = "", version, registry = "hexpm", url, revision]) => {
    const origin = url === undefined ? registry.replace(/^hexpm$/, DEFAULT_ORIGIN) : urlOrigin(url);
    return { name, version: version ?? revision ?? "", origin, anchor };
  });
}

/** This and the two below record no sources. */
export function readGoSum(text: string): LockedPackage[] {
  return versionsIn(text, /^(\S+) (v[^\s/]+)/gm);
}

export function readGradleLock(text: string): LockedPackage[] {
  return versionsIn(text, /^([^\s:#]+:[^\s:]+):([^\s=]+)/gm);
}

export async function readNugetLock(text: string): Promise<LockedPackage[]> {
  return entriesAt(await parseJson(text), "dependencies")
    .flatMap(([, packages]) => entriesAt(packages))
    .map(([name, entry]) => ({ name, version: stringAt(entry, "resolved") ?? "", anchor: `"${name}"` }));
}

function versionsIn(text: string, pattern: RegExp): LockedPackage[] {
  return [...text.matchAll(pattern)].map(([anchor, name = "", version = ""]) => ({ name, version, anchor }));
}

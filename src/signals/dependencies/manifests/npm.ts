import { entriesAt, isTable, parseJson, parseYaml, stringAt } from "../../data";
import { createLocator, type Locate } from "../lines";
import type { Dependency, Manifest } from "../model";

const SECTIONS = ["dependencies", "devDependencies", "peerDependencies", "optionalDependencies"];
const OVERRIDES = [["overrides"], ["resolutions"], ["pnpm", "overrides"], ["pnpm", "patchedDependencies"]];
const LOCAL = /^(?:workspace:|link:|portal:|(?:file:|\.{1,2}\/)(?!.*\.(?:tgz|tar\.gz)$))/;

export async function readPackageJson(text: string): Promise<Manifest> {
  const data = await parseJson(text);
  if (!isTable(data)) throw new Error("Not an object");
  const locate = createLocator(text);
  const catalogs = [["catalog"], ["catalogs"], ["workspaces", "catalog"], ["workspaces", "catalogs"]];
  return {
    name: stringAt(data, "name"),
    dependencies: [
      ...SECTIONS.flatMap((section) => packagesAt(data, [section], locate)),
      ...catalogs.flatMap((keys) => packagesAt(data, keys, locate)),
      ...OVERRIDES.flatMap((keys) => packagesAt(data, keys, locate, "indirect")),
    ],
  };
}

export async function readPnpmWorkspace(text: string): Promise<Manifest> {
  const data = await parseYaml(text);
  const locate = createLocator(text);
  return {
    dependencies: [
      ...["catalog", "catalogs", "configDependencies"].flatMap((key) => packagesAt(data, [key], locate)),
      ...["overrides", "patchedDependencies"].flatMap((key) => packagesAt(data, [key], locate, "indirect")),
    ],
  };
}

// Overrides and named catalogs nest.
function packagesAt(data: unknown, keys: string[], locate: Locate, role?: Dependency["role"]): Dependency[] {
  return entriesAt(data, ...keys).flatMap(([name, value]) => {
    if (isTable(value)) return packagesAt(data, [...keys, name], locate, role);
    const version = stringAt(value) ?? "";
    const line = locate(...keys, name);
    return [{ name, version, section: keys.join("."), line, role: LOCAL.test(version) ? "local" : role }];
  });
}

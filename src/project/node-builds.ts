import { posix } from "node:path";
import { isCode, isTest } from "../change/path-patterns";
import { stringsAt } from "../signals/data";
import { commandOf } from "./graph";
import type { Package, Project, ProjectFiles } from "./model";

const MOST_TESTS_READ = 20;
const IMPORT = /\b(?:from|require\(|import\(?)\s*["']([^"']+)["']/g;
const OUTPUT_FOLDER = /^(?:\.\.?\/)+dist(?:\/|$)/;

/** Whether others load a package through files that git does not hold, so that it must be built for them. */
export function needsBuilding({ paths }: Pick<Project, "paths">, { folder, manifest }: Package): boolean {
  const leaves = (value: unknown): string[] =>
    typeof value === "object" && value !== null ? Object.values(value).flatMap(leaves) : stringsAt(value);
  const entries = ["main", "module", "types", "exports", "bin"].flatMap((key) => leaves(manifest[key]));
  const isHeld = (entry: string) => {
    const [start = "", ...rest] = posix.join(folder, entry).split("*");
    return rest.length > 0 ? [...paths].some((path) => path.startsWith(start)) : paths.has(start);
  };
  return entries.length === 0 || !entries.every(isHeld);
}

/** Sets `testsLoadBuild`, from the imports of each package's first few tests. */
export async function withBuildsForTests(files: ProjectFiles, packages: readonly Package[]): Promise<Package[]> {
  const built = packages.filter((it) => commandOf(it, "build") && commandOf(it, "test") && needsBuilding(files, it));
  const tests = built.length > 0 ? [...files.paths].filter((path) => isCode(path) && isTest(path)) : [];
  const samples = new Map(
    built.map((it) => [it, tests.filter((path) => path.startsWith(it.folder)).slice(0, MOST_TESTS_READ)]),
  );
  const texts = await files.read([...samples.values()].flat());
  return packages.map((it) => {
    const loadsBuild = (path: string) =>
      [...(texts.get(path) ?? "").matchAll(IMPORT)].some(([, source = ""]) => isBuildOf(it, path, source));
    return samples.get(it)?.some(loadsBuild) ? { ...it, testsLoadBuild: true } : it;
  });
}

/** A package's name and its folder both stand for its entry point. */
function isBuildOf({ name, folder }: Package, importer: string, source: string): boolean {
  if (!source.startsWith(".")) return name !== undefined && `${source}/`.startsWith(`${name}/`);
  return OUTPUT_FOLDER.test(source) || posix.join("/", importer, "..", source, "/") === `/${folder}`;
}

import { posix } from "node:path";
import { isGenerated, isTest } from "../change/path-patterns";
import { foldersAbove } from "../change/related-paths";
import type { Git } from "../git/git";
import { readFilesAt } from "../git/objects";
import { filesAt } from "../git/scratch-tree";

/** What a commit holds, as far as it decides how tests run. Folders end in `/`; the root is the empty string. */
export interface Tree {
  sha: string;
  paths: ReadonlySet<string>;
  /** The `package.json` of each folder that has one, apart from fixtures and vendored code. */
  packages: ReadonlyMap<string, PackageJson>;
  /** The text of each `go.mod` and `go.work`, by path. */
  goModules: ReadonlyMap<string, string>;
}

export type PackageJson = Partial<Record<string, unknown>>;

const DEPENDENCY_KEYS = ["dependencies", "devDependencies", "optionalDependencies"];

export async function readTree(git: Git, sha: string): Promise<Tree> {
  const paths = await filesAt(git, sha);
  const named = (name: RegExp) => paths.filter((path) => name.test(path) && !isGenerated(path));
  const manifestPaths = named(/(^|\/)package\.json$/).filter((path) => !isFixture(path));
  const [manifests, goModules] = await Promise.all([
    readFilesAt(git, sha, manifestPaths),
    readFilesAt(git, sha, named(/(^|\/)go\.(mod|work)$/)),
  ]);
  const packages = [...manifests].map(([path, text]) => [folderOf(path), parsePackage(text)] as const);
  return { sha, paths: new Set(paths), packages: new Map(packages), goModules };
}

/** A manifest that does not parse declares nothing; the control run then reports the consequence. */
export function parsePackage(text: string): PackageJson {
  try {
    return tableOf(JSON.parse(text.replace(/^\ufeff/, "")));
  } catch {
    return {};
  }
}

export const tableOf = (value: unknown): PackageJson => (typeof value === "object" && value !== null ? value : {});

export const dependenciesOf = (manifest: PackageJson = {}): PackageJson =>
  Object.fromEntries(DEPENDENCY_KEYS.flatMap((key) => Object.entries(tableOf(manifest[key]))));

export const folderOf = (path: string) => path.slice(0, -posix.basename(path).length);

/** The folders that hold a path, innermost first. */
export const foldersAround = (path: string) => foldersAbove(path).reverse();

/** The innermost folder around a path that holds one of some files. */
export function nearestWith({ paths }: Tree, path: string, names: readonly string[]): string | undefined {
  return foldersAround(path).find((folder) => names.some((name) => paths.has(folder + name)));
}

export const isInTestFolder = (path: string) => isTest(`${folderOf(path)}file`);

export const isFixture = (path: string) => /(fixtures?|testdata)(__)?\//.test(path);

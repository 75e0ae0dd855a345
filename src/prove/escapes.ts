// Code that is loaded from outside a worktree is the same in both, so the runs would compare nothing.
import { isAbsolute, join, sep } from "node:path";
import { isTest } from "../change/path-patterns";
import { dependenciesOf, packageOf } from "../project/graph";
import { isInside } from "../store/folders";
import { packageLocation } from "../store/packages";
import { folderOf, packagesOf, type Tree } from "./tree";

const escape = (name: string, place: string) =>
  `the repository's own ${name} resolves outside the worktree, to ${place}`;

/** A package of the repository that Node would find elsewhere, from a test file or from a package that it uses. */
export function escapingPackage(
  tree: Tree,
  root: string,
  testPath: string,
  env: NodeJS.ProcessEnv,
): string | undefined {
  const packages = packagesOf(tree, "node");
  const own = packageOf(tree, testPath, "node");
  const starts = new Set([folderOf(testPath), ...(own ? dependenciesOf(tree, own) : []).map(({ folder }) => folder)]);
  for (const { folder, name } of packages) {
    if (!name || isTest(`${folder}package.json`)) continue;
    for (const start of starts) {
      const place = packageLocation(name, join(root, start), env);
      // The root package's published release can rightly be among its own tools' dependencies.
      const isRelease = folder === "" && place?.split(sep).includes("node_modules");
      if (place !== undefined && !isInside(root, place) && !isRelease) return escape(`package ${name}`, place);
    }
  }
  return undefined;
}

/** A module of the repository that Python imported from elsewhere. `listing` has a name and a file on each line. */
export function escapingModule(tree: Tree, root: string, listing: string): string | undefined {
  const own = pythonModules(tree);
  for (const [name = "", file] of listing.split(/\r?\n/).map((line) => line.split("\t"))) {
    if (file !== undefined && own.has(name) && !isInside(root, file)) return escape(`module ${name}`, file);
  }
  return undefined;
}

const NOT_THE_PRODUCT = /(?:^|\/)(?:docs?|examples?|_?vendor|__main__\.py)(?:\/|$)/;

/** Every name under which one of the repository's files could be imported: from any folder that is no package. */
function pythonModules({ paths }: Tree): Set<string> {
  const names = new Set<string>();
  for (const path of paths) {
    if (!path.endsWith(".py") || isTest(path) || NOT_THE_PRODUCT.test(path)) continue;
    const parts = path.replace(/(?:\/__init__)?\.py$/, "").split("/");
    for (let start = 0; start < parts.length; start++) {
      if (start > 0 && paths.has([...parts.slice(0, start), "__init__.py"].join("/"))) break;
      names.add(parts.slice(start).join("."));
    }
  }
  return names;
}

/** A module of the repository that a `replace` directive takes from an absolute path. */
export async function escapingGoModule(tree: Tree): Promise<string | undefined> {
  const modules = packagesOf(tree, "go");
  const own = new Set(modules.map(({ name }) => name));
  if (own.size < 2) return undefined;
  const files = modules.flatMap(({ folder, root }) => [`${folder}go.mod`, `${root}go.work`]);
  const texts = [...(await tree.read(files)).values()].join("\n");
  for (const [, name = "", place = ""] of texts.matchAll(/(?<!\S)(\S+)(?: v\S+)?\s+=>\s+"?([^\s"]+)/g)) {
    if (own.has(name) && isAbsolute(place)) return escape(`module ${name}`, place);
  }
  return undefined;
}

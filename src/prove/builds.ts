import { posix } from "node:path";
import { isTest } from "../change/path-patterns";
import { commandOf, dependenciesOf, packageOf } from "../project/graph";
import type { Package } from "../project/model";
import { at, entriesAt, stringAt } from "../signals/data";
import type { Version } from "./detect";
import { isRelative, resolveFile, specifiersIn, targetOf } from "./imports";
import type { SetupStep } from "./setup";
import { folderOf, packagesOf, type Tree } from "./tree";

// Scripts that an install runs, and that write what the code imports: svelte-kit sync, nuxt prepare, prisma generate.
const INSTALL_SCRIPTS = ["install", "postinstall", "prepare"];
const GENERATES = /\b(?:sync|prepare|generate|codegen|node-gyp)\b/;
const ALIAS = /(?<=[\s{,"'^])([\w@/.-]{1,80})\$?["']?: (?=[^\n]{0,200}\bsrc\b)/g;

/** The builds whose output some JavaScript tests load, in order, and the digests of the files that go into them. */
export async function buildsFor(tree: Tree, tests: readonly Version[]) {
  const owners = new Set(tests.flatMap(({ path }) => packageOf(tree, path, "node") ?? []));
  const aliased = await aliasedNames(tree, tests);
  const needsBuild = (it: Package) => !aliased.has(it.name) && lacksEntry(tree, it);
  const imported = await packagesLoadedBy(tree, tests, needsBuild);
  const loaded = [...owners, ...imported];
  const used = new Set(loaded.flatMap((it) => dependenciesOf(tree, it)));
  const isBuilt = (it: Package) =>
    imported.includes(it) ||
    (used.has(it) && needsBuild(it)) ||
    (owners.has(it) && commandOf(it, "test")?.includes?.includes("build"));
  const roots = new Set(loaded.map(({ root }) => root));
  const involved = packagesOf(tree, "node").filter((it) => loaded.includes(it) || used.has(it) || roots.has(it.folder));
  const planned = involved.map((it) => {
    const generators = INSTALL_SCRIPTS.filter((name) => GENERATES.test(stringAt(it.manifest, "scripts", name) ?? ""));
    const commands = [...generators.map((name) => scriptCommand(it, name)), ...(isBuilt(it) ? buildCommand(it) : [])];
    return { it, steps: commands.map((command): SetupStep => ({ folder: it.folder, command })) };
  });
  const built = planned.flatMap(({ it, steps }) => (steps.length > 0 ? it : []));
  return { steps: planned.flatMap(({ steps }) => steps), sources: built.length > 0 ? sourcesOf(tree, built) : [] };
}

const scriptCommand = ({ manager = "npm" }: Package, name: string) => `${manager} run ${name}`;

function buildCommand(it: Package): string[] {
  const build = commandOf(it, "build");
  if (build && build.unsuitable === undefined) return [build.run];
  const script = ["pretest", "prepare", "prepack"].find((name) => stringAt(it.manifest, "scripts", name));
  return script === undefined ? [] : [scriptCommand(it, script)];
}

/** The names that the settings of every test's runner lead to sources, by an alias for exactly that name. */
async function aliasedNames(tree: Tree, tests: readonly Version[]): Promise<Set<string | undefined>> {
  const settings = [...tree.paths].filter((path) => /(?:^|\/)(?:jest|vite|vitest)\.config\.\w+$/.test(path));
  const texts = await tree.read(settings.filter((path) => tests.some(({ folder }) => folder === folderOf(path))));
  const namesIn = (folder: string) =>
    [...texts].flatMap(([path, text]) =>
      folderOf(path) === folder ? [...text.matchAll(ALIAS)].map(([, name]) => name) : [],
    );
  const [first = [], ...others] = [...new Set(tests.map(({ folder }) => folder))].map(namesIn);
  return new Set(first.filter((name) => others.every((names) => names.includes(name))));
}

/** The packages whose build output the tests or their helpers import, by name or by path. */
async function packagesLoadedBy(
  tree: Tree,
  tests: readonly Version[],
  needsBuild: (it: Package) => boolean,
): Promise<Package[]> {
  const packages = packagesOf(tree, "node");
  const found = new Set<Package | undefined>();
  const seen = new Set(tests.map(({ path }) => path));
  let files: ReadonlyMap<string, string> = new Map(tests.map(({ path, text }) => [path, text]));
  while (files.size > 0) {
    const helpers = [];
    for (const [path, text] of files) {
      for (const specifier of specifiersIn(text)) {
        const target = isRelative(specifier) ? targetOf(path, specifier) : undefined;
        const file = target === undefined ? undefined : resolveFile(tree, target);
        const named = packages.find(({ name, folder }) =>
          target === undefined ? `${specifier}/`.startsWith(`${name ?? ""}/`) : folder.slice(0, -1) === target,
        );
        if (named && needsBuild(named)) found.add(named);
        else if (target !== undefined && isOutput(tree, target)) found.add(packageOf(tree, target, "node"));
        else if (file !== undefined && isTest(file) && !seen.has(file)) helpers.push(file);
      }
    }
    for (const helper of helpers) seen.add(helper);
    files = await tree.read(helpers);
  }
  return packages.filter((it) => found.has(it));
}

/** It lies in a folder that is not tracked, such as `dist`. A file that only the other side has is no output. */
function isOutput(tree: Tree, path: string): boolean {
  if (resolveFile(tree, path) !== undefined || tree.folders.has(`${path}/`) || path === "") return false;
  return !tree.folders.has(folderOf(path)) || /(?:^|\/)(?:dist|lib|build|out)$/.test(path);
}

/** Some file that the package offers to importers is made by its build. */
function lacksEntry(tree: Tree, { folder, manifest }: Package): boolean {
  const leaves = (value: unknown): string[] => {
    if (typeof value === "string") return [value];
    return (Array.isArray(value) ? value : entriesAt(value).map(([, inner]) => inner)).flatMap(leaves);
  };
  const entries = leaves(at(manifest, "exports") ?? [at(manifest, "main"), at(manifest, "module")]);
  return entries
    .filter((entry) => !/\.d\.[cm]?ts$/.test(entry))
    .map((entry) => posix.join(folder, entry))
    .some((path) => (path.includes("*") ? isOutput(tree, path.replace(/\*.*/, "*")) : !resolveFile(tree, path)));
}

/** All but tests, prose, and the files of packages that the built ones do not use. */
function sourcesOf(tree: Tree, built: readonly Package[]): [string, string][] {
  const used = new Set(built.flatMap((it) => [it, ...dependenciesOf(tree, it)]));
  const isInsideUsed = (it: Package) =>
    [...used].some(({ folder }) => it.folder.startsWith(folder) || folder.startsWith(it.folder));
  const unused = packagesOf(tree, "node").filter((it) => !isInsideUsed(it));
  return [...tree.digests].filter(
    ([path]) => !isTest(path) && !path.endsWith(".md") && !unused.some(({ folder }) => path.startsWith(folder)),
  );
}

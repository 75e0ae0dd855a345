import { join } from "node:path";
import { parsed } from "../project/files";
import { packageOf } from "../project/graph";
import type { Package, PackageManager } from "../project/model";
import { entriesAt, parseJson } from "../signals/data";
import { digestOf } from "../store/digest";
import { strayEntries } from "../store/folders";
import { hasPackages, packagesStamp } from "../store/packages";
import { readWorkTreeFiles } from "../store/work-tree-files";
import { buildsFor } from "./builds";
import { languageOf, type Version } from "./detect";
import { folderOf, packagesOf, type Side, type Sides, type Tree } from "./tree";
import type { Workshop } from "./workshop";

/** Something to do in a folder of a scratch tree: run a command, or copy the packages of the user's checkout. */
export type SetupStep = { folder: string; command?: string };

/** What a scratch tree needs before tests can run. A step is repeated only when its key changes. */
export interface Setup {
  installs: SetupStep[];
  installKey: string;
  builds: SetupStep[];
  buildKey: string;
  /** Ignored files of the checkout that the code needs, and that do not depend on what changed. */
  ignored: string[];
}

const INSTALL: Partial<Record<PackageManager, string>> = {
  npm: "npm ci --no-audit --no-fund",
  pnpm: "pnpm install --frozen-lockfile",
  yarn: "yarn install --frozen-lockfile",
  bun: "bun install --frozen-lockfile",
};
const DEPENDENCY_KEYS = ["dependencies", "devDependencies", "optionalDependencies"];

/** `tests` are the files that will run in the tree. Python uses the user's environment; Go and Cargo fetch their own. */
export async function setupFor(
  { config, repository: { workTree: checkout } }: Workshop,
  side: Side,
  trees: Sides<Tree>,
  tests: readonly Version[],
): Promise<Setup> {
  const tree = trees[side];
  if (config.setup !== undefined) {
    const manifests = packagesOf(tree, "node").flatMap(({ folder, lockfile = "" }) => [
      `${folder}package.json`,
      lockfile,
    ]);
    return {
      installs: [],
      installKey: digestOf([config.setup, manifests.map((path) => tree.digests.get(path))]),
      builds: [{ folder: "", command: config.setup }],
      buildKey: digestOf([...tree.digests]),
      ignored: [],
    };
  }
  const scripts = tests.filter(({ path }) => languageOf(path) === "javascript");
  const roots = new Set(scripts.flatMap(({ path }) => installRoot(tree, path, checkout) ?? []));
  const needsRunner = scripts.some(({ runner }) => runner !== "node");
  const installs = await Promise.all([...roots].sort().map((root) => installAt(tree, root, needsRunner, checkout)));
  const builds = await buildsFor(tree, scripts);
  return {
    installs: installs.flatMap(({ steps }) => steps),
    installKey: digestOf(installs),
    builds: builds.steps,
    buildKey: digestOf(builds),
    ignored: checkout === undefined ? [] : await ignoredFiles(checkout, trees, tests),
  };
}

/** A package with no lockfile and no packages of its own, such as `{ "type": "module" }`, uses those further out. */
function installRoot(tree: Tree, path: string, checkout: string | undefined): string | undefined {
  const own = packageOf(tree, path, "node");
  if (!own) return undefined;
  const { root, lockfile } = own;
  if (root === "" || lockfile !== undefined || (checkout && hasPackages(join(checkout, root)))) return root;
  return installRoot(tree, root.slice(0, -1), checkout) ?? root;
}

async function installAt(tree: Tree, root: string, needsRunner: boolean, checkout: string | undefined) {
  const members = packagesOf(tree, "node").filter((it) => it.root === root);
  const { manager = "npm", lockfile } = members[0] ?? {};
  const wanted = members.map(({ folder, manifest }) => [folder, dependenciesIn(manifest)]);
  const key = [wanted, tree.digests.get(lockfile ?? "")];
  const installed = checkout !== undefined && hasPackages(join(checkout, root));
  if (installed && (await asksForTheSame(tree, members, checkout))) {
    const folders = members.map(({ folder }) => folder).filter((folder) => hasPackages(join(checkout, folder)));
    return {
      steps: folders.map((folder) => ({ folder })),
      key,
      stamps: folders.map((it) => packagesStamp(join(checkout, it))),
    };
  }
  const linksOwn = members.length > 1 || members.some(({ dependsOn }) => dependsOn.length > 0);
  if (lockfile === undefined && !installed && !needsRunner && !linksOwn) return { steps: [], key };
  const unlocked = manager === "npm" ? "npm install --no-audit --no-fund" : `${manager} install`;
  return { steps: [{ folder: root, command: (lockfile && INSTALL[manager]) ?? unlocked }], key };
}

const dependenciesIn = (manifest: unknown) => DEPENDENCY_KEYS.flatMap((key) => entriesAt(manifest, key));

/** Whether the checkout's lockfile, or with none its manifests, name the packages that this side needs. */
async function asksForTheSame(tree: Tree, members: readonly Package[], checkout: string): Promise<boolean> {
  const lockfile = members[0]?.lockfile;
  if (lockfile !== undefined) {
    const texts = await Promise.all([tree.read([lockfile]), readWorkTreeFiles(checkout, [lockfile])]);
    const [own, theirs] = texts.map((it) => it.get(lockfile));
    return own === theirs;
  }
  const texts = await readWorkTreeFiles(
    checkout,
    members.map(({ folder }) => `${folder}package.json`),
  );
  for (const { folder, manifest } of members) {
    const theirs = await parsed(texts.get(`${folder}package.json`), parseJson);
    if (digestOf(dependenciesIn(manifest)) !== digestOf(dependenciesIn(theirs))) return false;
  }
  return true;
}

const NATIVE_SOURCE = /\.(?:c|cc|cpp|h|hpp|pyx|pxd|rs|f90)$/;

/** What installing a Python package writes among its sources, and the lockfile of a Rust library. */
async function ignoredFiles(
  checkout: string,
  { base, head }: Sides<Tree>,
  tests: readonly Version[],
): Promise<string[]> {
  const has = (language: string) => tests.some(({ path }) => languageOf(path) === language);
  const paths = [...new Set([...base.paths, ...head.paths])];
  const modules = has("python") ? paths.filter((path) => path.endsWith("/__init__.py")).map(folderOf) : [];
  const crates = has("rust") ? packagesOf(head, "cargo").map(({ root }) => root) : [];
  if (modules.length + crates.length === 0) return [];
  const isCompiledFromTheSame = paths.every(
    (it) => !NATIVE_SOURCE.test(it) || base.digests.get(it) === head.digests.get(it),
  );
  return (await strayEntries(checkout, paths, new Set([...modules, ...crates]))).filter(
    (path) =>
      /(?:^|\/)(?:_*version_*\.py|Cargo\.lock)$/.test(path) || (isCompiledFromTheSame && /\.(?:so|pyd)$/.test(path)),
  );
}

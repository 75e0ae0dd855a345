import { join } from "node:path";
import { readFilesAt } from "../git/objects";
import type { Repository } from "../git/repository";
import { hasPackages } from "../process/installed";
import { readTextIfAny } from "../store/files";
import { normalizeText } from "../text/decode";
import { languageOf } from "./detect";
import type { Side, Sides, Version } from "./plan";
import { dependenciesOf, foldersAround, nearestWith, parsePackage, type Tree } from "./tree";

/** Something to do in a folder of a worktree before its tests run. */
export type SetupStep = { folder: string } & ({ command: string } | { borrowFrom: string });

const INSTALL: Record<string, string> = {
  "pnpm-lock.yaml": "pnpm install --frozen-lockfile",
  "yarn.lock": "yarn install --frozen-lockfile",
  "bun.lock": "bun install --frozen-lockfile",
  "bun.lockb": "bun install --frozen-lockfile",
  "npm-shrinkwrap.json": "npm ci --no-audit --no-fund",
  "package-lock.json": "npm ci --no-audit --no-fund",
};
const LOCKFILES = Object.keys(INSTALL);

/** What gives JavaScript tests their packages. Python uses the user's environment, and Go fetches its own. */
export async function defaultSetup(
  repository: Repository,
  trees: Sides<Tree>,
  versions: readonly Version[],
): Promise<Sides<SetupStep[]>> {
  const scripts = versions.filter(({ path }) => languageOf(path) === "javascript");
  const needsRunner = scripts.some(({ runner }) => runner !== "node");
  const stepsFor = async (side: Side) => {
    const folders = new Set(scripts.flatMap(({ path }) => installFolder(trees[side], path) ?? []));
    const steps: SetupStep[] = [];
    for (const folder of folders) {
      const checkout = repository.workTree && join(repository.workTree, folder);
      const installed = checkout !== undefined && hasPackages(checkout);
      const lockfile = LOCKFILES.find((name) => trees[side].paths.has(folder + name));
      if (installed && (await canBorrow(repository, checkout, folder, lockfile, trees))) {
        steps.push({ folder, borrowFrom: checkout });
      } else if (lockfile !== undefined || installed || needsRunner || linksOwnPackages(trees[side], folder)) {
        steps.push({ folder, command: INSTALL[lockfile ?? ""] ?? "npm install --no-audit --no-fund" });
      }
    }
    return steps;
  };
  return { base: await stepsFor("base"), head: await stepsFor("head") };
}

function installFolder(tree: Tree, path: string): string | undefined {
  const packages = foldersAround(path).filter((folder) => tree.packages.has(folder));
  return nearestWith(tree, path, LOCKFILES) ?? packages.find((folder) => linksOwnPackages(tree, folder)) ?? packages[0];
}

function linksOwnPackages({ packages, paths }: Tree, folder: string): boolean {
  const manifest = packages.get(folder);
  const isLocal = (version: unknown) => /^(?:file|link|workspace|portal):|^\.{0,2}\//.test(String(version));
  return (
    manifest?.workspaces !== undefined ||
    paths.has(`${folder}pnpm-workspace.yaml`) ||
    Object.values(dependenciesOf(manifest)).some(isLocal)
  );
}

/** The checkout's packages serve if both sides ask for the same ones as it does, and none is the repository's own. */
async function canBorrow(
  { git }: Repository,
  checkout: string,
  folder: string,
  lockfile: string | undefined,
  trees: Sides<Tree>,
): Promise<boolean> {
  const name = lockfile ?? "package.json";
  const wanted = (text = "") => (lockfile ? normalizeText(text) : JSON.stringify(dependenciesOf(parsePackage(text))));
  const installed = wanted(await readTextIfAny(join(checkout, name)));
  for (const tree of [trees.base, trees.head]) {
    const text = (await readFilesAt(git, tree.sha, [folder + name])).get(folder + name);
    if (linksOwnPackages(tree, folder) || wanted(text) !== installed) return false;
  }
  return true;
}

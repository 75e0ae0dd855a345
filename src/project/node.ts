import { at, entriesAt, parseJson, parseYaml, stringAt, stringsAt, type Table } from "../signals/data";
import { foldersWith, parsed, workspaceRoots } from "./files";
import { linked, type Use, useOfPath } from "./graph";
import type { Package, PackageManager, ProjectFiles } from "./model";
import { withBuildsForTests } from "./node-builds";
import { scriptCommands } from "./node-scripts";

const LOCKFILES: [string, PackageManager][] = [
  ["pnpm-lock.yaml", "pnpm"],
  ["yarn.lock", "yarn"],
  ["bun.lock", "bun"],
  ["bun.lockb", "bun"],
  ["npm-shrinkwrap.json", "npm"],
  ["package-lock.json", "npm"],
];
const DEPENDENCY_KEYS = ["dependencies", "devDependencies", "optionalDependencies", "peerDependencies"];
const PNPM_WORKSPACE = "pnpm-workspace.yaml";

export async function nodePackages(files: ProjectFiles): Promise<Package[]> {
  const folders = foldersWith(files, ["package.json", PNPM_WORKSPACE]);
  const names = ["package.json", PNPM_WORKSPACE, "lerna.json"];
  const texts = await files.read(folders.flatMap((folder) => names.map((name) => folder + name)));
  const manifests = new Map<string, Table>();
  const globs = new Map<string, string[]>();
  for (const folder of folders) {
    const manifest = await parsed(texts.get(`${folder}package.json`), parseJson);
    const pnpm = await parsed(texts.get(folder + PNPM_WORKSPACE), parseYaml);
    const lerna = await parsed(texts.get(`${folder}lerna.json`), parseJson);
    const tables = [at(manifest, "workspaces"), pnpm, lerna];
    manifests.set(folder, manifest);
    globs.set(folder, [...stringsAt(manifest, "workspaces"), ...tables.flatMap((it) => stringsAt(it, "packages"))]);
  }
  const roots = workspaceRoots(folders, globs);
  const packages = linked(
    [...manifests].map(([folder, manifest]) => {
      const root = roots.get(folder) ?? folder;
      const tools = toolsAt(files, root, manifests.get(root));
      // Running the tests shows the package manager's own account of a manifest that does not parse.
      const scripts = isBroken(texts.get(`${folder}package.json`)) ? { test: "" } : at(manifest, "scripts");
      const commands = scriptCommands(scripts, tools.manager);
      const [name, uses] = [stringAt(manifest, "name"), usesOf(folder, manifest)];
      return { ecosystem: "node", folder, name, root, ...tools, uses, commands, manifest };
    }),
  );
  return withBuildsForTests(files, packages);
}

function isBroken(text = "{}"): boolean {
  try {
    JSON.parse(text);
    return false;
  } catch {
    return true;
  }
}

function toolsAt({ paths }: ProjectFiles, root: string, manifest: Table | undefined) {
  const named = stringAt(manifest, "packageManager")?.split("@")[0];
  const declared = LOCKFILES.find(([, manager]) => manager === named)?.[1];
  const lock = LOCKFILES.find(([name, manager]) => paths.has(root + name) && (declared ?? manager) === manager);
  const manager: PackageManager = declared ?? lock?.[1] ?? (paths.has(root + PNPM_WORKSPACE) ? "pnpm" : "npm");
  return { manager, lockfile: lock && root + lock[0] };
}

function usesOf(folder: string, manifest: Table): Use[] {
  return DEPENDENCY_KEYS.flatMap((key) => entriesAt(manifest, key)).map(([name, version]) => {
    const path = /^(?:file:|link:|portal:|(?:workspace:)?(?=\.\.?\/))(.*)/.exec(String(version))?.[1];
    return path === undefined ? { name } : useOfPath(folder, path);
  });
}

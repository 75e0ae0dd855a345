import { at, entriesAt, parseToml, stringAt, stringsAt, type Table } from "../signals/data";
import { foldersWith, parsed, workspaceRoots } from "./files";
import { linked, type Use, useOfPath } from "./graph";
import type { Package, PackageManager, ProjectFiles } from "./model";
import { pythonCommands, SETTINGS_FILES } from "./python-commands";

const MANIFESTS = ["pyproject.toml", "setup.py", "setup.cfg", "pytest.ini", "pytest.toml", "tox.ini", "manage.py"];
const LOCKFILES: [string, PackageManager][] = [
  ["uv.lock", "uv"],
  ["poetry.lock", "poetry"],
  ["pdm.lock", "pdm"],
  ["Pipfile.lock", "pipenv"],
];
export const CONDA_FILES = ["environment.yml", "environment.yaml"];

const TEST_FILE = /(?:^|\/)(?:test[^/]*|[^/]+_test|conftest)\.py$/;

export async function pythonPackages(files: ProjectFiles): Promise<Package[]> {
  const tests = [...files.paths].filter((path) => TEST_FILE.test(path));
  const declared = foldersWith(files, MANIFESTS);
  const ownerOf = (path: string) => declared.findLast((folder) => path.startsWith(folder));
  // Tests need no manifest, but a stray one deep in a project of another language makes no package.
  const isLoose = (path: string) => ownerOf(path) === undefined && /^(?:tests?\/|[^/]+$)/.test(path);
  const folders = [...(tests.some(isLoose) ? [""] : []), ...declared];
  const texts = await files.read(folders.flatMap((folder) => SETTINGS_FILES.map((name) => folder + name)));
  const manifests = new Map<string, Table>();
  for (const folder of folders) manifests.set(folder, await parsed(texts.get(`${folder}pyproject.toml`), parseToml));
  const roots = workspaceRoots(folders, new Map([...manifests].map(([folder, it]) => [folder, memberGlobs(it)])));
  const drafts = [...manifests].map(async ([folder, manifest]) => {
    const root = roots.get(folder) ?? folder;
    const name = stringAt(manifest, "project", "name") ?? stringAt(manifest, "tool", "poetry", "name");
    const own = tests.filter((path) => (ownerOf(path) ?? "") === folder);
    return {
      ecosystem: "python" as const,
      folder,
      name: name && normalName(name),
      root,
      ...toolsAt(files, root, manifests.get(root)),
      uses: usesOf(folder, manifest),
      commands: await pythonCommands({ files, folder, manifest, texts, tests: own }),
      manifest,
    };
  });
  return linked(await Promise.all(drafts));
}

function memberGlobs(manifest: Table): string[] {
  const workspace = at(manifest, "tool", "uv", "workspace");
  return [...stringsAt(workspace, "members"), ...stringsAt(workspace, "exclude").map((glob) => `!${glob}`)];
}

function toolsAt({ paths }: ProjectFiles, root: string, manifest: Table | undefined) {
  const lock = LOCKFILES.find(([name]) => paths.has(root + name));
  const configured = LOCKFILES.find(([, tool]) => at(manifest, "tool", tool) !== undefined)?.[1];
  const usesConda = CONDA_FILES.some((name) => paths.has(root + name));
  const manager: PackageManager = lock?.[1] ?? configured ?? (usesConda ? "conda" : "pip");
  return { manager, lockfile: lock && root + lock[0] };
}

const normalName = (name: string) => name.toLowerCase().replace(/[-_.]+/g, "-");

function usesOf(folder: string, manifest: Table): Use[] {
  const groups = [
    ...entriesAt(manifest, "project", "optional-dependencies"),
    ...entriesAt(manifest, "dependency-groups"),
  ];
  const requirements = [
    ...stringsAt(manifest, "project", "dependencies"),
    ...groups.flatMap(([, it]) => stringsAt(it)),
  ];
  const sources = [
    ...entriesAt(manifest, "tool", "uv", "sources"),
    ...entriesAt(manifest, "tool", "poetry", "dependencies"),
  ];
  return [
    ...requirements.map((requirement) => ({ name: normalName(/^[\w.-]*/.exec(requirement)?.[0] ?? "") })),
    ...sources.flatMap(([, source]) => stringsAt(source, "path")).map((path) => useOfPath(folder, path)),
  ];
}

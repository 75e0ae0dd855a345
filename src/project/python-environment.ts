import { existsSync } from "node:fs";
import { homedir } from "node:os";
import { basename, dirname, join, resolve } from "node:path";
import { prependedTo } from "../process/environment";
import { runShell } from "../process/shell";
import { parseYaml, stringAt } from "../signals/data";
import { readTextIfAny } from "../store/files";
import { readWorkTreeFiles } from "../store/work-tree-files";
import { foldersAround, parsed } from "./files";
import { dependenciesOf } from "./graph";
import type { Package, PackageManager, Project } from "./model";
import { CONDA_FILES } from "./python";

/** A virtual or conda environment on this machine. */
export interface PythonEnvironment {
  directory: string;
  /** The interpreter. */
  python: string;
}

const WINDOWS = process.platform === "win32";
const INTERPRETERS = WINDOWS ? ["Scripts/python.exe", "python.exe"] : ["bin/python"];
const QUERIES: Partial<Record<PackageManager, string>> = { poetry: "poetry env info --path", pipenv: "pipenv --venv" };
const QUERY_TIMEOUT_MS = 20_000;

/**
 * The environment of a package in the user's checkout: one in or above its folder, else its manager's, else the
 * active one. Undefined leaves the Python on `PATH`.
 */
export async function findPythonEnvironment(
  workTree: string,
  { folder, root, manager }: Pick<Package, "folder" | "root" | "manager">,
  env: NodeJS.ProcessEnv,
): Promise<PythonEnvironment | undefined> {
  const names = [".venv", "venv", "env", ".env", ".conda"];
  const nearby = foldersAround(folder).flatMap((it) => names.map((name) => join(workTree, it, name)));
  return (
    firstOf(nearby) ??
    firstOf(await managedBy(manager, join(workTree, root), env)) ??
    firstOf([env.VIRTUAL_ENV ?? [], env.UV_PROJECT_ENVIRONMENT ?? []].flat())
  );
}

function firstOf(directories: readonly string[]): PythonEnvironment | undefined {
  const candidates = directories.flatMap((directory) =>
    INTERPRETERS.map((interpreter) => ({ directory, python: join(directory, interpreter) })),
  );
  return candidates.find(({ python }) => existsSync(python));
}

async function managedBy(manager: PackageManager | undefined, directory: string, env: NodeJS.ProcessEnv) {
  if (manager === "conda") {
    const [text] = (await readWorkTreeFiles(directory, CONDA_FILES)).values();
    const name = stringAt(await parsed(text, parseYaml), "name");
    // Conda, mamba and micromamba all list their environments here.
    const known = (await readTextIfAny(join(env.HOME ?? homedir(), ".conda", "environments.txt"))) ?? "";
    return known.split(/\r?\n/).filter((path) => basename(path) === name);
  }
  const query = manager && QUERIES[manager];
  if (!query) return [];
  const { exitCode, tail } = await runShell(query, { directory, env, timeoutMs: QUERY_TIMEOUT_MS });
  return exitCode === 0 ? tail.split(/\r?\n/).filter(Boolean) : [];
}

/** The variables as the environment's own `activate` would leave them. */
export function activated(env: NodeJS.ProcessEnv, { directory, python }: PythonEnvironment): NodeJS.ProcessEnv {
  const isConda = existsSync(join(directory, "conda-meta"));
  const programs = [dirname(python), ...(WINDOWS && isConda ? [join(directory, "Scripts")] : [])];
  return { ...prependedTo(env, "PATH", programs), [isConda ? "CONDA_PREFIX" : "VIRTUAL_ENV"]: directory };
}

/** Python does not look in `src` by itself, and would import a copy that was installed from other code. */
export function withOwnSources(env: NodeJS.ProcessEnv, workTree: string, project: Project, owner: Package) {
  const folders = [owner, ...dependenciesOf(project, owner)].map(({ folder }) => `${folder}src/`);
  const importable = folders.filter((folder) => {
    const inside = [...project.paths].filter((path) => path.startsWith(folder));
    // Compiled modules exist only where they were installed.
    const isPure = !inside.some((path) => /\.(?:c|cc|cpp|pyx|rs)$/.test(path));
    return isPure && inside.some((path) => path.endsWith(".py")) && !project.paths.has(`${folder}__init__.py`);
  });
  const directories = importable.map((folder) => resolve(workTree, folder));
  return directories.length > 0 ? prependedTo(env, "PYTHONPATH", directories) : env;
}

import { randomUUID } from "node:crypto";
import { join, posix } from "node:path";
import { prependedTo } from "../process/environment";
import type { ShellOptions, ShellResult } from "../process/shell";
import { foldersAround } from "../project/files";
import { dependenciesOf, packageOf } from "../project/graph";
import { activated, findPythonEnvironment } from "../project/python-environment";
import { takeText } from "../store/run-files";
import { type Invocation, languageOfRunner, type Version } from "./detect";
import type { RunnerOutput, TestFile } from "./runners/model";
import { folderOf } from "./tree";
import type { Worktree } from "./worktree";

const MOST_PRINTED = 64_000_000;

export const newReportPath = ({ workshop }: Worktree) => join(workshop.temporary, `report-${randomUUID()}`);

/** Starts a runner where, and with the variables that, a test file needs. */
export async function launch(
  worktree: Worktree,
  test: Version,
  command: string,
  report: string,
  options: Partial<ShellOptions> = {},
): Promise<{ shell: ShellResult; output: RunnerOutput }> {
  const printed = { stdout: "", stderr: "" };
  const shell = await worktree.shell(command, test.folder, {
    env: await environmentFor(worktree, test),
    onOutput(text, stream) {
      if (printed[stream].length < MOST_PRINTED) printed[stream] += text;
    },
    ...options,
  });
  const output = { printed: `${printed.stdout}\n${printed.stderr}`, exitCode: shell.exitCode };
  return { shell, output: { ...output, report: await takeText(report) } };
}

export function testFileOf(worktree: Worktree, { path, folder, text }: Version): TestFile {
  return {
    relative: `./${posix.relative(`/${folder}`, `/${path}`)}`,
    absolute: worktree.pathOf(path),
    text,
    has: (it) => worktree.tree.paths.has(folder + it),
  };
}

export async function environmentFor(worktree: Worktree, test: Version): Promise<NodeJS.ProcessEnv> {
  const { env, folder } = worktree.workshop;
  if (test.runner === "cargo") {
    await folder.grew();
    // A target folder that the user has set may lie in their checkout, and would be shared by the two sides.
    return { ...env, CARGO_TARGET_DIR: `${worktree.directory}-target` };
  }
  if (languageOfRunner(test.runner) === "python") return pythonVariables(worktree, test);
  const programs = foldersAround(folderOf(test.path)).map((it) => worktree.pathOf(`${it}node_modules/.bin`));
  return prependedTo(env, "PATH", programs);
}

// Asking Poetry for its environment takes a second.
const pythons = new WeakMap<Worktree, Map<string, Promise<NodeJS.ProcessEnv>>>();

function pythonVariables(worktree: Worktree, test: Version): Promise<NodeJS.ProcessEnv> {
  const known = pythons.get(worktree) ?? new Map<string, Promise<NodeJS.ProcessEnv>>();
  const found = known.get(test.folder) ?? findPythonVariables(worktree, test);
  pythons.set(worktree, known.set(test.folder, found));
  return found;
}

async function findPythonVariables(worktree: Worktree, { folder }: Invocation): Promise<NodeJS.ProcessEnv> {
  const { tree, directory, workshop } = worktree;
  const { env, repository, temporary } = workshop;
  const own = packageOf(tree, folder, "python");
  // An environment that the setup made goes before the user's.
  const python =
    (await findPythonEnvironment(directory, { folder, root: folder }, {})) ??
    (await findPythonEnvironment(repository.git.directory, { root: folder, ...own, folder }, env));
  // The scratch tree's code goes before an editable install of the user's checkout.
  const sources = [folder, ...(own ? dependenciesOf(tree, own) : []).map((it) => it.folder)].flatMap((it) =>
    tree.paths.has(`${it}src/__init__.py`) ? [it] : [`${it}src`, it],
  );
  const imports = [...sources.map((it) => worktree.pathOf(it)), temporary];
  return prependedTo(python ? activated(env, python) : env, "PYTHONPATH", imports);
}

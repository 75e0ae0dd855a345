import { mkdir, mkdtemp, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { type Git, gitFailure } from "./git";
import { gitDirectoryOf } from "./status";

/** The merged tree, or else the files that conflict. */
export type TrialMerge = { tree: string; conflicts: [] } | { tree?: undefined; conflicts: string[] };

const USAGE_ERROR = 129;

/** Merges two commits without touching the work tree, the index or any ref. */
export async function trialMerge(git: Git, ours: string, theirs: string): Promise<TrialMerge> {
  const args = ["merge-tree", "--write-tree", "--name-only", "--no-messages", "-z", ours, theirs];
  const result = await git.run(args);
  if (result.exitCode === USAGE_ERROR || result.stderr.includes("unknown rev --write-tree")) {
    return mergeInEmptyFolder(git, ours, theirs);
  }
  // Exit 1 also means an unknown commit; only a conflict prints a tree.
  const [tree, ...paths] = result.stdout.toString().split("\0").slice(0, -1);
  if (result.exitCode > 1 || tree === undefined) throw gitFailure(args, result);
  return result.exitCode === 0 ? { tree, conflicts: [] } : conflictsIn(paths);
}

/** Git before 2.38 merges only in a work tree. It takes missing files as unchanged, and writes only those it merges. */
async function mergeInEmptyFolder(git: Git, ours: string, theirs: string): Promise<TrialMerge> {
  const bases = (await git.text(["merge-base", "--all", ours, theirs])).trim().split("\n");
  const folder = await mkdtemp(join(tmpdir(), "premerge-merge-"));
  try {
    const directory = join(folder, "tree");
    await mkdir(directory);
    const scratch = git.with({ directory, hooks: false });
    const options = {
      env: { GIT_DIR: await gitDirectoryOf(git), GIT_WORK_TREE: directory, GIT_INDEX_FILE: join(folder, "index") },
      config: { "core.fsmonitor": "", "core.sparseCheckout": "false", "core.splitIndex": "false" },
    };
    await scratch.bytes(["read-tree", "--no-recurse-submodules", ours], options);
    const args = ["merge-recursive", ...bases, "--", ours, theirs];
    const result = await scratch.run(args, options);
    if (result.exitCode > 1) throw gitFailure(args, result);
    if (result.exitCode === 0) return { tree: (await scratch.text(["write-tree"], options)).trim(), conflicts: [] };
    const stages = await scratch.fields(["ls-files", "--unmerged", "-z"], options);
    return conflictsIn([...new Set(stages.map((stage) => stage.slice(stage.indexOf("\t") + 1)))]);
  } finally {
    await rm(folder, { recursive: true, force: true });
  }
}

// A few conflicts, such as a folder renamed two ways, belong to no file.
const conflictsIn = (paths: string[]): TrialMerge => ({ conflicts: paths.length > 0 ? paths : ["."] });

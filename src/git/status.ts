import { existsSync, lstatSync } from "node:fs";
import { join, resolve } from "node:path";
import type { Git } from "./git";

export interface DirtyPath {
  path: string;
  /** `unwatched`: changed, but marked assume-unchanged or skip-worktree. */
  state: "modified" | "staged" | "untracked" | "unwatched";
}

export interface TreeStatus {
  dirty: DirtyPath[];
  /** Ignored files outside the folders that are ignored as a whole. */
  ignoredFiles: string[];
}

/** How the work tree and the index differ from HEAD, whatever the user's settings and index flags hide. */
export async function readStatus(git: Git): Promise<TreeStatus> {
  const showAll = ["--untracked-files=all", "--ignored=matching", "--ignore-submodules=none", "--no-renames"];
  const [entries, unwatched] = await Promise.all([
    git.fields(["status", "--porcelain=v1", "-z", ...showAll]),
    changedUnwatchedFiles(git),
  ]);
  const status: TreeStatus = { dirty: unwatched.map((path) => ({ path, state: "unwatched" })), ignoredFiles: [] };
  for (const entry of entries) {
    const [code, path] = [entry.slice(0, 2), entry.slice(3)];
    if (code === "??") status.dirty.push({ path, state: "untracked" });
    else if (code !== "!!") status.dirty.push({ path, state: code.endsWith(" ") ? "staged" : "modified" });
    else if (!path.endsWith("/")) status.ignoredFiles.push(path);
  }
  return status;
}

/** Edits to files marked assume-unchanged or skip-worktree, at which `git status` never looks. */
async function changedUnwatchedFiles(git: Git): Promise<string[]> {
  if (!/(?:^|\0)[hsS] /.test((await git.bytes(["ls-files", "-v", "-z"])).toString("latin1"))) return [];
  const deleted: string[] = [];
  const present: { path: string; blob: string }[] = [];
  for (const entry of await git.fields(["ls-files", "-v", "--stage", "-z"])) {
    const [, flag, blob, path] = /^([hsS]) 100\d+ (\w+) 0\t(.+)$/.exec(entry) ?? [];
    if (blob === undefined || path === undefined) continue;
    if (lstatSync(join(git.directory, path), { throwIfNoEntry: false })?.isFile()) present.push({ path, blob });
    // A sparse checkout leaves its skip-worktree files out on purpose.
    else if (flag === "h") deleted.push(path);
  }
  const input = present.map(({ path }) => `./${path}\n`).join("");
  const blobs = (await git.text(["hash-object", "--stdin-paths"], { input })).split("\n");
  return [...deleted, ...present.filter(({ blob }, index) => blob !== blobs[index]).map(({ path }) => path)];
}

const OPERATIONS = [
  ["rebase-merge", "rebase"],
  ["rebase-apply/applying", "am"],
  ["rebase-apply", "rebase"],
  ["MERGE_HEAD", "merge"],
  ["CHERRY_PICK_HEAD", "cherry-pick"],
  ["REVERT_HEAD", "revert"],
] as const;

/** The git command that was started in this work tree and not finished, if any. */
export async function operationUnderWay(git: Git): Promise<string | undefined> {
  const directory = await gitDirectoryOf(git);
  return OPERATIONS.find(([marker]) => existsSync(join(directory, marker)))?.[1];
}

/** Where this work tree keeps its own state; in a linked worktree that is not the common directory. */
export async function gitDirectoryOf(git: Git): Promise<string> {
  return resolve((await git.text(["rev-parse", "--absolute-git-dir"])).replace(/\n$/, ""));
}

export function trackedFiles(git: Git): Promise<string[]> {
  return git.fields(["ls-files", "-z"]);
}

export async function trackedFilesEndingIn(git: Git, endings: readonly string[]): Promise<string[]> {
  if (endings.length === 0) return [];
  const pathspecs = endings.map((ending) => `*${ending.replace(/[*?[\\]/g, "\\$&")}`);
  return git.fields(["ls-files", "-z", "--", ...pathspecs]);
}

/** Those of some ignored paths that only the user's own rules ignore, each with its rule as `file:line: pattern`. */
export async function personallyIgnored(git: Git, paths: readonly string[]): Promise<{ path: string; rule: string }[]> {
  if (paths.length === 0) return [];
  const input = paths.map((path) => `./${path}\0`).join("");
  const { stdout } = await git.run(["check-ignore", "--verbose", "-z", "--stdin"], { input });
  const matches = stdout.toString().matchAll(/(?<=^|\0)([^\0]*)\0(\d+)\0([^\0]*)\0\.\/([^\0]*)\0/g);
  // Git names the rule of highest precedence, and a .gitignore above the path outranks every personal file.
  return [...matches].flatMap(([, source = "", line = "", pattern = "", path = ""]) => {
    const folder = /^(.*\/|)\.gitignore$/.exec(source)?.[1];
    return folder !== undefined && path.startsWith(folder) ? [] : [{ path, rule: `${source}:${line}: ${pattern}` }];
  });
}

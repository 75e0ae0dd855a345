import type { Git } from "./git";

export interface ChangedPath {
  path: string;
  deleted: boolean;
}

export interface PathChanges {
  changed: readonly ChangedPath[];
  /** Each with its final `/`. */
  deletedFolders: ReadonlySet<string>;
}

const FOLDER_MODE = "040000";

/** The paths that differ between two commits. A rename is a deletion and an addition, so both places count. */
export async function changedPaths(git: Git, from: string, to: string): Promise<readonly ChangedPath[]> {
  return (await pathChanges(git, from, to)).changed;
}

export async function pathChanges(git: Git, from: string, to: string): Promise<PathChanges> {
  const options = ["-r", "-t", "-z", "--raw", "--no-renames", "--ignore-submodules=none"];
  const fields = await git.fields(["diff-tree", ...options, from, to, "--"]);
  const changed: ChangedPath[] = [];
  const deletedFolders = new Set<string>();
  for (let at = 0; at < fields.length; at += 2) {
    const [header = "", path = ""] = fields.slice(at, at + 2);
    const deleted = header.endsWith("D");
    if (!header.slice(1).split(" ", 2).includes(FOLDER_MODE)) changed.push({ path, deleted });
    else if (deleted) deletedFolders.add(`${path}/`);
  }
  return { changed, deletedFolders };
}

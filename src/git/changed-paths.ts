import type { Git } from "./git";

export interface ChangedPath {
  path: string;
  deleted: boolean;
}

/** The paths that differ between two commits. A rename is a deletion and an addition, so both places count. */
export async function changedPaths(git: Git, from: string, to: string): Promise<ChangedPath[]> {
  const options = ["-r", "-z", "--name-status", "--no-renames", "--ignore-submodules=none"];
  const fields = await git.fields(["diff-tree", ...options, from, to, "--"]);
  return fields.flatMap((path, index) => (index % 2 === 1 ? [{ path, deleted: fields[index - 1] === "D" }] : []));
}

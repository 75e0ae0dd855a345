import { type FileVersions, textOf } from "./model";

/** Joins a deleted and an added file into a rename where git could not: it never sees untracked files move. */
export function pairRenames(files: readonly FileVersions[]): FileVersions[] {
  const deletedByText = new Map<string | undefined, FileVersions>();
  for (const file of files) {
    if (file.status === "deleted" && textOf(file.before)) deletedByText.set(textOf(file.before), file);
  }
  const moved = new Set<FileVersions>();
  const paired = files.map((file): FileVersions => {
    const origin = file.status === "added" ? deletedByText.get(textOf(file.after)) : undefined;
    if (!origin || moved.has(origin)) return file;
    moved.add(origin);
    return { ...file, status: "renamed", oldPath: origin.path, before: origin.before };
  });
  return paired.filter((file) => !moved.has(file));
}

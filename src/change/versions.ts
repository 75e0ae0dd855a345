import { type Content, type FileVersions, type Snapshot, textOf } from "./model";

export function versionsOf(path: string, before: Content, after: Content, oldPath?: string): FileVersions {
  if (after.kind === "absent") return { path: oldPath ?? path, status: "deleted", before, after };
  if (oldPath !== undefined) return { path, oldPath, status: "renamed", before, after };
  return { path, status: before.kind === "absent" ? "added" : "modified", before, after };
}

/** False for a file that was edited and then put back. */
export function differs({ status, before, after }: FileVersions): boolean {
  if (before.kind === "absent" && after.kind === "absent") return false;
  return status === "renamed" || before.kind !== "text" || textOf(before) !== textOf(after);
}

/** A snapshot as it would be if some buffers were saved. `baseTexts` holds those of them that it does not list. */
export function withUnsaved<T extends Snapshot>(
  snapshot: T,
  unsaved: ReadonlyMap<string, Content>,
  baseTexts: ReadonlyMap<string, string>,
): T {
  const files = new Map(snapshot.files.map((file) => [file.path, file]));
  const context = new Map(snapshot.context);
  const uncommitted = new Set(snapshot.uncommitted);
  for (const [path, after] of unsaved) {
    const listed = files.get(path);
    const text = baseTexts.get(path);
    const before = listed?.before ?? (text === undefined ? undefined : { kind: "text" as const, text });
    if (!before || textOf(after) === textOf(listed?.after ?? before)) continue;
    uncommitted.add(path);
    const edited = versionsOf(path, before, after, listed?.oldPath);
    context.delete(path);
    if (differs(edited)) files.set(path, edited);
    else files.delete(path);
  }
  return { ...snapshot, files: [...files.values()], context, uncommitted: [...uncommitted] };
}

import { lstatSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { contentForMode, contentFromBytes, type ReadingBudget, unread } from "../change/content";
import type { Content, FileVersions } from "../change/model";
import { differs, versionsOf } from "../change/versions";
import { codeOf, messageOf } from "../errors";
import type { ChangedEntry, EntrySide } from "./changed-entries";
import type { Git } from "./git";
import { blobSizes, readBlobs } from "./objects";

const MISSING = unread("is missing from this clone");

/** Both sides of every entry, in two git processes however many there are. */
export async function readEntries(
  git: Git,
  entries: readonly ChangedEntry[],
  budget: ReadingBudget,
): Promise<FileVersions[]> {
  const stored = new Map<string, string>();
  for (const { path, oldPath, before, after } of entries) {
    if (before.id && !contentForMode(before.mode)) stored.set(before.id, oldPath ?? path);
    if (after.id && !contentForMode(after.mode)) stored.set(after.id, path);
  }
  const contents = await readStored(git, stored, budget);
  const contentOf = ({ mode, id, content }: EntrySide, path: string) =>
    content ??
    contentForMode(mode) ??
    (id ? (contents.get(id) ?? MISSING) : readWorkTreeFile(git.directory, path, budget));

  return entries.flatMap(({ path, oldPath, before, after }) => {
    const file = versionsOf(path, contentOf(before, path), contentOf(after, path), oldPath);
    return after.id !== undefined || differs(file) ? [file] : [];
  });
}

async function readStored(git: Git, pathsById: ReadonlyMap<string, string>, budget: ReadingBudget) {
  const contents = new Map<string, Content>();
  const wanted: string[] = [];
  for (const [id, size] of await blobSizes(git, [...pathsById.keys()])) {
    const refusal = budget.refuse(pathsById.get(id) ?? "", size);
    if (refusal) contents.set(id, refusal);
    else wanted.push(id);
  }
  for await (const [id, bytes] of readBlobs(git, wanted)) {
    contents.set(id, contentFromBytes(pathsById.get(id) ?? "", bytes));
  }
  return contents;
}

function readWorkTreeFile(root: string, path: string, budget: ReadingBudget): Content {
  try {
    const stats = lstatSync(join(root, path));
    if (stats.isSymbolicLink()) return { kind: "symlink" };
    if (!stats.isFile()) return unread("is not a regular file");
    return budget.refuse(path, stats.size) ?? contentFromBytes(path, readFileSync(join(root, path)));
  } catch (error) {
    return unread(`could not be opened (${codeOf(error) ?? messageOf(error)})`);
  }
}

import type { Git } from "./git";

/** One side of a changed path. Without an `id`, it is the file in the work tree. */
export interface EntrySide {
  mode: string;
  id?: string;
}

export interface ChangedEntry {
  path: string;
  oldPath?: string;
  before: EntrySide;
  after: EntrySide;
}

const NO_FILE: EntrySide = { mode: "000000" };

export async function committedEntries(git: Git, base: string, head: string): Promise<ChangedEntry[]> {
  const diff = (...renames: string[]) =>
    git.fields(["diff-tree", "-r", "-z", "--raw", "--no-abbrev", "--ignore-submodules=none", ...renames, base, head]);
  // Finding renames reads blobs, which a partial clone may lack.
  const fields = await diff("-M", "-l2000").catch(() => diff("--no-renames"));
  const entries: ChangedEntry[] = [];
  for (let at = 0; at < fields.length;) {
    const [oldMode = "", newMode = "", oldId, newId, status = ""] = (fields[at++] ?? "").slice(1).split(" ");
    const oldPath = status.startsWith("R") ? fields[at++] : undefined;
    const path = fields[at++] ?? "";
    entries.push({ path, oldPath, before: { mode: oldMode, id: oldId }, after: { mode: newMode, id: newId } });
  }
  return entries;
}

/** How the work tree differs from HEAD, untracked files included. Unlike `git diff`, this never writes the index. */
export async function uncommittedEntries(git: Git): Promise<ChangedEntry[]> {
  const options = ["--porcelain=v2", "-z", "--untracked-files=all", "--no-renames", "--ignore-submodules=dirty"];
  const entries = (await git.fields(["status", ...options])).flatMap(parseStatusRecord);
  return overlay([], entries);
}

function parseStatusRecord(record: string): ChangedEntry[] {
  const parts = record.split(" ");
  const entry = (pathAt: number, headModeAt: number, headIdAt: number, workModeAt: number) => ({
    path: parts.slice(pathAt).join(" "),
    before: { mode: parts[headModeAt] ?? "", id: parts[headIdAt] },
    after: { mode: parts[workModeAt] ?? "" },
  });
  if (parts[0] === "1") return [entry(8, 3, 6, 5)];
  if (parts[0] === "u") return [entry(10, 4, 8, 6)];
  if (parts[0] !== "?") return [];
  // Git lists an untracked folder only when it is a repository of its own.
  const mode = record.endsWith("/") ? "160000" : "100644";
  return [{ path: record.slice(2).replace(/\/$/, ""), before: NO_FILE, after: { mode } }];
}

/** The combined effect of two successive sets of changes. */
export function overlay(earlier: readonly ChangedEntry[], later: readonly ChangedEntry[]): ChangedEntry[] {
  const byPath = new Map(earlier.map((entry) => [entry.path, entry]));
  for (const entry of later) byPath.set(entry.path, { ...(byPath.get(entry.path) ?? entry), after: entry.after });
  return [...byPath.values()];
}

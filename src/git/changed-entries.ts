import type { Content } from "../change/model";
import type { Git, RunOptions } from "./git";

/** One side of a changed path. With neither `id` nor `content`, it is the file in the work tree. */
export interface EntrySide {
  mode: string;
  id?: string;
  content?: Content;
}

export interface ChangedEntry {
  path: string;
  oldPath?: string;
  before: EntrySide;
  after: EntrySide;
}

export const NO_FILE: EntrySide = { mode: "000000" };

export function committedEntries(git: Git, base: string, head: string): Promise<ChangedEntry[]> {
  return base === head ? Promise.resolve([]) : diffEntries(git, ["diff-tree", "-r"], [base, head]);
}

/** How the index differs from a commit. `git commit --all` and `git commit PATH` give their hooks another index. */
export function stagedEntries(git: Git, head: string, indexFile?: string): Promise<ChangedEntry[]> {
  const env = indexFile === undefined ? undefined : { GIT_INDEX_FILE: indexFile };
  return diffEntries(git, ["diff-index", "--cached", "--ita-invisible-in-index"], [head, "--"], { env });
}

async function diffEntries(git: Git, command: string[], sides: string[], options?: RunOptions) {
  const diff = (...renames: string[]) =>
    git.fields([...command, "-z", "--raw", "--no-abbrev", "--ignore-submodules=none", ...renames, ...sides], options);
  // Finding renames reads blobs, which a partial clone may lack.
  return parseRawDiff(await diff("-M", "-l2000").catch(() => diff("--no-renames")));
}

export function parseRawDiff(fields: readonly string[]): ChangedEntry[] {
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
  return (await readCheckout(git)).entries;
}

export interface Checkout {
  /** Absent before the first commit. */
  head?: string;
  /** Absent when HEAD is detached. */
  branch?: string;
  entries: ChangedEntry[];
}

/** What is checked out and how the work tree differs from it, from one git process. */
export async function readCheckout(git: Git): Promise<Checkout> {
  const options = ["--porcelain=v2", "-z", "--untracked-files=all", "--no-renames", "--ignore-submodules=dirty"];
  const records = await git.fields(["status", "--branch", "--no-ahead-behind", ...options]);
  const header = (name: string, none: string) => {
    const value = records.find((record) => record.startsWith(`# branch.${name} `))?.split(" ")[2];
    return value === none ? undefined : value;
  };
  const entries = overlay([], records.flatMap(parseStatusRecord));
  return { head: header("oid", "(initial)"), branch: header("head", "(detached)"), entries };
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

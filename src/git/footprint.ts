import { lstatSync, readdirSync, type Stats } from "node:fs";
import { join } from "node:path";
import { foldersAbove } from "../change/related-paths";
import { type ChangedEntry, type EntrySide, NO_FILE, parseRawDiff } from "./changed-entries";
import { pathChanges, type PathChanges } from "./changed-paths";
import type { Git } from "./git";
import { trackedFiles } from "./status";

/** Taking a work tree from one commit to another, as a checkout, a fast-forward or a rebase does. */
export interface Move {
  from: string;
  to: string;
  /** The commits that only `from` has are then applied again, one by one. */
  replays?: boolean;
}

const SUBMODULE = "160000";
const PATHS_A_COMMAND = 200;

/** Every write that git may make on the way, also of a file that it deletes again before the end. */
export async function footprintOf(git: Git, { from, to, replays }: Move): Promise<ChangedEntry[]> {
  if (!replays) return diffs(git, `${to} ${from}\n`);
  const [commits, forkPoint = to] = await Promise.all([
    git.text(["rev-list", "--no-merges", `${to}..${from}`, "--"]),
    git.answer(["merge-base", from, to]),
  ]);
  const [checkout, replayed, ours, theirs] = await Promise.all([
    diffs(git, `${to} ${from}\n`),
    diffs(git, commits),
    pathChanges(git, forkPoint, from),
    pathChanges(git, forkPoint, to),
  ]);
  const carried = [...carriedAlong(replayed, theirs), ...carriedAlong(checkout, ours)];
  return [...checkout, ...replayed, ...carried];
}

/** Each line of `input` is a commit, and optionally what to compare it with in place of its parent. */
async function diffs(git: Git, input: string): Promise<ChangedEntry[]> {
  const options = ["-r", "-z", "--raw", "--root", "--no-abbrev", "--no-renames", "--ignore-submodules=none"];
  return parseRawDiff(await git.fields(["diff-tree", "--stdin", "--no-commit-id", ...options], { input }));
}

const isAbsent = ({ mode }: EntrySide) => mode === NO_FILE.mode;

/** Where git may put the files that one side adds to a folder which the other side renames. */
function carriedAlong(adding: readonly ChangedEntry[], { changed, deletedFolders }: PathChanges): ChangedEntry[] {
  const targets = [...new Set(changed.filter(({ deleted }) => !deleted).flatMap(({ path }) => foldersAbove(path)))];
  return adding
    .filter(({ before }) => isAbsent(before))
    .flatMap((entry) =>
      foldersAbove(entry.path)
        .filter((folder) => deletedFolders.has(folder))
        .flatMap((folder) => targets.map((target) => ({ ...entry, path: target + entry.path.slice(folder.length) }))),
    );
}

/** What git does not track, ignored or not, that stands where these writes go, or below or above them. */
export async function untrackedIn(git: Git, footprint: readonly ChangedEntry[]): Promise<string[]> {
  const written = footprint.filter(({ after }) => !isAbsent(after));
  const places = new Set(written.filter(({ after }) => after.mode !== SUBMODULE).map(({ path }) => path));
  const folders = new Set(written.flatMap(({ path }) => foldersAbove(`${path}/`)).map((it) => it.slice(0, -1)));
  const tracked = new Set(await trackedFiles(git));
  const occupied = [...folders].filter((path) => {
    const found = path === "" ? undefined : statOf(git, path);
    return found && (found.isDirectory() ? places.has(path) : !tracked.has(path));
  });
  // Git lists nothing inside a submodule, and deletes all of it to put a file there.
  const untracked = written
    .filter(({ path, before }) => before.mode === SUBMODULE && places.has(path) && statOf(git, path)?.isDirectory())
    .flatMap(({ path }) => (readdirSync(join(git.directory, path)).length > 0 ? [`${path}/`] : []));
  for (let start = 0; start < occupied.length; start += PATHS_A_COMMAND) {
    // The file system may ignore case.
    const pathspecs = occupied.slice(start, start + PATHS_A_COMMAND).map((path) => `:(literal,icase)${path}`);
    untracked.push(...(await git.fields(["ls-files", "--others", "-z", "--", ...pathspecs])));
  }
  return [...new Set(untracked)];
}

export function statOf(git: Git, path: string): Stats | undefined {
  try {
    return lstatSync(join(git.directory, path));
  } catch {
    return undefined;
  }
}

import { statfs } from "node:fs/promises";
import { join, resolve } from "node:path";
import { namesIn, readTextIfAny } from "../store/files";
import { count, listSome, shortSha } from "../text/format";
import type { ChangedEntry } from "./changed-entries";
import { changedPaths } from "./changed-paths";
import { footprintOf, type Move, untrackedIn } from "./footprint";
import type { Git } from "./git";
import { blobSizes } from "./objects";
import { requireHead } from "./repository";
import { operationUnderWay, readStatus } from "./status";
import { trialMerge } from "./trial-merge";

/** Why a move must not start, or what a failed one left behind. */
export interface Obstacle {
  /** One sentence. */
  message: string;
  remedy: string;
  files: { path: string; detail: string }[];
}

/** Asked before anything moves a work tree: what would be lost? Git itself treats ignored files as expendable. */
export async function obstacleTo(git: Git, move: Move): Promise<Obstacle | undefined> {
  const footprint = await footprintOf(git, move);
  return (
    (await unfinishedOperation(git)) ??
    (await filesInTheWay(git, footprint)) ??
    (move.replays ? await editsInMerges(git, move) : undefined) ??
    (await lackOfSpace(git, footprint))
  );
}

export async function unfinishedOperation(git: Git): Promise<Obstacle | undefined> {
  const operation = await operationUnderWay(git);
  if (operation === undefined) return undefined;
  const remedy = `Finish it with git ${operation} --continue, or undo it with git ${operation} --abort.`;
  return { message: `A git ${operation} is under way.`, remedy, files: [] };
}

async function filesInTheWay(git: Git, footprint: readonly ChangedEntry[]): Promise<Obstacle | undefined> {
  const [{ dirty }, untracked] = await Promise.all([readStatus(git), untrackedIn(git, footprint)]);
  const written = new Set(footprint.map(({ path }) => path));
  const edited = dirty.filter(({ path, state }) => state !== "untracked" && written.has(path));
  const files = [
    ...edited.map(({ path }) => ({ path, detail: "uncommitted" })),
    ...untracked.map((path) => ({ path, detail: "ignored or untracked" })),
  ];
  if (files.length === 0) return undefined;
  const message = `Git would overwrite ${count(files.length, "file")} of which it has no copy.`;
  return { message, remedy: "Move what is listed out of the way, and back afterwards.", files };
}

/** A rebase leaves merge commits out, and with them all that a person did in one. */
async function editsInMerges(git: Git, { from, to }: Move): Promise<Obstacle | undefined> {
  const files: Obstacle["files"] = [];
  for (const line of (await git.text(["rev-list", "--merges", "--parents", `${to}..${from}`, "--"])).split("\n")) {
    const [merge = "", first = "", second, third] = line.split(" ");
    if (second === undefined) continue;
    // Many parents, or unrelated ones, cannot be merged again. What differs from all of them is the merge's own.
    const again =
      third === undefined &&
      (await git.answer(["merge-base", first, second])) &&
      (await trialMerge(git, first, second));
    const paths = !again
      ? await git.fields(["diff-tree", "-r", "-c", "-z", "--name-only", "--no-commit-id", merge])
      : again.tree === undefined
        ? again.conflicts
        : (await changedPaths(git, again.tree, merge)).map(({ path }) => path);
    files.push(...paths.map((path) => ({ path, detail: `edited in the merge ${shortSha(merge)}` })));
  }
  if (files.length === 0) return undefined;
  const remedy = `Run git merge ${shortSha(to)} instead, or rebase by hand and make those edits again.`;
  return { message: "A rebase would drop edits that exist only in a merge commit.", remedy, files };
}

const MEGABYTE = 2 ** 20;

/** With a full disk git can neither finish nor go back. */
async function lackOfSpace(git: Git, footprint: readonly ChangedEntry[]): Promise<Obstacle | undefined> {
  const ids = new Set(footprint.flatMap(({ after }) => after.id ?? []));
  const [sizes, disk] = await Promise.all([blobSizes(git.with({ offline: true }), [...ids]), statfs(git.directory)]);
  const needed = [...sizes.values()].reduce((total, size) => total + size + disk.bsize, MEGABYTE);
  // Some network file systems report no size at all.
  if (disk.blocks === 0 || needed <= disk.bavail * disk.bsize) return undefined;
  return { message: "The disk is too full.", remedy: `Free ${Math.ceil(needed / MEGABYTE)} MB.`, files: [] };
}

/** Commits that nothing but a detached HEAD leads to are lost when it leaves. */
export async function orphansOfHead(git: Git): Promise<Obstacle | undefined> {
  const kept = ["--branches", "--tags", "--remotes", "--glob=refs/premerge/pull"];
  const orphans = (await git.text(["rev-list", await requireHead(git), "--not", ...kept, "--"]))
    .split("\n")
    .filter(Boolean);
  if (orphans.length === 0) return undefined;
  const message = `HEAD is detached, with ${count(orphans.length, "commit")} on no branch.`;
  return { message, remedy: `Keep the work with git branch NAME ${shortSha(orphans[0] ?? "")}.`, files: [] };
}

/** The work tree that has a branch checked out, or is rebasing it. Moving the branch from elsewhere would corrupt it. */
export async function workTreeOf(git: Git, branch: string): Promise<string | undefined> {
  const ref = `refs/heads/${branch}`;
  const listed = await git.text(["for-each-ref", "--format=%(refname)%00%(worktreepath)%00", ref]);
  const [name, path] = listed.split("\0");
  if (name === ref && path) return resolve(path);
  const common = resolve(git.directory, (await git.text(["rev-parse", "--git-common-dir"])).replace(/\n$/, ""));
  const linked = (await namesIn(join(common, "worktrees"))).map((id) => join(common, "worktrees", id));
  const lineOf = async (...parts: string[]) => (await readTextIfAny(join(...parts)))?.trim();
  for (const directory of [common, ...linked]) {
    const rebased = [
      await lineOf(directory, "rebase-merge/head-name"),
      await lineOf(directory, "rebase-apply/head-name"),
    ];
    if (rebased.includes(ref)) return resolve(directory, (await lineOf(directory, "gitdir")) ?? ".", "..");
  }
  return undefined;
}

/** Keeps the commits of a branch that is about to be rewritten, and returns their ref. */
export async function keepBackup(git: Git, branch: string, sha: string): Promise<string> {
  const backup = `refs/premerge/backup/${branch}-${shortSha(sha)}`;
  await git.bytes(["update-ref", backup, sha]);
  return backup;
}

/** For a message that has no room for a list. */
export function inOneLine({ message, files }: Obstacle): string {
  const list = files.length > 0 ? `: ${listSome(files.map(({ path }) => path))}` : "";
  return `${message.replace(/\.$/, "")}${list}.`;
}

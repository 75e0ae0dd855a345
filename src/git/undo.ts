import { rm } from "node:fs/promises";
import { join } from "node:path";
import { PremergeError } from "../errors";
import { shortSha } from "../text/format";
import { footprintOf, type Move, statOf, untrackedIn } from "./footprint";
import type { Git } from "./git";
import type { Obstacle } from "./guard";
import { blobSizes } from "./objects";
import { currentBranch, resolveCommit } from "./repository";
import { operationUnderWay, readStatus } from "./status";
import { restoreFromHead } from "./work-tree";

/**
 * Takes back what a failed move wrote into a clean tree, then looks. Undefined means that nothing is changed;
 * anything else says what is.
 */
export async function undoMove(git: Git, move: Move, branch: string | undefined): Promise<Obstacle | undefined> {
  await takeBack(git, move).catch((error: unknown) => {
    // Whatever stopped the move may stop this too. The look below reports it.
    if (!(error instanceof PremergeError)) throw error;
  });
  const [operation, head, now, changed] = await Promise.all([
    operationUnderWay(git),
    resolveCommit(git, "HEAD"),
    currentBranch(git),
    changedFiles(git, move),
  ]);
  const files = changed.map((path) => ({ path, detail: "left as it is" }));
  if (operation) {
    const remedy = `Copy away any edit of yours in what is listed, then run git ${operation} --abort.`;
    return { message: `The ${operation} is still under way.`, remedy, files };
  }
  if (head !== move.from || now !== branch) {
    const remedy = `You were at ${shortSha(move.from)}${branch === undefined ? "" : `, on ${branch}`}.`;
    return { message: "HEAD has moved.", remedy, files };
  }
  if (files.length === 0) return undefined;
  return { message: "Some files have changed.", remedy: "Keep what is yours, and restore or delete the rest.", files };
}

async function takeBack(git: Git, move: Move): Promise<void> {
  if (await operationUnderWay(git)) {
    const tracked = (await readStatus(git)).dirty.filter(({ state }) => state !== "untracked").map(({ path }) => path);
    if (!move.replays || (await knownToGit(git, tracked)).length < tracked.length) return;
    await git.bytes(["rebase", "--abort"]);
  }
  if ((await resolveCommit(git, "HEAD")) !== move.from) return;
  const footprint = await footprintOf(git, move);
  const written = new Set(footprint.map(({ path }) => path));
  const strays = (await untrackedIn(git, footprint)).filter((path) => written.has(path));
  for (const path of await knownToGit(git, strays)) await rm(join(git.directory, path), { force: true });
  const edited = (await readStatus(git)).dirty.filter(({ path, state }) => state !== "untracked" && written.has(path));
  const restorable = await knownToGit(
    git,
    edited.map(({ path }) => path),
  );
  if (restorable.length > 0) await restoreFromHead(git, restorable);
}

/** Those paths that hold nothing but what git has stored. The rest may have been saved by the user meanwhile. */
async function knownToGit(git: Git, paths: readonly string[]): Promise<string[]> {
  const files = paths.filter((path) => statOf(git, path)?.isFile());
  const input = files.map((path) => `./${path}\n`).join("");
  const ids = (await git.text(["hash-object", "--stdin-paths"], { input })).split("\n").slice(0, -1);
  const stored = await blobSizes(git.with({ offline: true }), ids);
  const unknown = new Set(files.filter((_path, index) => !stored.has(ids[index] ?? "")));
  return paths.filter((path) => !unknown.has(path));
}

async function changedFiles(git: Git, move: Move): Promise<string[]> {
  const [{ dirty }, strays] = await Promise.all([readStatus(git), untrackedIn(git, await footprintOf(git, move))]);
  return [...new Set([...dirty.map(({ path }) => path), ...strays])];
}

import { lstatSync } from "node:fs";
import { join } from "node:path";
import { type ChangedEntry, type Checkout, NO_FILE, overlay, readCheckout } from "./changed-entries";
import type { Git } from "./git";
import { type HeadMove, headMoves } from "./reflog";

/** Enough of a work tree's state to tell, without reading a file, whether anything happened in it since. */
export interface WorkState extends Checkout {
  /** By path, for each entry. */
  stamps: Record<string, string>;
  lastMoves: HeadMove[];
}

// Two moves can look alike, such as checkouts within one second. Several in a row do not.
const MOVES_KEPT = 5;

/** `watched` files count as uncommitted even if git ignores them. */
export async function readWorkState(git: Git, watched: readonly string[]): Promise<WorkState> {
  const [checkout, lastMoves] = await Promise.all([readCheckout(git), headMoves(git, MOVES_KEPT)]);
  const present = watched.filter((path) => stampOf(git, path) !== "");
  const extra = present.map((path): ChangedEntry => ({ path, before: NO_FILE, after: { mode: "100644" } }));
  const entries = overlay(extra, checkout.entries);
  const stamps = Object.fromEntries(entries.map(({ path }) => [path, stampOf(git, path)]));
  return { ...checkout, entries, stamps, lastMoves };
}

/** Changes whenever the file does. Empty if there is no such file. */
export function stampOf(git: Git, path: string): string {
  try {
    const { size, mtimeMs, ctimeMs } = lstatSync(join(git.directory, path));
    return `${size} ${mtimeMs} ${ctimeMs}`;
  } catch {
    return "";
  }
}

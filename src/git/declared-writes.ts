import { globTest } from "../config/globs";
import { withPatternLimit } from "../config/patterns";
import type { DirtyPath } from "./status";

export interface Declaration {
  /** Globs, relative to `folder`. */
  writes: readonly string[];
  /** With its final `/`; by default the root. */
  folder?: string;
  /** Further paths, relative to the root. */
  paths?: readonly string[];
  /** Paths that are the user's whatever was declared: those changed before the command, or saved during it. */
  usersOwn: ReadonlySet<string>;
}

/** The changes that may be committed or undone after a command. Any other could be the user's own work. */
export function declaredWrites(changes: readonly DirtyPath[], declaration: Declaration): DirtyPath[] {
  const { writes, folder = "", usersOwn } = declaration;
  const [named, matches] = [new Set(declaration.paths), globTest(writes)];
  const isDeclared = (path: string) =>
    named.has(path) || (path.startsWith(folder) && matches(path.slice(folder.length)));
  return withPatternLimit(changes.length, () =>
    changes.filter(({ path, state }) => state !== "unwatched" && !usersOwn.has(path) && isDeclared(path)),
  );
}

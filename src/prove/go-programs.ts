import { dirname, join, posix } from "node:path";
import { namesIn } from "../store/files";
import type { Version } from "./detect";
import { folderOf, type Side } from "./tree";
import type { Worktree } from "./worktree";

/**
 * Where to keep the test program of a file's package, and the options that put it there. Linking is most of a quick
 * `go test`, and Go links a kept program again only if what it is built from has changed. `kind` says whose tests it holds.
 */
export async function keptProgram({ directory, workshop }: Worktree, test: Version, kind: Side | `${Side}-planted`) {
  const folder = folderOf(test.path);
  // Some tests know themselves by this ending.
  const name = `${posix.basename(folder) || "main"}.test${process.platform === "win32" ? ".exe" : ""}`;
  const path = join(`${directory}-programs`, kind, folder, name);
  if (!(await namesIn(dirname(path))).includes(name)) await workshop.folder.grew();
  // Go adds debugging data to a kept program, which would double the time of a link.
  const hasOwnFlags = `${test.command} ${workshop.env.GOFLAGS ?? ""}`.includes("-ldflags");
  return { path, options: [`-o=${path}`, ...(hasOwnFlags ? [] : ["-ldflags=-w"])] };
}

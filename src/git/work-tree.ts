import { writeFile } from "node:fs/promises";
import { type Git, gitFailure } from "./git";
import { requireHead } from "./repository";

const FROM_INPUT = ["--pathspec-from-file=-", "--pathspec-file-nul"];
const PATHS_A_COMMAND = 100;

const literal = (path: string) => `:(literal)${path}`;
const inputOf = (paths: readonly string[]) => ({ input: paths.map((path) => `${literal(path)}\0`).join("") });

/** Commits exactly these paths, whatever else is staged, and returns the SHA. If git refuses, the files stay. */
export async function commitPaths(git: Git, paths: readonly string[], message: string): Promise<string> {
  await git.bytes(["update-index", "--add", "--remove", "-z", "--stdin"], { input: `${paths.join("\0")}\0` });
  const args = ["commit", "--quiet", "--only", "--cleanup=whitespace", `--message=${message}`, ...FROM_INPUT];
  const result = await git.run(args, inputOf(paths));
  if (result.exitCode === 0) return requireHead(git);
  await git.run(["reset", "--quiet", ...FROM_INPUT], inputOf(paths));
  throw gitFailure(args, result);
}

/** Brings tracked paths back to HEAD, after saving their changes as a patch for `git apply`. */
export async function restorePaths(git: Git, paths: readonly string[], patchFile: string): Promise<void> {
  const patches: Buffer[] = [];
  // A diff takes its paths only as arguments.
  for (let start = 0; start < paths.length; start += PATHS_A_COMMAND) {
    const batch = paths.slice(start, start + PATHS_A_COMMAND).map(literal);
    patches.push(await git.bytes(["diff-index", "--patch", "--binary", "HEAD", "--", ...batch]));
  }
  await writeFile(patchFile, Buffer.concat(patches), { mode: 0o600 });
  await restoreFromHead(git, paths);
}

export async function restoreFromHead(git: Git, paths: readonly string[]): Promise<void> {
  const restore = ["restore", "--source=HEAD", "--staged", "--worktree", "--no-recurse-submodules"];
  await git.bytes([...restore, ...FROM_INPUT], inputOf(paths));
}

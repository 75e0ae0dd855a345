import { type Git, gitComplaint, gitFailure, type GitResult } from "./git";

export type FetchResult = { state: "fetched" | "no-such-branch" } | { state: "failed"; reason: string };

// Progress keeps a long fetch from looking silent. The rest keeps the user's settings from touching other refs.
const FETCH = ["fetch", "--progress", "--no-tags", "--no-prune", "--no-recurse-submodules", "--no-write-fetch-head"];

/** Fetches from a remote or a URL, and changes no ref but those that the refspecs name. */
export function fetchRefs(git: Git, source: string, refspecs: readonly string[]): Promise<GitResult> {
  // A ref's log tells the commits that its author has since replaced from the user's own.
  const options = { network: true, config: { "core.logAllRefUpdates": "always" } };
  return git.run([...FETCH, "--no-auto-gc", "--refmap=", "--", source, ...refspecs], options);
}

export async function fetchBranch(git: Git, source: string, branch: string, ref: string): Promise<FetchResult> {
  const result = await fetchRefs(git, source, [`+refs/heads/${branch}:${ref}`]);
  if (result.exitCode === 0) return { state: "fetched" };
  if (result.stderr.includes("couldn't find remote ref")) return { state: "no-such-branch" };
  return { state: "failed", reason: gitComplaint(result) };
}

/** Asks a remote for its default branch, which a single-branch clone or an added remote does not know. */
export async function askDefaultBranch(git: Git, remote: string): Promise<string | undefined> {
  const { stdout } = await git.run(["ls-remote", "--symref", "--", remote, "HEAD"], { network: true });
  return /^ref: refs\/heads\/(\S+)\tHEAD$/m.exec(stdout.toString())?.[1];
}

/** Does what a clone does, so that commands that stay off the network find the same base. */
export async function recordDefaultBranch(git: Git, remote: string, branch: string): Promise<void> {
  await git
    .with({ hooks: false })
    .bytes(["symbolic-ref", `refs/remotes/${remote}/HEAD`, `refs/remotes/${remote}/${branch}`]);
}

export async function fetchFullHistory(git: Git, remote: string): Promise<void> {
  const args = [...FETCH, "--unshallow", "--", remote];
  const result = await git.run(args, { network: true });
  if (result.exitCode !== 0) throw gitFailure(args, result);
}

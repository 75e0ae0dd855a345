import type { Git } from "./git";

export interface Remote {
  name: string;
  url: string;
}

export interface Branch {
  /** As a user writes it: `main` or `origin/main`. */
  name: string;
  sha: string;
  /** The branch's name without its remote. */
  branch: string;
  /** Absent for a local branch. */
  remote?: string;
}

export interface Refs {
  branches: Branch[];
  remotes: Remote[];
  /** The checked-out branch; absent when HEAD is detached or unborn. */
  current?: string;
  /** The remote that holds the base: `upstream`, else the current branch's own, else `origin`, else the only one. */
  remote?: Remote;
  /** That remote's default branch, where the clone knows it. */
  remoteDefault?: Branch;
}

/** All branches and remotes, read without the network. */
export async function readRefs(git: Git): Promise<Refs> {
  const format = "--format=%(HEAD)%00%(refname)%00%(objectname)%00%(symref)%00%(upstream:remotename)";
  const [listing, remotes] = await Promise.all([
    git.text(["for-each-ref", "--sort=-committerdate", format, "refs/heads", "refs/remotes"]),
    readRemotes(git),
  ]);
  const rows = listing.split("\n").flatMap((line) => {
    const [marker, ref, sha = "", target = "", upstreamRemote] = line.split("\0");
    return ref ? [{ isCurrent: marker === "*", ref, sha, target, upstreamRemote }] : [];
  });
  const current = rows.find((row) => row.isCurrent);
  const remote =
    ["upstream", current?.upstreamRemote, "origin"].flatMap((name) => remotes.filter((it) => it.name === name))[0] ??
    (remotes.length === 1 ? remotes[0] : undefined);
  const remoteHead = rows.find((row) => row.ref === `refs/remotes/${remote?.name ?? "origin"}/HEAD` && row.target);
  return {
    branches: rows.filter((row) => !row.target).map((row) => toBranch(row.ref, row.sha, remotes)),
    remotes,
    current: current?.ref.replace(/^refs\/heads\//, ""),
    remote,
    remoteDefault: remoteHead && toBranch(remoteHead.target, remoteHead.sha, remotes),
  };
}

async function readRemotes(git: Git): Promise<Remote[]> {
  const { stdout } = await git.run(["config", "-z", "--get-regexp", "^remote\\..*\\.url$"]);
  return [...stdout.toString().matchAll(/(?<=^|\0)remote\.([^\n]+)\.url\n([^\0]*)\0/g)].map(
    ([, name = "", url = ""]) => ({
      name,
      url,
    }),
  );
}

function toBranch(ref: string, sha: string, remotes: readonly Remote[]): Branch {
  const name = ref.replace(/^refs\/(heads|remotes)\//, "");
  if (ref.startsWith("refs/heads/")) return { name, sha, branch: name };
  const remote = remotes.find((it) => name.startsWith(`${it.name}/`))?.name ?? name.split("/", 1).join();
  return { name, sha, branch: name.slice(remote.length + 1), remote };
}

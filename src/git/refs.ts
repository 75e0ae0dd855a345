import type { Git } from "./git";
import { readSettings, type Setting } from "./settings";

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
  /** The base that the user chose for a local branch. */
  chosenBase?: string;
}

export interface Refs {
  branches: Branch[];
  remotes: Remote[];
  /** The checked-out branch; absent when HEAD is detached or unborn. */
  current?: string;
  /** The remote that holds the base. It never depends on the checked-out branch, which may be a contributor's. */
  remote?: Remote;
  /** That remote's default branch, where the clone knows it. */
  remoteDefault?: Branch;
  /** The default branch of `origin`, which as a fork has that of its parent. */
  originDefault?: Branch;
}

export const TRUNKS = ["main", "master"];

/** All branches and remotes, read without the network. */
export async function readRefs(git: Git): Promise<Refs> {
  const format = "--format=%(HEAD)%00%(refname)%00%(objectname)%00%(symref)%00%(upstream:remotename)";
  const [listing, settings] = await Promise.all([
    git.text(["for-each-ref", "--sort=-committerdate", format, "refs/heads", "refs/remotes"]),
    readSettings(git),
  ]);
  const remotes = valuesIn(settings, /^remote\.(.+)\.url$/).map(([name, url]) => ({ name, url }));
  const choices = new Map(
    valuesIn(settings, /^branch\.(.+)\.premergebase$/).map(([name, base]) => [`refs/heads/${name}`, base]),
  );
  const rows = listing.split("\n").flatMap((line) => {
    const [marker, ref, sha = "", target = "", upstreamRemote] = line.split("\0");
    return ref ? [{ isCurrent: marker === "*", ref, sha, target, upstreamRemote }] : [];
  });
  const current = rows.find((row) => row.isCurrent);
  const trunk = TRUNKS.flatMap((name) => rows.filter((row) => row.ref === `refs/heads/${name}`))[0];
  // A clone's first remote is where it came from. Beside a trunk that tracks nothing, it could be anyone's.
  const candidates = ["upstream", trunk?.upstreamRemote, "origin", trunk ? undefined : remotes[0]?.name];
  const [remote] = candidates.flatMap((name) => remotes.filter((it) => it.name === name));
  const defaultOf = (name = "origin") => {
    const head = rows.find((row) => row.ref === `refs/remotes/${name}/HEAD` && row.target);
    return head && toBranch(head.target, head.sha, remotes);
  };
  return {
    branches: rows
      .filter((row) => !row.target)
      .map(({ ref, sha }) => ({ ...toBranch(ref, sha, remotes), chosenBase: choices.get(ref) })),
    remotes,
    current: current?.ref.replace(/^refs\/heads\//, ""),
    remote,
    remoteDefault: defaultOf(remote?.name),
    originDefault: defaultOf(),
  };
}

/** The subsection and the value of each setting with such a key. */
function valuesIn(settings: readonly Setting[], pattern: RegExp): [name: string, value: string][] {
  return settings.flatMap(([key, value]) => (pattern.test(key) ? [[key.replace(pattern, "$1"), value]] : []));
}

function toBranch(ref: string, sha: string, remotes: readonly Remote[]): Branch {
  const name = ref.replace(/^refs\/(heads|remotes)\//, "");
  if (ref.startsWith("refs/heads/")) return { name, sha, branch: name };
  const remote = remotes.find((it) => name.startsWith(`${it.name}/`))?.name ?? name.split("/", 1).join();
  return { name, sha, branch: name.slice(remote.length + 1), remote };
}

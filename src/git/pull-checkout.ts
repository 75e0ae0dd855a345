import { PremergeError } from "../errors";
import { listSome } from "../text/format";
import { type Git, gitFailure } from "./git";
import { isAncestor } from "./merge";
import { pullHeadRef } from "./pull-refs";
import { fetchBranch, fetchRefs } from "./remote";
import { resolveCommit } from "./repository";
import { operationUnderWay, readStatus } from "./status";

interface Head {
  number: number;
  headBranch: string;
  /** Its branch is in the remote's own repository, and so can be pushed to. */
  onRemote: boolean;
}

/** Checks a pull request out. A local branch is only ever moved forward; `diverged` says that it had other commits. */
export async function checkOutPullRequest(git: Git, remote: string, head: Head) {
  await refuseUnfinishedWork(git);
  const { branch, source, sha } = (await fetchOwnBranch(git, remote, head)) ?? (await fetchAsPull(git, remote, head));
  const local = await resolveCommit(git, `refs/heads/${branch}`);
  const diverged = local !== undefined && !(await isAncestor(git, local, sha));
  // An ignored file is still the user's work.
  const target = diverged ? [branch] : ["--no-track", "--force-create", branch, sha];
  await git.bytes(["switch", "--no-overwrite-ignore", "--no-guess", "--no-recurse-submodules", ...target]);
  const upstream = { [`branch.${branch}.remote`]: remote, [`branch.${branch}.merge`]: source };
  for (const [key, value] of local === undefined ? Object.entries(upstream) : []) {
    await git.bytes(["config", key, value], { allowConfig: [key] });
  }
  return { branch, diverged };
}

async function refuseUnfinishedWork(git: Git): Promise<void> {
  const [operation, { dirty }] = await Promise.all([operationUnderWay(git), readStatus(git)]);
  if (operation) throw new PremergeError("dirty", `A git ${operation} is under way.`, "Finish or abort it first.");
  if (dirty.length === 0) return;
  throw new PremergeError(
    "dirty",
    `Nothing was checked out, because of uncommitted changes in ${listSome(dirty.map(({ path }) => path))}.`,
    "Commit or stash them. Reviewing needs no checkout.",
  );
}

async function fetchOwnBranch(git: Git, remote: string, { headBranch: branch, onRemote }: Head) {
  // Git would take such a name for an option, or for the previous branch.
  if (!onRemote || /^-|^HEAD$|@\{/.test(branch)) return undefined;
  const tracking = `refs/remotes/${remote}/${branch}`;
  const fetched = await fetchBranch(git, remote, branch, tracking);
  const sha = fetched.state === "fetched" ? await resolveCommit(git, tracking) : undefined;
  return sha === undefined ? undefined : { branch, source: `refs/heads/${branch}`, sha };
}

/** A fork's branch is often called `main`, so it gets a name of its own. */
async function fetchAsPull(git: Git, remote: string, { number }: Head) {
  const [source, ref] = [`refs/pull/${number}/head`, pullHeadRef(number)];
  const result = await fetchRefs(git, remote, [`+${source}:${ref}`]);
  const sha = result.exitCode === 0 ? await resolveCommit(git, ref) : undefined;
  if (sha === undefined) throw gitFailure(["fetch"], result);
  return { branch: `pr/${number}`, source, sha };
}

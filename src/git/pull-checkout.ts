import { PremergeError } from "../errors";
import { listSome } from "../text/format";
import { type Git, gitComplaint, gitFailure } from "./git";
import {
  inOneLine,
  keepBackup,
  type Obstacle,
  obstacleTo,
  orphansOfHead,
  unfinishedOperation,
  workTreeOf,
} from "./guard";
import { isAncestor } from "./merge";
import { pullHeadRef } from "./pull-refs";
import { fetchBranch, fetchRefs } from "./remote";
import { currentBranch, requireHead, resolveCommit } from "./repository";
import { readStatus } from "./status";
import { undoMove } from "./undo";

interface Head {
  number: number;
  headBranch: string;
  /** Its branch is in the remote's own repository, and so can be pushed to. */
  onRemote: boolean;
}

/**
 * Checks a pull request out. A local branch with commits of its own stays where it is, which `diverged` says. One with
 * only commits that the author has since replaced follows the author, and `backup` keeps those.
 */
export async function checkOutPullRequest(asker: Git, remote: string, head: Head) {
  refuse((await unfinishedOperation(asker)) ?? (await orphansOfHead(asker)));
  const fetched = (await fetchOwnBranch(asker, remote, head)) ?? (await fetchAsPull(asker, remote, head));
  const { branch, source, ref, sha } = fetched;
  // The pull request's own hooks would run at once. And a cancel must not cut the move short.
  const git = asker.with({ hooks: false, signal: undefined });
  const [local, from, current] = await Promise.all([
    resolveCommit(git, `refs/heads/${branch}`),
    requireHead(git),
    currentBranch(git),
  ]);
  const left = local === undefined || (await isAncestor(git, local, sha)) ? undefined : local;
  const diverged = left !== undefined && (await git.answer(["merge-base", "--fork-point", ref, left])) !== left;
  const move = { from, to: diverged ? left : sha };
  refuse(branch === current ? undefined : await inUseElsewhere(git, branch));
  refuse((await uncommittedWork(git)) ?? (await obstacleTo(git, move)));

  const backup = left === undefined || diverged ? undefined : await keepBackup(git, branch, left);
  const target = diverged ? [branch] : ["--no-track", "--force-create", branch, sha];
  const result = await git.run(["switch", "--no-overwrite-ignore", "--no-guess", "--no-recurse-submodules", ...target]);
  if (result.exitCode !== 0) {
    const remains = await undoMove(git, move, current);
    const problem = `The checkout failed: ${gitComplaint(result)}. ${remains ? inOneLine(remains) : "Nothing was changed."}`;
    throw new PremergeError("git-failed", problem, remains?.remedy ?? "Fix that and run it again.");
  }
  const upstream = { [`branch.${branch}.remote`]: remote, [`branch.${branch}.merge`]: source };
  for (const [key, value] of local === undefined ? Object.entries(upstream) : []) {
    await git.bytes(["config", key, value], { allowConfig: [key] });
  }
  return { branch, diverged, backup };
}

function refuse(obstacle: Obstacle | undefined): void {
  if (obstacle) throw new PremergeError("dirty", `Nothing was checked out. ${inOneLine(obstacle)}`, obstacle.remedy);
}

async function inUseElsewhere(git: Git, branch: string): Promise<Obstacle | undefined> {
  const directory = await workTreeOf(git, branch);
  if (directory === undefined) return undefined;
  return {
    message: `${branch} is checked out in ${directory}.`,
    remedy: "Check the pull request out there.",
    files: [],
  };
}

async function uncommittedWork(git: Git): Promise<Obstacle | undefined> {
  const paths = (await readStatus(git)).dirty.map(({ path }) => path);
  if (paths.length === 0) return undefined;
  const message = `There are uncommitted changes in ${listSome(paths)}.`;
  return { message, remedy: "Commit or stash them. Reviewing needs no checkout.", files: [] };
}

async function fetchOwnBranch(git: Git, remote: string, { headBranch: branch, onRemote }: Head) {
  // Git would take such a name for an option, or for the previous branch.
  if (!onRemote || /^-|^HEAD$|@\{/.test(branch)) return undefined;
  const tracking = `refs/remotes/${remote}/${branch}`;
  const fetched = await fetchBranch(git, remote, branch, tracking);
  const sha = fetched.state === "fetched" ? await resolveCommit(git, tracking) : undefined;
  return sha === undefined ? undefined : { branch, source: `refs/heads/${branch}`, ref: tracking, sha };
}

/** A fork's branch is often called `main`, so it gets a name of its own. */
async function fetchAsPull(git: Git, remote: string, { number }: Head) {
  const [source, ref] = [`refs/pull/${number}/head`, pullHeadRef(number)];
  const result = await fetchRefs(git, remote, [`+${source}:${ref}`]);
  const sha = result.exitCode === 0 ? await resolveCommit(git, ref) : undefined;
  if (sha === undefined) throw gitFailure(["fetch"], result);
  return { branch: `pr/${number}`, source, ref, sha };
}

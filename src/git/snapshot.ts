import { ReadingBudget } from "../change/content";
import { LIMITS } from "../change/limits";
import type { Snapshot } from "../change/model";
import { contextPaths, policyPaths } from "../change/related-paths";
import { pairRenames } from "../change/renames";
import { type OpenSnapshot, type TreeReader, UnchangedFiles } from "../change/unchanged";
import { readAcknowledgedFiles } from "./acknowledged";
import { type ChangedEntry, committedEntries, overlay, uncommittedEntries } from "./changed-entries";
import { readEntries } from "./entry-contents";
import type { Git } from "./git";
import { historyBetween } from "./history";
import { countCommits } from "./merge";
import { readFilesAt } from "./objects";
import { mergeBase, type Repository } from "./repository";

export interface SnapshotRequest {
  /** The base branch at its tip. */
  base: { name: string; sha: string };
  head: string;
  /** Lay uncommitted and untracked work over `head`, which must then be HEAD. */
  includeWorkTree?: boolean;
}

/** Reads a change from its merge base, with the same number of git processes whatever its size. */
export async function readSnapshot(repository: Repository, request: SnapshotRequest): Promise<OpenSnapshot> {
  const { git } = repository;
  const { base, head } = request;
  const readCommitted = async () => {
    const history = await historyBetween(git, base.sha, head);
    const forkPoint = history.forkPoint ?? (await mergeBase(repository, base, head));
    return { forkPoint, commits: history.commits, committed: await committedEntries(git, forkPoint, head) };
  };
  const [{ forkPoint, commits, committed }, uncommitted] = await Promise.all([
    readCommitted(),
    request.includeWorkTree ? uncommittedEntries(git) : [],
  ]);
  const snapshot = await snapshotOf(git, {
    base: forkPoint,
    head,
    policyAt: base.sha,
    commits,
    committed,
    uncommitted,
  });
  const isCut = commits.length >= LIMITS.commits;
  return { ...snapshot, commitCount: isCut ? await countCommits(git, `${base.sha}..${head}`) : commits.length };
}

/** Which files differ between two states, before they are read. */
export interface Difference extends Pick<Snapshot, "base" | "head" | "commits"> {
  /** The commit whose policy applies. */
  policyAt: string;
  committed: readonly ChangedEntry[];
  uncommitted: readonly ChangedEntry[];
}

export async function snapshotOf(git: Git, difference: Difference): Promise<OpenSnapshot> {
  const { base, head, policyAt, commits, committed, uncommitted } = difference;
  const all = overlay(committed, uncommitted);
  const entries = all.slice(0, LIMITS.files);
  const paths = entries.flatMap(({ path, oldPath }) => (oldPath === undefined ? [path] : [path, oldPath]));
  const budget = new ReadingBudget();
  const [files, policy, context] = await Promise.all([
    readEntries(git, entries, budget),
    readFilesAt(git, policyAt, policyPaths(paths)),
    readFilesAt(git, head, contextPaths(paths)),
  ]);
  const history = await readAcknowledgedFiles(git, { base, head, commits, files });
  const tooMany = all.length > entries.length && `Only ${entries.length} of ${all.length} changed files were read.`;
  return {
    base,
    head,
    files: uncommitted.length > 0 ? pairRenames(files) : files,
    incomplete: tooMany || budget.exhausted,
    uncommitted: uncommitted.map(({ path }) => path),
    commits,
    policy,
    context,
    ...(history.size > 0 && { history }),
    unchanged: new UnchangedFiles(treeReader(git, base)),
  };
}

export function treeReader(git: Git, commit: string): TreeReader {
  return {
    list: () => git.fields(["ls-tree", "-r", "-z", "--name-only", "--full-tree", commit]),
    read: (wanted) => readFilesAt(git, commit, wanted),
  };
}

/** Stands for the parent of a repository's first commit. */
export async function emptyTree(git: Git): Promise<string> {
  return (await git.text(["hash-object", "-t", "tree", "--stdin"])).trim();
}

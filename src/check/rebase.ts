import { countCommits } from "../git/merge";
import { fastForward, rebaseOrAbort, rebaseUntilConflict } from "../git/rebase";
import { requireWorkTree } from "../git/repository";
import { withWorkTreeLock } from "../store/lock";
import { repositoryDataDirectory } from "../store/records";
import { count, shortSha } from "../text/format";
import type { BranchContext } from "./context";
import { localCopyOf } from "./fetch-base";
import type { Problem } from "./model";
import { inspectWorkTree, onBaseProblem } from "./preflight";
import { checkRebase, type Comparison, conflictFiles, describeStatus } from "./rebase-check";

export type RebaseOutcome =
  | { outcome: "rebased"; message: string; backup: string; warnings: string[] }
  | { outcome: "not-needed" | "declined"; message: string }
  | { outcome: "stopped"; problem: Problem };

/** Runs an action that changes the work tree, unless another is running. */
export function exclusively<T>({ repository }: BranchContext, action: () => Promise<T>): Promise<T> {
  return withWorkTreeLock(repositoryDataDirectory(repository), requireWorkTree(repository), action);
}

/** The whole Rebase onto Base command. It asks first unless `confirmed`. */
export function rebaseOntoBase(context: BranchContext, confirmed: boolean): Promise<RebaseOutcome> {
  return exclusively(context, async () => {
    const tree = await inspectWorkTree(context.repository, context.hints);
    if (tree.problem) return { outcome: "stopped", problem: tree.problem };
    const comparison = await checkRebase(context, tree.refs);
    const problem = onBaseProblem(comparison.fetched.refs, comparison.fetched.base);
    return problem ? { outcome: "stopped", problem } : rebase(context, tree.branch, comparison, confirmed);
  });
}

/** Rebases a branch whose tree is clean. */
export async function rebase(
  context: BranchContext,
  branch: string,
  comparison: Comparison,
  confirmed: boolean,
): Promise<RebaseOutcome> {
  const { git } = context.repository;
  const { status } = comparison;
  const { base, head } = status;
  const warnings = status.behind > 0 ? await rewriteWarnings(context, `${base.sha}..${head}`) : [];
  if (!confirmed) {
    if (status.behind === 0) return { outcome: "not-needed", message: describeStatus(status) };
    const details = [describeStatus(status), ...warnings];
    const message = `Rebase ${branch} onto ${base.name}?`;
    const accepted = await context.confirm({ id: "rebase", message, details, accept: "Rebase" });
    if (!accepted) return { outcome: "declined", message: "The branch was not rebased." };
  }
  const problem = await updateLocalBase(context, comparison);
  if (problem) return { outcome: "stopped", problem };
  if (status.behind === 0) return { outcome: "not-needed", message: describeStatus(status) };
  // The question may have been open for a long time.
  const now = await inspectWorkTree(context.repository, context.hints);
  if (now.problem) return { outcome: "stopped", problem: now.problem };
  if (now.refs.branches.find(({ name }) => name === now.branch)?.sha !== head || now.branch !== branch) {
    return { outcome: "stopped", problem: failure("HEAD moved before the rebase began.", "Run it again.") };
  }

  context.progress(`Rebasing onto ${base.name}`);
  const backup = `refs/premerge/backup/${branch}-${shortSha(head)}`;
  await git.bytes(["update-ref", backup, head]);
  const attempt = await rebaseOrAbort(git, base.sha);
  if (attempt.state === "rebased") {
    if (status.stale !== undefined) warnings.push(`The branch may still be behind: ${status.stale}.`);
    const message = `Rebased ${branch} onto ${base.name}. The old commits are kept at ${backup}.`;
    return { outcome: "rebased", message, backup, warnings };
  }
  if (attempt.state === "conflicts") {
    return { outcome: "stopped", problem: await offerToResolve(context, comparison, attempt.paths) };
  }
  const message = `The rebase failed, and nothing was changed: ${attempt.reason}.`;
  return { outcome: "stopped", problem: failure(message, "Fix that and run it again.") };
}

function failure(message: string, remedy: string): Problem {
  return { code: "rebase-failed", message, remedy, files: [] };
}

async function rewriteWarnings({ repository: { git } }: BranchContext, range: string): Promise<string[]> {
  const [all, unpushed, merges] = await Promise.all([
    countCommits(git, range),
    countCommits(git, range, "--not", "--remotes"),
    countCommits(git, "--merges", range),
  ]);
  const pushed = `The rebase rewrites ${count(all - unpushed, "pushed commit")}: push with --force-with-lease after it.`;
  return [
    ...(all > unpushed ? [pushed] : []),
    ...(merges > 0 ? [`The rebase drops ${count(merges, "merge commit")}, with any edits made only there.`] : []),
  ];
}

async function updateLocalBase(context: BranchContext, { fetched }: Comparison): Promise<Problem | undefined> {
  const local = localCopyOf(fetched.refs, fetched.base);
  if (!local) return undefined;
  const reason = await fastForward(context.repository.git, local, fetched.base.sha);
  if (reason === undefined) return undefined;
  const message = `Your ${local.name} cannot be fast-forwarded to ${fetched.base.name}: ${reason}.`;
  return failure(message, `Move that work to another branch, update ${local.name} and run this again.`);
}

/** The first attempt was undone, so nothing is half-finished while the question waits. */
async function offerToResolve(context: BranchContext, { status }: Comparison, paths: string[]): Promise<Problem> {
  const commitsOf = (path: string) => status.conflicts.find((it) => it.path === path)?.commits ?? [];
  const files = conflictFiles(paths.map((path) => ({ path, commits: commitsOf(path) })));
  const message = `Rebasing onto ${status.base.name} conflicts in ${count(paths.length, "file")}.`;
  const question = { message: `${message} Resolve them in the editor?`, details: paths, accept: "Resolve Conflicts" };
  if (!(await context.confirm({ id: "resolve", ...question }))) {
    const remedy = `Nothing was changed. To resolve them, run git rebase ${shortSha(status.base.sha)}.`;
    return { code: "conflict", message, remedy, files };
  }
  await rebaseUntilConflict(context.repository.git, status.base.sha);
  const remedy = "Resolve them and run git rebase --continue, or undo the rebase with git rebase --abort.";
  return { code: "operation-under-way", message, remedy, files };
}

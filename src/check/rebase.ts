import { authorshipOf } from "../git/authors";
import type { Git } from "../git/git";
import { keepBackup, obstacleTo } from "../git/guard";
import { countCommits } from "../git/merge";
import { fastForward, rebaseOrAbort, rebaseUntilConflict, whyNotFastForward } from "../git/rebase";
import { requireWorkTree } from "../git/repository";
import { undoMove } from "../git/undo";
import { withWorkTreeLock } from "../store/lock";
import { repositoryDataDirectory } from "../store/records";
import { count, listSome, shortSha } from "../text/format";
import type { BranchContext } from "./context";
import { localCopyOf } from "./fetch-base";
import type { Problem } from "./model";
import { inspectWorkTree, onBaseProblem } from "./preflight";
import { checkRebase, type Comparison, conflictFiles, describeStatus, type RebaseStatus } from "./rebase-check";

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
  // The hooks of someone else's branch may be its own code. And a cancel must not cut a move short.
  const { otherAuthor } = await authorshipOf(context.repository.git, base.sha, head);
  const git = context.repository.git.with({ hooks: otherAuthor === undefined, signal: undefined });
  const problem = await localBaseProblem(git, comparison, status.behind === 0 ? fastForward : whyNotFastForward);
  if (problem) return { outcome: "stopped", problem };
  if (status.behind === 0) return { outcome: "not-needed", message: describeStatus(status) };
  const unfit = await lastLook(context, branch, status);
  if (unfit) return { outcome: "stopped", problem: unfit };

  context.progress(`Rebasing onto ${base.name}`);
  const backup = await keepBackup(git, branch, head);
  const attempt = await rebaseOrAbort(git, base.sha);
  if (attempt.state === "rebased") {
    // Only now, so that a rebase that fails has changed nothing.
    const notMoved = await localBaseProblem(git, comparison, fastForward);
    if (notMoved) warnings.push(notMoved.message);
    if (status.stale !== undefined) warnings.push(`The branch may still be behind: ${status.stale}.`);
    const message = `Rebased ${branch} onto ${base.name}. The old commits are kept at ${backup}.`;
    return { outcome: "rebased", message, backup, warnings };
  }
  const left = await undoMove(git, moveOf(status), branch);
  if (left) {
    const cause = attempt.state === "failed" ? attempt.reason : `it conflicts in ${listSome(attempt.paths)}`;
    const message = `The rebase failed and was not fully undone: ${cause}. ${left.message} Your commits are kept at ${backup}.`;
    return { outcome: "stopped", problem: { code: "rebase-failed", ...left, message } };
  }
  if (attempt.state === "conflicts") {
    return { outcome: "stopped", problem: await offerToResolve(context, git, branch, comparison, attempt.paths) };
  }
  const message = `The rebase failed, and nothing was changed: ${attempt.reason}.`;
  return { outcome: "stopped", problem: failure(message, "Fix that and run it again.") };
}

const moveOf = ({ head, base }: RebaseStatus) => ({ from: head, to: base.sha, replays: true });

/** What stands in the way right now. A question may have been open for a long time. */
async function lastLook(context: BranchContext, branch: string, status: RebaseStatus): Promise<Problem | undefined> {
  const now = await inspectWorkTree(context.repository, context.hints);
  if (now.problem) return now.problem;
  if (now.refs.branches.find(({ name }) => name === now.branch)?.sha !== status.head || now.branch !== branch) {
    return failure("HEAD moved before the rebase began.", "Run it again.");
  }
  const obstacle = await obstacleTo(context.repository.git, moveOf(status));
  return obstacle && { code: "rebase-failed", ...obstacle };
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
    ...(merges > 0 ? [`The rebase drops ${count(merges, "merge commit")}.`] : []),
  ];
}

/** `step` moves the user's own copy of the base forward, or only asks whether that would work. */
async function localBaseProblem(git: Git, { fetched }: Comparison, step: typeof fastForward) {
  const local = localCopyOf(fetched.refs, fetched.base);
  const reason = local && (await step(git, local, fetched.base.sha));
  if (!local || reason === undefined) return undefined;
  const message = `Your ${local.name} cannot be fast-forwarded to ${fetched.base.name}. ${reason}`;
  return failure(message, `Move that work to another branch, update ${local.name} and run this again.`);
}

/** The first attempt was undone, so nothing is half-finished while the question waits. */
async function offerToResolve(
  context: BranchContext,
  git: Git,
  branch: string,
  { status }: Comparison,
  paths: string[],
): Promise<Problem> {
  const commitsOf = (path: string) => status.conflicts.find((it) => it.path === path)?.commits ?? [];
  const files = conflictFiles(paths.map((path) => ({ path, commits: commitsOf(path) })));
  const message = `Rebasing onto ${status.base.name} conflicts in ${count(paths.length, "file")}.`;
  const question = { message: `${message} Resolve them in the editor?`, details: paths, accept: "Resolve Conflicts" };
  if (!(await context.confirm({ id: "resolve", ...question }))) {
    const remedy = `Nothing was changed. To resolve them, run git rebase ${shortSha(status.base.sha)}.`;
    return { code: "conflict", message, remedy, files };
  }
  const unfit = await lastLook(context, branch, status);
  if (unfit) return unfit;
  await rebaseUntilConflict(git, status.base.sha);
  const remedy = "Resolve them and run git rebase --continue, or undo the rebase with git rebase --abort.";
  return { code: "operation-under-way", message, remedy, files };
}

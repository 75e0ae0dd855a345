import { existsSync } from "node:fs";
import { readFile, rm } from "node:fs/promises";
import { join } from "node:path";
import { commandEnvironment } from "../process/environment";
import { quoteArgument } from "../process/quote";
import { runShell } from "../process/shell";
import { type Git, gitComplaint } from "./git";
import { inOneLine, obstacleTo, workTreeOf } from "./guard";
import { isAncestor } from "./merge";
import type { Branch } from "./refs";
import { gitDirectoryOf } from "./status";
import { undoMove } from "./undo";

/** Why a local branch cannot be moved forward, if it cannot. */
export async function whyNotFastForward(git: Git, local: Branch, to: string): Promise<string | undefined> {
  if (await isAncestor(git, to, local.sha)) return undefined;
  if (!(await isAncestor(git, local.sha, to))) return "It has commits of its own.";
  const directory = await workTreeOf(git, local.name);
  if (directory === undefined) return undefined;
  if (!existsSync(directory)) return `It is checked out in ${directory}, which is gone.`;
  const obstacle = await obstacleTo(git.with({ directory }), { from: local.sha, to });
  return obstacle && `It is checked out in ${directory}. ${inOneLine(obstacle)}`;
}

/** Moves a local branch forward, in its own worktree if it is checked out. Returns why it could not, if so. */
export async function fastForward(git: Git, local: Branch, to: string): Promise<string | undefined> {
  if (await isAncestor(git, to, local.sha)) return undefined;
  const refusal = await whyNotFastForward(git, local, to);
  if (refusal !== undefined) return refusal;
  const directory = await workTreeOf(git, local.name);
  if (directory === undefined) {
    // With the old value given, git refuses if the branch has moved meanwhile.
    const result = await git.run(["update-ref", "-m", "fast-forward", `refs/heads/${local.name}`, to, local.sha]);
    return result.exitCode === 0 ? undefined : `Git said: ${gitComplaint(result)}.`;
  }
  const there = git.with({ directory });
  const result = await there.run(["merge", "--ff-only", "--no-autostash", "--no-overwrite-ignore", to]);
  if (result.exitCode === 0) return undefined;
  const left = await undoMove(there, { from: local.sha, to }, local.name);
  return `In ${directory}, git said: ${gitComplaint(result)}.${left ? ` ${inOneLine(left)}` : ""}`;
}

export type RebaseAttempt =
  { state: "rebased" } | { state: "conflicts"; paths: string[] } | { state: "failed"; reason: string };

// Each overrides a user setting that would stash work, move other branches or rewrite more than was asked.
const REBASE = "rebase --merge --no-autostash --no-autosquash --no-fork-point";
const SETTINGS = { "rebase.updateRefs": "false", "rebase.rebaseMerges": "false" };

/**
 * Rebases the current branch, or aborts. One shell runs both the rebase and the abort, and
 * outlives this process, so that neither a cancel nor a crash can come between them.
 */
export async function rebaseOrAbort(git: Git, onto: string): Promise<RebaseAttempt> {
  const directory = await gitDirectoryOf(git);
  const [outputFile, conflictsFile] = [join(directory, "premerge-rebase"), join(directory, "premerge-conflicts")];
  const [output, conflicts] = [quoteArgument(outputFile), quoteArgument(conflictsFile)];
  const program = programOf(git);
  const listConflicts = `${program} diff-files --name-only --diff-filter=U -z >${conflicts}`;
  // An abort would revert a file that the user has saved meanwhile.
  const nothingSaved = `${program} diff -0 --quiet --no-ext-diff --ignore-submodules --diff-filter=M`;
  const undo = `${listConflicts} && ${nothingSaved} && ${program} rebase --abort >>${output} 2>&1 && exit 1`;
  const exitCode = await runToTheEnd(git, `${program} ${REBASE} ${onto} >${output} 2>&1 || (${undo})`);

  const [stderr, listed] = await Promise.all([takeFile(outputFile), takeFile(conflictsFile)]);
  if (exitCode === 0) return { state: "rebased" };
  const paths = [...new Set(listed.split("\0").slice(0, -1))];
  if (paths.length > 0) return { state: "conflicts", paths };
  const complaint = stderr.replace(/fatal: no rebase in progress.*/i, "").replaceAll("\r", "\n");
  return { state: "failed", reason: gitComplaint({ exitCode, stdout: Buffer.alloc(0), stderr: complaint }) };
}

/** Starts a rebase and leaves it at its first conflict, for the user to finish. */
export async function rebaseUntilConflict(git: Git, onto: string): Promise<void> {
  await runToTheEnd(git, `${programOf(git)} ${REBASE} ${onto}`);
}

const programOf = (git: Git) => quoteArgument(git.options.binary ?? "git");

async function runToTheEnd(git: Git, command: string): Promise<number> {
  const env = git.with({ env: commandEnvironment() }).environment({ config: SETTINGS });
  return (await runShell(command, { directory: git.directory, env, survivesCrash: true })).exitCode;
}

async function takeFile(path: string): Promise<string> {
  const text = await readFile(path, "utf8").catch(() => "");
  await rm(path, { force: true });
  return text;
}

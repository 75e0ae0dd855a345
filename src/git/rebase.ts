import { readFile, rm } from "node:fs/promises";
import { join } from "node:path";
import { commandEnvironment } from "../process/environment";
import { quoteArgument } from "../process/quote";
import { runShell } from "../process/shell";
import { type Git, gitComplaint } from "./git";
import { isAncestor } from "./merge";
import type { Branch } from "./refs";
import { gitDirectoryOf } from "./status";

/** Moves a local branch forward, in its own worktree if it is checked out. Returns why it could not, if so. */
export async function fastForward(git: Git, local: Branch, to: string): Promise<string | undefined> {
  if (await isAncestor(git, to, local.sha)) return undefined;
  if (!(await isAncestor(git, local.sha, to))) return "it has commits of its own";
  const worktree = await worktreeOf(git, local.name);
  const result = await (worktree === undefined
    ? git.run(["branch", "--force", "--no-track", "--", local.name, to])
    : git.with({ directory: worktree }).run(["merge", "--ff-only", "--no-autostash", "--no-overwrite-ignore", to]));
  if (result.exitCode === 0) return undefined;
  return `${gitComplaint(result).replace(/:$/, "")}${worktree === undefined ? "" : `, in ${worktree}`}`;
}

async function worktreeOf(git: Git, branch: string): Promise<string | undefined> {
  const records = (await git.text(["worktree", "list", "--porcelain", "-z"])).split("\0\0");
  const fields = records.map((record) => record.split("\0")).find((it) => it.includes(`branch refs/heads/${branch}`));
  return fields?.[0]?.replace(/^worktree /, "");
}

export type RebaseAttempt =
  { state: "rebased" } | { state: "conflicts"; paths: string[] } | { state: "failed"; reason: string };

// Each flag overrides a user setting that would stash work, move other branches or rewrite more than was asked.
const REBASE = "rebase --merge --no-autostash --no-update-refs --no-autosquash --no-fork-point";

/**
 * Rebases the current branch, or leaves everything as it was. One shell runs both the rebase and the abort, and
 * outlives this process, so that neither a cancel nor a crash can come between them.
 */
export async function rebaseOrAbort(git: Git, onto: string): Promise<RebaseAttempt> {
  const directory = await gitDirectoryOf(git);
  const [outputFile, conflictsFile] = [join(directory, "premerge-rebase"), join(directory, "premerge-conflicts")];
  const [output, conflicts] = [quoteArgument(outputFile), quoteArgument(conflictsFile)];
  const program = programOf(git);
  const listConflicts = `${program} diff-files --name-only --diff-filter=U -z >${conflicts}`;
  const undo = `${listConflicts} && ${program} rebase --abort >>${output} 2>&1 && exit 1`;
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

async function runToTheEnd({ directory }: Git, command: string): Promise<number> {
  const env = commandEnvironment({ LC_ALL: "C", GIT_TERMINAL_PROMPT: "0" });
  return (await runShell(command, { directory, env, survivesCrash: true })).exitCode;
}

async function takeFile(path: string): Promise<string> {
  const text = await readFile(path, "utf8").catch(() => "");
  await rm(path, { force: true });
  return text;
}

import type { BranchContext, Question } from "../../check/context";
import { preflight } from "../../check/preflight";
import { baseHints } from "../../check/pull-request";
import { rebaseOntoBase } from "../../check/rebase";
import { checkRebase, conflictFiles, describeStatus } from "../../check/rebase-check";
import { PremergeError } from "../../errors";
import { openRepository } from "../../git/repository";
import { type CliContext, type ExitCode, printProgress } from "../context";
import { confirm, hasTerminal } from "../prompt";
import { fileLines, print, printWarning, problemLines } from "./print";

export interface BranchFlags {
  base?: string;
  yes?: boolean;
  format: "text" | "json";
}

/** Whether a person may be asked. */
export const isInteractive = (flags: BranchFlags) => !flags.yes && hasTerminal();

export async function branchContext({ directory, signal }: CliContext, flags: BranchFlags): Promise<BranchContext> {
  // Whoever runs a check from a script has chosen to run its commands. The other answers need a person.
  const unattended = ({ id }: Question) => id === "foreign" || (id === "deepen" && flags.yes === true);
  return {
    repository: await openRepository(directory, { signal }),
    hints: { chosen: flags.base },
    progress: printProgress,
    confirm: async (question) => {
      if (!isInteractive(flags)) return unattended(question);
      question.details.forEach(printProgress);
      return confirm(question.message, false, signal);
    },
  };
}

async function contextWithPullRequest(cli: CliContext, flags: BranchFlags): Promise<BranchContext> {
  const context = await branchContext(cli, flags);
  return { ...context, hints: await baseHints(context.repository, flags.base, {}, printWarning) };
}

export async function runPreflight(cli: CliContext, flags: BranchFlags): Promise<ExitCode> {
  const { repository, hints } = await contextWithPullRequest(cli, flags);
  const problem = await preflight(repository, hints);
  const lines = problem ? problemLines(problem) : ["The branch is a feature branch and its tree is clean."];
  print(flags, { outcome: problem ? "stopped" : "clean", problem }, lines);
  return problem ? 1 : 0;
}

export async function runRebaseCheck(cli: CliContext, flags: BranchFlags): Promise<ExitCode> {
  const { status } = await checkRebase(await contextWithPullRequest(cli, flags));
  status.warnings.forEach(printWarning);
  if (status.state === "unknown") {
    throw new PremergeError("stale-base", describeStatus(status), "Fix that and run it again.");
  }
  print(flags, status, [describeStatus(status), ...fileLines(conflictFiles(status.conflicts))]);
  return status.state === "up-to-date" ? 0 : 1;
}

export async function runRebase(cli: CliContext, flags: BranchFlags): Promise<ExitCode> {
  const result = await rebaseOntoBase(await contextWithPullRequest(cli, flags), !isInteractive(flags));
  if (result.outcome === "rebased") result.warnings.forEach(printWarning);
  print(flags, result, result.outcome === "stopped" ? problemLines(result.problem) : [result.message]);
  return result.outcome === "stopped" || result.outcome === "declined" ? 1 : 0;
}

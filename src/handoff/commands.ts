import { durationMs } from "../config/check-rules";
import { cancelled } from "../errors";
import { runShell, type ShellOptions, type ShellResult } from "../process/shell";
import { RunFolder } from "../store/run-files";
import { repositoryDataDirectory } from "../store/records";
import type { Branch } from "./branch";
import type { Run } from "./model";

export interface Command {
  run: string;
  timeout?: string | number;
}

export interface CommandResult extends ShellResult {
  logFile: string;
}

/** Runs a step or the gate at the root of the work tree, with a log outside it. */
export async function runConfigured(
  { repository, signal }: Run,
  { tracker, env }: Branch,
  command: Command,
  { base, name, onOutput }: { base: string; name: string; onOutput?: ShellOptions["onOutput"] },
): Promise<CommandResult> {
  const logFile = (await RunFolder.create(repositoryDataDirectory(repository))).filesFor(`handoff ${name}`).log;
  const result = await runShell(command.run.replaceAll("{base}", base), {
    directory: repository.git.directory,
    env: { ...env, PREMERGE_BASE: base, PREMERGE_ISSUE: tracker?.issue.id ?? "" },
    timeoutMs: command.timeout === undefined ? undefined : durationMs(command.timeout),
    onOutput,
    signal,
    logFile,
  });
  if (result.ended === "cancelled") throw cancelled();
  return { ...result, logFile };
}

/** Such as "timed out" or "exited with 3". */
export function howItEnded({ ended, exitCode }: ShellResult): string {
  return ended === "timeout" ? "timed out" : `exited with ${exitCode}`;
}

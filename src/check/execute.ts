import { join } from "node:path";
import type { Setup } from "../config/check";
import { durationMs } from "../config/check-rules";
import { decisiveLines } from "../process/diagnose";
import { fillInBatches } from "../process/quote";
import { runShell, type ShellResult } from "../process/shell";
import { type CommandFiles, readLog, takeText } from "../store/run-files";
import { appendToLog } from "../store/files";
import { judge, type Judgement, worstOf } from "./judge";
import type { Log } from "./model";
import type { Job } from "./plan";
import type { Toolchain } from "./toolchain";

const DEFAULT_TIMEOUT_MINUTES = 30;

/** Where and how one setup or job runs. */
export interface Execution {
  root: string;
  toolchain: Toolchain;
  files: CommandFiles;
  signal?: AbortSignal;
  onOutput: (text: string) => void;
}

export function runSetup(setup: Setup, execution: Execution): Promise<ShellResult> {
  return runLogged(setup.run, "", deadlineOf(setup), execution);
}

/** Runs each batch of a job's command, also after one fails. `others` are the names that it may hand over to. */
export async function runJob(job: Job, others: readonly string[], execution: Execution): Promise<Judgement> {
  const { validation, placeholder, folder } = job;
  const commands = placeholder ? fillInBatches(validation.run, placeholder.text, placeholder.values) : [validation.run];
  const deadline = deadlineOf(validation);
  const judgements: Judgement[] = [];
  for (const command of commands) {
    const shell = await runLogged(command, folder, deadline, execution);
    const obstacle = shell.exitCode === 0 ? undefined : await execution.toolchain.obstacle(shell, folder, command);
    judgements.push(judge(shell, await takeText(execution.files.result), others, obstacle));
    if (shell.ended !== "exited") break;
  }
  return worstOf(judgements);
}

/** A log with the lines that say why its command failed. */
export async function explainedLog(file: string): Promise<Log> {
  const { text, linesBefore } = await readLog(file);
  // The echoed commands may well hold the word "error".
  const { line, lines } = decisiveLines(text.replace(/^\$ .*/gm, ""));
  return { file, line: linesBefore + line, lines };
}

/** A command that is known to be slow gets three times its estimate. */
function deadlineOf({ timeout, minutes }: Pick<Setup, "timeout" | "minutes">): number {
  return performance.now() + (durationMs(timeout ?? Math.max(DEFAULT_TIMEOUT_MINUTES, 3 * minutes)) ?? 0);
}

async function runLogged(command: string, folder: string, deadline: number, execution: Execution) {
  const { root, toolchain, files, signal, onOutput } = execution;
  const env = { ...(await toolchain.environmentIn(folder)), PREMERGE_RESULT: files.result };
  await appendToLog(files.log, `${command.replace(/^/gm, "$$ ")}\n`);
  const timeoutMs = Math.max(1, deadline - performance.now());
  const directory = join(root, folder);
  const result = await runShell(command, { directory, env, signal, timeoutMs, logFile: files.log, onOutput });
  if (result.tail !== "" && !result.tail.endsWith("\n")) await appendToLog(files.log, "\n");
  return result;
}

import { realpath } from "node:fs/promises";
import { relative, resolve, sep } from "node:path";
import { PremergeError } from "../../errors";
import { openRepository, type Repository } from "../../git/repository";
import { draftHandoff } from "../../handoff/draft";
import { handOff } from "../../handoff/hand-off";
import type { HandoffResult, World } from "../../handoff/model";
import { OUTCOME_NAMES } from "../../handoff/outcomes";
import { withPullRequest } from "../../handoff/pull-request";
import { stoppedBy } from "../../handoff/run";
import { plainLine } from "../../text/escape";
import { type CliContext, type ExitCode, printJson, printProgress, printResult, readFlagFile } from "../context";
import { hasTerminal } from "../prompt";
import type { HandoffFlags } from "./handoff";
import { personAtTerminal } from "./handoff-terminal";

export async function runHandoff(context: CliContext, flags: HandoffFlags): Promise<ExitCode> {
  const said = new Set<string>();
  const sayOnce = (line: string) => {
    if (!said.has(line)) printProgress(line);
    said.add(line);
  };
  const result = await attempt(context, flags, sayOnce).catch((error: unknown) => {
    if (error instanceof PremergeError) return stoppedBy(error);
    throw error;
  });
  result.notes.forEach(sayOnce);
  const code = result.reason ? (result.reason.blocks ? 1 : 2) : 0;
  if (flags.format === "json") printJson(result);
  if (code === 2) printProgress(`premerge: stopped: ${result.message}`);
  else if (flags.format === "text") printText(result);
  return code;
}

async function attempt(context: CliContext, flags: HandoffFlags, progress: (line: string) => void) {
  const { signal, directory } = context;
  const { bodyFile, to, issue } = flags;
  const body = bodyFile === undefined ? undefined : await readFlagFile(context, "--body-file", bodyFile);
  const repository = await openRepository(directory, { signal });
  const bodyPath = bodyFile === undefined ? undefined : await pathIn(repository, resolve(directory, bodyFile));
  const world: World = {
    repository,
    analyzer: context.analyzer,
    github: {},
    linear: {},
    operator: operatorOf(repository, flags, signal),
    signal,
    progress: flags.dryRun ? undefined : progress,
  };
  const request = await withPullRequest(world, { to, issue, base: { chosen: flags.base }, body, bodyPath });
  return (flags.dryRun ? draftHandoff : handOff)(world, request);
}

async function pathIn({ git }: Repository, file: string): Promise<string> {
  // A pipe such as /dev/stdin has no real path.
  return relative(git.directory, await realpath(file).catch(() => file)).replaceAll(sep, "/");
}

function operatorOf(repository: Repository, { yes }: HandoffFlags, signal: AbortSignal): World["operator"] {
  if (yes || process.env.PREMERGE_AUTONOMOUS === "1") return "autonomous";
  return hasTerminal() ? personAtTerminal(repository, signal) : "nobody";
}

/** A comment that was not posted is the result, so stdout holds it alone, fit for a file or a pipe. */
function printText({ outcome, message, comment, followUps, reason }: HandoffResult): void {
  const lines = [
    `${OUTCOME_NAMES[outcome]}: ${message}`,
    ...(reason?.details ?? []).map((line) => `  ${line}`),
    ...followUps.map(({ id, url }) => `  Follow-up ${id}: ${url}`),
    ...(comment?.url === undefined ? [] : [`  ${comment.url}`]),
  ].map(plainLine);
  if (comment && comment.url === undefined) {
    printResult(comment.body);
    lines.forEach(printProgress);
  } else {
    printResult(lines.join("\n"));
  }
}

import { join, resolve } from "node:path";
import { PremergeError } from "../../errors";
import type { Repository } from "../../git/repository";
import { findRepository, openAccess } from "../../github/access";
import { parseReference, type Reference, repositoryKey } from "../../github/address";
import { RecordStore, repositoryDataDirectory } from "../../store/records";
import { count } from "../../text/format";
import { verdictLine } from "../../triage/classify";
import { saveCursors, type Triaged, triageOffline, triagePullRequests } from "../../triage/triage";
import { type CliContext, type ExitCode, printJson, printProgress, printResult, readFlagFile } from "../context";
import type { TriageFlags } from "./triage";

interface Outcome {
  results: Triaged[];
  cursors?: RecordStore;
  /** Why some or all results are missing. */
  error?: string;
}

export async function runTriage(
  context: CliContext,
  target: string | undefined,
  flags: TriageFlags,
): Promise<ExitCode> {
  const outcome = await triage(context, target, flags).catch((error: unknown): Outcome => {
    if (!(error instanceof PremergeError)) throw error;
    return { results: [], error: error.message };
  });
  const isList = target === undefined && flags.mockState === undefined;
  (flags.format === "json" ? printAsJson : printAsText)(outcome, isList);
  if (outcome.cursors && !flags.peek) await saveCursors(outcome.cursors, outcome.results).catch(warnOfCursor);
  return outcome.error === undefined ? 0 : 2;
}

async function triage(context: CliContext, target: string | undefined, flags: TriageFlags): Promise<Outcome> {
  const reference = target === undefined ? undefined : parseReference(target);
  if (flags.mockState !== undefined) return triageFile(context, flags.mockState, reference, flags);
  const access = await openAccess(context.directory, reference?.repository, { signal: context.signal });
  const folder = repositoryKey(access.reader.repository).map(encodeURIComponent);
  const cursors = cursorStore(context, flags, access.local, folder);
  const options = { cursors, ignoreSelf: flags.ignoreSelf ?? false };
  const { results, withheld } = await triagePullRequests(access, reference?.number, options);
  const error = `${count(withheld, "pull request")} could not be read. Check the token's permissions.`;
  return { results, cursors, error: withheld > 0 ? error : undefined };
}

async function triageFile(context: CliContext, file: string, reference: Reference | undefined, flags: TriageFlags) {
  const { parseMockState } = await import("../../triage/mock-state");
  const state = parseMockState(await readFlagFile(context, "--mock-state", file), file);
  const pull = { ...state, number: reference?.number ?? state.number };
  const repository = await findRepository(context.directory, { signal: context.signal, offline: true });
  // A folder of their own, so that a trial never moves the cursor of a real pull request.
  const cursors = pull.number === 0 ? undefined : cursorStore(context, flags, repository, ["mock-state"]);
  const result = await triageOffline(pull, repository, { cursors, ignoreSelf: flags.ignoreSelf ?? false });
  return { results: [result], cursors };
}

function cursorStore(context: CliContext, flags: TriageFlags, repository: Repository | undefined, folder: string[]) {
  const warn = (message: string) => printProgress(`premerge: ${message}`);
  if (flags.cursorDir !== undefined) return new RecordStore(resolve(context.directory, flags.cursorDir), warn);
  if (repository) return new RecordStore(join(repositoryDataDirectory(repository), "cursors", ...folder), warn);
  if (!flags.peek)
    warn("Outside a repository no cursor is kept, so comments stay new. Name a folder with --cursor-dir.");
  return undefined;
}

// The verdict is already printed and still holds.
function warnOfCursor(error: unknown): void {
  if (!(error instanceof PremergeError)) throw error;
  printProgress(`premerge: The cursor was not saved, so comments will be reported again. ${error.message}`);
}

function printAsText({ results, error }: Outcome, isList: boolean): void {
  const lines = results.map((result) => (isList ? `#${result.pull.number} ` : "") + verdictLine(result));
  if (error !== undefined) lines.push(verdictLine({ verdict: "ERROR", reason: error }));
  if (lines.length > 0) printResult(lines.join("\n"));
  else printProgress("No pull request is open.");
}

function printAsJson({ results, error }: Outcome, isList: boolean): void {
  const rows = results.map(({ pull, verdict, reason, caveats, newComments }) => ({
    ...{ number: pull.number || null, verdict, reason, caveats, newComments },
    ...{ title: pull.title || null, author: pull.author, head: pull.headSha || null },
  }));
  const failure = error === undefined ? {} : { verdict: "ERROR", reason: error };
  printJson({ version: 1, ...(isList ? { pullRequests: rows } : rows[0]), ...failure });
}

import { type Command, Option } from "commander";
import { readFile } from "node:fs/promises";
import { resolve } from "node:path";
import { codeOf, messageOf, PremergeError } from "../errors";
import type { Analyzer } from "../review/analysis";
import { decodeProse } from "../text/decode";
import { inertJson, plainLine } from "../text/escape";
import type { WeakeningResult } from "../weakening/finding";

const NO_EDITS: WeakeningResult = {
  findings: [],
  unread: [],
  testChanges: [],
  edits: [],
  compared: { testFiles: 0, configFiles: 0 },
};

/** What a command gets from the process. */
export interface CliContext {
  /** The `-C` folder, or else the current one. */
  directory: string;
  /** Aborted by Ctrl+C or SIGTERM. */
  signal: AbortSignal;
  /** Loads on first use, which a command that stops early never pays for. */
  analyzer: Analyzer;
}

/** 0: nothing blocks. 1: something blocks. 2: could not run, which a command usually says by throwing. */
export type ExitCode = 0 | 1 | 2;

/** Runs a command's action and sets the exit code. Actions import their engine lazily, to keep start-up short. */
export async function runCommand(command: Command, action: (context: CliContext) => Promise<ExitCode>): Promise<void> {
  const interrupt = new AbortController();
  for (const name of ["SIGINT", "SIGTERM"]) process.once(name, () => interrupt.abort());
  // Node 24 can find nothing left to wait for while a grammar compiles, and would then exit 0 with no result.
  const keepAlive = setInterval(() => undefined, 100);
  process.exitCode = 2;
  process.exitCode = await action({
    directory: resolve(command.optsWithGlobals<{ C?: string }>().C ?? "."),
    signal: interrupt.signal,
    analyzer: {
      analyze: async (change) =>
        change.files.length === 0 ? NO_EDITS : (await import("./analyzer")).analyzerFor(change).analyze(change),
    },
  }).finally(() => clearInterval(keepAlive));
}

export function baseOption(): Option {
  return new Option("--base <ref>", "the branch that the change merges into");
}

export function formatOption(...extraFormats: string[]): Option {
  return new Option("--format <format>", "output format").choices(["text", "json", ...extraFormats]).default("text");
}

export function printResult(text: string): void {
  process.stdout.write(text.endsWith("\n") ? text : `${text}\n`);
}

export function printJson(value: object): void {
  printResult(inertJson(value));
}

export function printProgress(line: string): void {
  process.stderr.write(`${plainLine(line)}\n`);
}

/** The text of a file named by a flag. Like git, a relative path starts at the `-C` folder. */
export async function readFlagFile({ directory }: CliContext, flag: string, path: string): Promise<string> {
  const bytes = await readFile(resolve(directory, path)).catch((error: unknown) => {
    const why = codeOf(error) === "ENOENT" ? "no such file" : messageOf(error);
    throw new PremergeError("bad-argument", `Cannot read ${flag} ${path} (${why}).`, "Give the path of a text file.");
  });
  return decodeProse(bytes, `${flag} ${path}`);
}

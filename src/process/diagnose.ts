import { stripVTControlCharacters } from "node:util";
import type { ShellResult } from "./shell";

const NOT_FOUND = /^.*(?:not found|No such file or directory).*$/m;
const NOT_INSTALLED = [
  /^.* is not recognized as an internal or external command/m,
  /^g?make(?:\[\d+\])?: \*\*\* .*Error 127$/m,
  /^\S*python[\d.]*(?:\.exe)?: No module named \S+$/m,
  /^error: no such command: /m,
  /^sh: (?:\d+: )?\S+: (?:command )?not found\n.ELIFECYCLE/m,
];

// Only the words of package managers and download tools: a test's own network error is a failure.
const FAILED_DOWNLOAD = [
  /^npm (?:ERR!|error) (?:code|errno) (?:ENOTFOUND|EAI_AGAIN|ECONN\w+|ETIMEDOUT|ENETUNREACH|E50\d)/m,
  /ERR_PNPM_(?:META_FETCH_FAIL|FETCH_50\d)|^error An unexpected error occurred: "https?:.*(?:ENOTFOUND|EAI_AGAIN)/m,
  /^(?:curl: \(6\)|fatal: unable to access .*) Could not resolve host|^wget: unable to resolve host/m,
  /^WARNING: Retrying \(Retry\(total=0.*connection broken|^[ \t]*(?:error:|×) Failed to (?:download|fetch)/m,
  /^[ \t]*> Could not (?:GET|HEAD|download) |^\[(?:ERROR|FATAL)\] .*Could not transfer artifact/m,
  /^(?:go: |\S+\.go:\d+:\d+: )\S+@v\S+: .*Get "https?:.*dial tcp/m,
  /^error: failed to (?:download|get `[^`]+` as a dependency)|^Could not fetch specs from /m,
];

const OUT_OF_MEMORY = /^FATAL ERROR: .*JavaScript heap out of memory/m;
const KILLED = 137;

const FAILED_TEST =
  /AssertionError|^[ \t]*(?:not ok \d|--- FAIL|FAIL\s+\S+\.\w+\s*$|FAILED )|\b[1-9]\d* (?:failed|failing)\b/m;

/** Positive evidence that a failed command could not run at all, as a phrase such as "a download failed". */
export function whyCouldNotRun({ ended, exitCode, tail }: ShellResult): string | undefined {
  if (ended !== "exited" || exitCode === 0) return undefined;
  const output = plainOutput(tail);
  if (FAILED_TEST.test(output)) return undefined;
  const shows = (patterns: RegExp[]) => patterns.some((pattern) => pattern.test(output));
  if ((exitCode === 127 && NOT_FOUND.test(output)) || shows(NOT_INSTALLED)) return "a command was not found";
  if (shows(FAILED_DOWNLOAD)) return "a download failed";
  if (exitCode === KILLED || OUT_OF_MEMORY.test(output)) return "it was killed, most likely for lack of memory";
  return undefined;
}

const MISSING_COMMAND = [
  /^(?:\S+: )+(?:line )?(?:\d+: )?(?:exec: )?(\S+): (?:(?:command )?not found|No such file or directory)$/m,
  /^'(\S+)' is not recognized as an internal/m,
  /^\S*python[\d.]*(?:\.exe)?: No module named (\S+)$/m,
];
const MISSING_IMPORT = [
  /\b(?:ModuleNotFoundError: No module named '|PackageNotFoundError: No package metadata was found for )([\w-]+)/,
  /\bCannot find (?:module|package) '((?:@[\w.-]+\/)?\w[\w.-]*)/,
];

/** The name of the command that the output says was not found. */
export const missingCommand = ({ tail }: ShellResult) => firstCapture(MISSING_COMMAND, tail);

/** The name of the package that the output says could not be imported. */
export const missingImport = ({ tail }: ShellResult) => firstCapture(MISSING_IMPORT, tail);

function firstCapture(patterns: readonly RegExp[], tail: string): string | undefined {
  const output = plainOutput(tail);
  return patterns.map((pattern) => pattern.exec(output)?.[1]).find((name) => name !== undefined);
}

// From the most telling to the least: a runner's report of a failure, a compiler's error, any word of alarm.
const DECISIVE = [
  /^\s*(?:[1-9]\d* failing|not ok \d|--- FAIL|● \S.* ›|✖ failing tests|\* What went wrong|=+ (?:FAILURES|ERRORS) =+)/,
  /^\s*(?:FAIL(?:ED)?\b|E {3}|\[ERROR\]|error(?:\[\w+\])?:|\d+:\d+ +error )|[:)] (?:fatal )?error\b|panicked at|^panic:/,
  /\b\w*(?:Error|Exception)\b|\b(?:error|fatal|failed|failure|not found|not recognized)\b|^\[warn\]/i,
];

/** The few lines of some output that say why it failed, and the 1-based number of the first. */
export function decisiveLines(output: string, most = 12): { line: number; lines: string[] } {
  const all = plainOutput(output).trimEnd().split("\n");
  const found = DECISIVE.map((pattern) => all.findIndex((line) => pattern.test(line))).find((index) => index >= 0);
  const start = found ?? Math.max(0, all.length - most);
  const lines = all.slice(start, start + 2 * most).filter((line) => line.trim() !== "");
  return { line: start + 1, lines: lines.slice(0, most).map((line) => line.trimEnd()) };
}

/** Output without colours, in lines as an editor counts them, each cut to a length that is quick to search. */
function plainOutput(output: string): string {
  const lines = output.split(/\r\n|\r|\n/);
  return lines.map((line) => stripVTControlCharacters(line.slice(0, 500))).join("\n");
}

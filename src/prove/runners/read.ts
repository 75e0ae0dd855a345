import { decisiveLines, whyCouldNotRun } from "../../process/diagnose";
import type { ShellResult } from "../../process/shell";
import { timeToRead, withinTime } from "../../text/time-limit";
import { IMPORT_FAILURE } from "./failure";
import { cargo } from "./cargo";
import { go } from "./go";
import { jest, vitest } from "./jest";
import { junit } from "./junit";
import { mocha } from "./mocha";
import type { Failure, FileRun, Runner, RunnerId, RunnerOutput, TestFile } from "./model";
import { node } from "./node";
import { pytest, unittest } from "./python";

export const RUNNERS: Record<RunnerId, Runner> = { jest, vitest, mocha, node, pytest, unittest, go, cargo, junit };

/** One file's results. A run that ended in a way that its report does not explain is a failure of the whole file. */
export function readRun(id: RunnerId, shell: ShellResult, output: RunnerOutput, file: TestFile): FileRun {
  const runner = RUNNERS[id];
  const trouble = (why: string): Failure => ({
    kind: "other",
    why,
    output: decisiveLines(shell.tail).lines.join("\n"),
  });
  const reading = shell.ended === "timeout" ? undefined : tryReading(output, () => runner.read(output, file));
  if (!reading) {
    const failure = trouble(whyNoReport(shell, id));
    if (shell.ended === "timeout" || whyCouldNotRun(shell) !== undefined) return { tests: [], failure };
    const cannotLoad =
      IMPORT_FAILURE.test(shell.tail) ||
      /Exception during run|COMPILATION ERROR|Compilation failed|\bSyntaxError\b/.test(shell.tail);
    return {
      tests: [],
      failure: cannotLoad && !runner.survivesLoadFailures ? { kind: "load", output: failure.output } : failure,
    };
  }
  const { tests, failure, exitExplained } = reading;
  const explained = shell.exitCode === 0 || exitExplained === true || tests.some((test) => test.status === "failed");
  if (failure ?? explained) return { tests, failure };
  return { tests, failure: trouble(`the runner exited with ${shell.exitCode} although no test failed`) };
}

/** As a clause, with the remedy where one is known. */
export function whyNoReport(shell: ShellResult, id: RunnerId): string {
  if (shell.ended === "timeout") return "the run passed prove.timeout";
  const why = whyCouldNotRun(shell);
  if (why === undefined)
    return "the runner wrote no report. If it must be started another way, say so under prove.tests";
  const missing = id === "junit" ? "what the command needs" : id === "unittest" ? "Python" : id;
  const remedy = `. Install ${missing}${id === "pytest" ? " in the project's environment" : ""}`;
  return `the runner could not start: ${why}${why.endsWith("not found") ? remedy : ""}`;
}

export function tryReading<T>(output: RunnerOutput, read: () => T): T | undefined {
  try {
    return withinTime(timeToRead((output.report ?? output.printed).length), read);
  } catch {
    // A report that was cut short, has another shape or takes too long, is no report.
    return undefined;
  }
}

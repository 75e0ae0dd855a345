import { decisiveLines, whyCouldNotRun } from "../../process/diagnose";
import type { ShellResult } from "../../process/shell";
import { timeToRead, withinTime } from "../../text/time-limit";
import { IMPORT_FAILURE } from "./failure";
import { go } from "./go";
import { jest, vitest } from "./jest";
import { mocha } from "./mocha";
import type { Failure, FileRun, Reading, Runner, RunnerId, RunnerOutput, TestFile } from "./model";
import { node } from "./node";
import { pytest } from "./pytest";

export const RUNNERS: Record<RunnerId, Runner> = { jest, vitest, mocha, node, pytest, go };

/** One file's results. A run that ended in a way that its report does not explain is a failure of the whole file. */
export function readRun(runner: Runner, shell: ShellResult, output: RunnerOutput, file: TestFile): FileRun {
  const trouble = (why: string): Failure => ({
    kind: "other",
    why,
    output: decisiveLines(shell.tail).lines.join("\n"),
  });
  if (shell.ended === "timeout") return { tests: [], failure: trouble("the run passed prove.timeout") };
  const reading = tryReading(runner, output, file);
  if (!reading) {
    const why = whyCouldNotRun(shell);
    if (why !== undefined) return { tests: [], failure: trouble(`the runner could not start: ${why}`) };
    const failure = trouble("the runner wrote no report");
    const cannotLoad = IMPORT_FAILURE.test(shell.tail) || /Exception during run|\bSyntaxError\b/.test(shell.tail);
    // A runner that takes many files reports each that fails to load, so here its own configuration failed.
    return {
      tests: [],
      failure: cannotLoad && !runner.takesManyFiles ? { kind: "load", output: failure.output } : failure,
    };
  }
  const { tests, failure, exitExplained } = reading;
  const explained = shell.exitCode === 0 || exitExplained === true || tests.some((test) => test.status === "failed");
  if (failure ?? explained) return { tests, failure };
  return { tests, failure: trouble(`the runner exited with ${shell.exitCode} although no test failed`) };
}

function tryReading(runner: Runner, output: RunnerOutput, file: TestFile): Reading | undefined {
  try {
    return withinTime(timeToRead((output.report ?? output.printed).length), () => runner.read(output, file));
  } catch {
    // A report that was cut short, has another shape or takes too long, is no report.
    return undefined;
  }
}

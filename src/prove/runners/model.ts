import type { TestsConfig } from "../../config/prove";

export type RunnerId = TestsConfig["runner"];

export interface Failure {
  /** `load`: it did not compile, or what it uses is missing. `other`: it says nothing about the code, as a timeout. */
  kind: "assertion" | "error" | "load" | "other";
  /** For `other`: what happened, as a clause such as "it timed out". */
  why?: string;
  output: string;
}

export interface TestResult {
  /** Its suites, then its own name. A test that holds subtests is listed only if it was skipped, or itself failed. */
  names: string[];
  status: "passed" | "failed" | "skipped";
  failure?: Failure;
}

/** What became of one test file in one run. */
export interface FileRun {
  tests: TestResult[];
  /** What went wrong outside any one test. */
  failure?: Failure;
}

export interface TestFile {
  /** From the folder in which the runner starts, beginning with `./`. */
  relative: string;
  absolute: string;
  text: string;
}

export interface RunnerOutput {
  /** The report file's text, if the runner wrote one. */
  report?: string;
  /** Both streams. */
  printed: string;
  exitCode: number;
}

export interface Reading extends FileRun {
  /** The report gives a reason outside this file for a non-zero exit. */
  exitExplained?: boolean;
}

export interface Runner {
  /** Whether one process can take several files and still tell which of them failed to load. */
  takesManyFiles?: boolean;
  /** What follows the command: the options that ask for a report in a file, then the tests. */
  arguments(files: readonly TestFile[], report: string): string[];
  /** One file's results. Undefined, or an error thrown, if there is no report. */
  read(output: RunnerOutput, file: TestFile): Reading | undefined;
}

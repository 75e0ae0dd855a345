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
  /** Whether the tree has a file, from the folder in which the runner starts. */
  has(path: string): boolean;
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

/** A test that the runner would run. With no names it is a whole file, whose tests are unknown. */
export interface Listed {
  /** Absolute. */
  file: string;
  names?: string[];
  /** The file does not load, which is no silent loss. */
  broken?: boolean;
}

/** One way to ask a runner which tests its settings select. */
export interface Listing {
  /** Whether it lists files only. That is quick, and enough where no setting that could name a test has changed. */
  filesOnly?: boolean;
  /** The command to use in place of the one that runs tests. */
  command?(running: string): string;
  arguments(report: string): string[];
  /** `folder` is where the runner started. Undefined, or an error thrown, if there is no list. */
  read(output: RunnerOutput, folder: string): Listed[] | undefined;
}

export interface Runner {
  /** Files for which this is the same can run in one process. */
  groupOf(file: TestFile): string;
  /** It reports each file that fails to load, so if it writes no report, its own configuration failed. */
  survivesLoadFailures?: boolean;
  /** What follows the command: the options that ask for a report in a file, then the tests. */
  arguments(files: readonly TestFile[], report: string): string[];
  /** What to use instead with a release that refuses one of those options. */
  oldArguments?(files: readonly TestFile[]): string[];
  /** One file's results. Undefined, or an error thrown, if there is no report. */
  read(output: RunnerOutput, file: TestFile): Reading | undefined;
  /** The first that gives a list is used. */
  listings?: Listing[];
}

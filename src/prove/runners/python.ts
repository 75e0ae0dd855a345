import { posix, sep } from "node:path";
import { HOOK_FAILED, testFailure, TIMED_OUT } from "./failure";
import type { Failure, Reading, Runner, RunnerOutput, TestFile, TestResult } from "./model";
import { PYTEST_PLUGIN, UNITTEST_MAIN } from "./scripts";

/** What our scripts write for a test, or with no names for a file or a folder. */
interface Entry extends Omit<TestResult, "failure"> {
  file: string;
  kind: "load" | "hook" | "test" | null;
  message: string;
  trace: string;
}

const INTERRUPTED = 2;
const NO_TESTS_COLLECTED = 5;

const stoppedEarly = (exitCode: number) => exitCode >= INTERRUPTED && exitCode !== NO_TESTS_COLLECTED;

const reporting = (report: string) => [
  ...["-p", PYTEST_PLUGIN, `--premerge-report=${report}`],
  ...["--tb=short", "--maxfail=0", "--continue-on-collection-errors"],
];

export const pytest: Runner = {
  // A conftest.py that does not load ends the whole process.
  groupOf: (file) => posix.dirname(file.relative),
  arguments: (files, report) => [...reporting(report), ...files.map((file) => file.relative)],
  read,
  listings: [
    {
      // Unlike --collect-only, this applies the marks that skip a test.
      arguments: (report) => [...reporting(report), "--setup-plan", "--quiet"],
      read({ report, exitCode }) {
        if (report === undefined || stoppedEarly(exitCode)) return undefined;
        return (JSON.parse(report) as Entry[]).flatMap(({ file, names, status, kind }) =>
          status === "skipped" ? [] : kind === "load" ? { file, broken: true } : { file, names },
        );
      },
    },
  ],
};

export const unittest: Runner = {
  groupOf: (file) => file.relative,
  arguments: (files, report) => ["-m", UNITTEST_MAIN, report, ...files.map((file) => file.relative)],
  read,
};

function read({ report, exitCode, printed }: RunnerOutput, file: TestFile): Reading | undefined {
  if (report === undefined) return undefined;
  const all = JSON.parse(report) as Entry[];
  const own = all.filter((entry) => (file.absolute + sep).startsWith(entry.file.replace(/[/\\]?$/, sep)));
  const unloaded = own.find(({ kind }) => kind === "load");
  if (unloaded) return { tests: [], failure: { kind: "load", output: outputOf(unloaded) } };
  const tests = own.map(({ names, status, ...entry }) => ({
    names,
    status,
    ...(status === "failed" && { failure: failureOf(entry, file) }),
  }));
  if (stoppedEarly(exitCode))
    return { tests, failure: { kind: "other", why: "pytest stopped early", output: printed } };
  return { tests, exitExplained: exitCode === NO_TESTS_COLLECTED || all.some(({ status }) => status === "failed") };
}

function failureOf(entry: Pick<Entry, "kind" | "message" | "trace">, file: TestFile): Failure {
  const { kind, message, trace } = entry;
  const output = outputOf(entry);
  if (kind === "hook") return { kind: "other", why: HOOK_FAILED, output };
  if (/^Failed: Timeout\b/.test(message)) return { kind: "other", why: TIMED_OUT, output };
  const isAssertion = /^(?:AssertionError\b|assert |Failed: )/.test(message);
  const raisedIn = [...trace.matchAll(/^(\S.*?):\d+: in /gm)].at(-1)?.[1];
  return testFailure({ output, isAssertion, raisedIn }, file);
}

/** A traceback names its error last; a summary needs it first. */
function outputOf({ message, trace }: Pick<Entry, "message" | "trace">): string {
  const error = message || [...trace.matchAll(/^E {3}(\w.*)/gm)].at(-1)?.[1];
  return error === undefined ? trace : `${error}\n\n${trace}`;
}

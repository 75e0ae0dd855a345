import { resolve } from "node:path";
import { stripVTControlCharacters } from "node:util";
import { HOOK_FAILED, javaScriptFailure, TIMED_OUT } from "./failure";
import type { Failure, Reading, Runner, RunnerOutput, TestFile, TestResult } from "./model";

interface Assertion {
  ancestorTitles: string[];
  title: string;
  status: string;
  failureMessages?: string[] | null;
}

/** Jest's `--json`, which Vitest's JSON reporter follows. */
interface Report {
  testResults: { name: string; status: string; message?: string; assertionResults: Assertion[] }[];
}

const relative = (file: TestFile) => file.relative;

// A coverage threshold would fail any run of a few files, and bailing would leave tests unreported.
export const jest: Runner = {
  takesManyFiles: true,
  arguments: (files, report) => [
    ...["--ci", "--json", `--outputFile=${report}`, "--coverage=false", "--bail=0", "--runTestsByPath"],
    ...files.map(relative),
  ],
  read,
};

export const vitest: Runner = {
  takesManyFiles: true,
  arguments: (files, report) => [
    ...["--run", "--allowOnly", "--reporter=default", "--reporter=json", `--outputFile=${report}`],
    ...["--coverage.enabled=false", "--bail=0", ...files.map(relative)],
  ],
  read,
};

const NO_TESTS = /must contain at least one test|^No test (?:suite )?found in/;

function read({ report, printed }: RunnerOutput, file: TestFile): Reading | undefined {
  if (report === undefined) return undefined;
  const { testResults } = JSON.parse(report) as Report;
  // A file appears once for each project that runs it.
  const own = testResults.filter(({ name }) => resolve(name) === file.absolute);
  if (own.length === 0) {
    return { tests: [], failure: { kind: "other", why: "the runner's configuration leaves the file out", output: "" } };
  }
  const tests = own.flatMap(({ assertionResults }) => assertionResults.map((test) => resultOf(test, file)));
  const broken = own.find(
    ({ status, message = "", assertionResults }) =>
      status === "failed" && !NO_TESTS.test(message) && !assertionResults.some((test) => test.status === "failed"),
  );
  const output = stripVTControlCharacters(broken?.message ?? "").replace(/^\s*● Test suite failed to run\s*/, "");
  const failure: Failure = tests.length === 0 ? { kind: "load", output } : { kind: "other", why: HOOK_FAILED, output };
  // Vitest's report leaves out errors that no test caught.
  const exitExplained = testResults.some(({ status }) => status === "failed") && !/Unhandled Errors/.test(printed);
  return { tests, ...(broken && { failure }), exitExplained };
}

function resultOf({ ancestorTitles, title, status, failureMessages }: Assertion, file: TestFile): TestResult {
  const names = [...ancestorTitles.filter(Boolean), title];
  if (status !== "failed") return { names, status: status === "passed" ? "passed" : "skipped" };
  return { names, status, failure: failureOf(stripVTControlCharacters(failureMessages?.join("\n") ?? ""), file) };
}

function failureOf(output: string, file: TestFile): Failure {
  // Vitest gives a timeout the stack of a placeholder error.
  if (/^.*(?:Exceeded timeout of|timed out in \d|STACK_TRACE_ERROR)/.test(output)) {
    return { kind: "other", why: TIMED_OUT, output };
  }
  if (/^[ \t]+at .*\b(?:_callCircusHook|callSuiteHook|runHook)\b/m.test(output)) {
    return { kind: "other", why: HOOK_FAILED, output };
  }
  return javaScriptFailure(output, file);
}

import { basename, resolve } from "node:path";
import { stripVTControlCharacters } from "node:util";
import { HOOK_FAILED, javaScriptFailure, TIMED_OUT } from "./failure";
import type { Failure, Listed, Listing, Reading, Runner, RunnerOutput, TestFile, TestResult } from "./model";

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

const TYPE_TESTS = /-d\.[cm]?tsx?$/;
const NO_TESTS = /must contain at least one test|^No test (?:suite )?found in/;

// A coverage threshold would fail any run of a few files, and bailing would leave tests unreported.
const jestReporting = (report: string) => ["--ci", "--json", `--outputFile=${report}`, "--coverage=false", "--bail=0"];
const vitestReporting = (report: string) => [
  ...["--run", "--allowOnly", "--reporter=default", "--reporter=json", `--outputFile=${report}`],
  ...["--coverage.enabled=false", "--bail=0"],
];

/** For a runner that can name its tests only by running them. */
const byRunning = (reporting: (report: string) => string[]): Listing => ({
  arguments: (report) => [...reporting(report), "--passWithNoTests"],
  read: ({ report = "" }) =>
    (JSON.parse(report) as Report).testResults.flatMap(({ name: file, assertionResults, ...result }): Listed[] => {
      if (isBroken({ ...result, assertionResults })) return [{ file, broken: true }];
      const running = assertionResults.filter(({ status }) => status === "passed" || status === "failed");
      return running.map((test) => ({ file, names: namesOf(test) }));
    }),
});

export const jest: Runner = {
  groupOf: () => "",
  survivesLoadFailures: true,
  arguments: (files, report) => [...jestReporting(report), "--runTestsByPath", ...files.map(relative)],
  read,
  listings: [
    {
      filesOnly: true,
      arguments: () => ["--listTests", "--json"],
      read: ({ printed }) =>
        (JSON.parse(/^\[(?:".*)?\]$/m.exec(printed)?.[0] ?? "") as string[]).map((file) => ({ file })),
    },
    byRunning(jestReporting),
  ],
};

const vitestList = (...options: string[]): Listing => ({
  command: (running) => running.replace(/\bvitest run\b/, "vitest list"),
  arguments: (report) => [...options, "--allowOnly", `--json=${report}`],
  read: ({ report = "" }) =>
    (JSON.parse(report) as { name: string; file: string }[]).map(({ name, file }) => ({
      file,
      names: name.split(" > "),
    })),
});

const typeChecking = ({ relative }: TestFile) => (TYPE_TESTS.test(relative) ? ["--typecheck.enabled"] : []);

export const vitest: Runner = {
  groupOf: (file) => typeChecking(file).join(),
  survivesLoadFailures: true,
  arguments: (files, report) => [
    ...vitestReporting(report),
    ...files.slice(0, 1).flatMap(typeChecking),
    ...files.map(relative),
  ],
  read,
  // Version 5 lists from the source text unless told otherwise, 4.0 refuses that option, and 2.0 has no list.
  listings: [vitestList("--staticParse=false"), vitestList(), byRunning(vitestReporting)],
};

// Vitest puts a file of type tests among their suites.
const namesOf = ({ ancestorTitles, title }: Assertion) => [
  ...ancestorTitles.filter((it) => it && !TYPE_TESTS.test(it)),
  title,
];

const isBroken = ({ status, message = "", assertionResults }: Omit<Report["testResults"][number], "name">) =>
  status === "failed" && !NO_TESTS.test(message) && !assertionResults.some((test) => test.status === "failed");

function read({ report, printed }: RunnerOutput, file: TestFile): Reading | undefined {
  if (report === undefined) return undefined;
  const { testResults } = JSON.parse(report) as Report;
  // A file appears once for each project that runs it.
  const own = testResults.filter(({ name }) => resolve(name) === file.absolute);
  if (own.length === 0) {
    return { tests: [], failure: { kind: "other", why: "the runner's configuration leaves the file out", output: "" } };
  }
  const diffs = diffsIn(printed);
  const tests = own.flatMap(({ assertionResults }) => assertionResults.map((test) => resultOf(test, file, diffs)));
  const broken = own.find(isBroken);
  const output = stripVTControlCharacters(broken?.message ?? "").replace(/^\s*● Test suite failed to run\s*/, "");
  const failure: Failure = tests.length === 0 ? { kind: "load", output } : { kind: "other", why: HOOK_FAILED, output };
  // Vitest's report leaves out errors that no test caught.
  const exitExplained = testResults.some(({ status }) => status === "failed") && !/Unhandled Errors/.test(printed);
  return { tests, ...(broken && { failure }), exitExplained };
}

/** Vitest prints what was expected and received, and leaves it out of its report. By "FILE > SUITE > TEST". */
function diffsIn(printed: string): [heading: string, diff: string][] {
  return stripVTControlCharacters(printed)
    .split(/^⎯+\[\d+\/\d+\]⎯$/m)
    .flatMap((section) => {
      const start = section.search(/^(?:- Expected$|Expected: )/m);
      const diff = section.slice(start).split(/^ ❯ /m, 1)[0]?.trim() ?? "";
      return start < 0
        ? []
        : (section.match(/^ FAIL {2}.*/gm) ?? []).map((heading): [string, string] => [heading, diff]);
    });
}

function resultOf(test: Assertion, file: TestFile, diffs: readonly [string, string][]): TestResult {
  const { status, failureMessages } = test;
  const names = namesOf(test);
  if (status !== "failed") return { names, status: status === "passed" ? "passed" : "skipped" };
  const message = stripVTControlCharacters(failureMessages?.join("\n") ?? "");
  const diff = diffs.find(([heading]) => heading.endsWith([basename(file.absolute), ...names].join(" > ")))?.[1];
  const output = diff === undefined ? message : message.replace(/\n {4}at |$/, (rest) => `\n\n${diff}${rest}`);
  return { names, status, failure: failureOf(output, file) };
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

import { resolve } from "node:path";
import { HOOK_FAILED, javaScriptFailure, TIMED_OUT } from "./failure";
import type { Failure, Runner, RunnerOutput, TestFile, TestResult } from "./model";

interface Entry {
  title: string;
  fullTitle: string;
  file?: string | null;
  err: { stack?: string; message?: string };
}

type Report = Record<"passes" | "pending" | "failures", Entry[]>;

const isHook = ({ title }: Entry) => /^"(?:before|after) (?:each|all)" hook|^Uncaught error outside/.test(title);

const reporting = (report: string) => [
  ...["--reporter", "json", "--reporter-option", `output=${report}`],
  ...["--no-bail", "--no-forbid-only", "--no-forbid-pending"],
];

function reportIn({ report, printed }: RunnerOutput): Report | undefined {
  // Before version 9.1, Mocha prints the report instead.
  const json = report ?? /^\{\n {2}"stats": [^]*?(?:^\}|(?![^]))/m.exec(printed)?.[0];
  return json === undefined ? undefined : (JSON.parse(json) as Report);
}

export const mocha: Runner = {
  groupOf: (file) => file.relative,
  arguments: (files, report) => [...reporting(report), ...files.map((file) => file.relative)],
  oldArguments: (files) => ["--reporter", "json", ...files.map((file) => file.relative)],

  listings: [
    {
      arguments: (report) => [...reporting(report), "--dry-run"],
      read(output) {
        const report = reportIn(output);
        if (!report) return /^Error: No test files found/m.test(output.printed) ? [] : undefined;
        const running = [...report.passes, ...report.failures].filter((entry) => !isHook(entry));
        return running.flatMap((entry) => (entry.file ? { file: resolve(entry.file), names: namesOf(entry) } : []));
      },
    },
  ],

  read(output, file) {
    const report = reportIn(output);
    if (!report) return undefined;
    const { passes, pending, failures } = report;
    // Mocha adds the files that its configuration names to those that it is given.
    const isOwn = (entry: Entry) => !entry.file || resolve(entry.file) === file.absolute;
    const results = (entries: Entry[], status: TestResult["status"]): TestResult[] =>
      entries
        .filter((entry) => isOwn(entry) && !isHook(entry))
        .map((entry) => ({
          names: namesOf(entry),
          status,
          ...(status === "failed" && { failure: failureOf(entry, file) }),
        }));
    const tests = [...results(passes, "passed"), ...results(pending, "skipped"), ...results(failures, "failed")];
    // A root hook in another file can keep this file's tests from running.
    const hook = failures.find((entry) => isHook(entry) && (isOwn(entry) || entry.fullTitle.trim() === entry.title));
    return {
      tests,
      ...(hook && { failure: { kind: "other", why: HOOK_FAILED, output: outputOf(hook) } }),
      exitExplained: failures.length > 0,
    };
  },
};

/** The report joins a test's suites with spaces, so they stay one name. */
function namesOf({ title, fullTitle }: Entry): string[] {
  const suites = fullTitle.slice(0, fullTitle.length - title.length).trim();
  return suites === "" ? [title] : [suites, title];
}

const outputOf = ({ err }: Entry) => err.stack ?? err.message ?? "";

function failureOf(entry: Entry, file: TestFile): Failure {
  const output = outputOf(entry);
  if (/^Error: Timeout of \d+ms exceeded/.test(output)) return { kind: "other", why: TIMED_OUT, output };
  return javaScriptFailure(output, file);
}

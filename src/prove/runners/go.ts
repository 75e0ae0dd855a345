import { posix } from "node:path";
import { testFailure, TIMED_OUT } from "./failure";
import type { Failure, Runner, RunnerOutput, TestFile, TestResult } from "./model";

/** One line of `go test -json`. */
interface Event {
  Action: string;
  Test?: string;
  Output?: string;
}

const STATUSES: Record<string, TestResult["status"]> = { pass: "passed", fail: "failed", skip: "skipped" };
const FRAMING = /^\s*(?:=== (?:RUN|PAUSE|CONT|NAME)|--- (?:FAIL|PASS|SKIP):) /;

export const goTestNames = (text: string) =>
  [...text.matchAll(/^func ((?:Test|Example|Fuzz)[\p{L}\p{N}_]*) *\(/gmu)].flatMap(([, name]) =>
    name === undefined || name === "TestMain" ? [] : name,
  );

// Each file of a package is read from the same output.
const parsed = new WeakMap<RunnerOutput, Event[]>();

export const go: Runner = {
  // Go runs a package, so a file's tests are picked by name.
  groupOf: (file) => posix.dirname(file.relative),
  arguments: (files) => [
    ...["-json", "-count=1", "-vet=off", `-run=^(${files.flatMap(({ text }) => goTestNames(text)).join("|")})$`],
    ...new Set(files.map((file) => posix.dirname(file.relative))),
  ],

  read(output, file) {
    const events = parsed.get(output) ?? output.printed.split("\n").map(eventOf);
    parsed.set(output, events);
    const outputs = outputsOf(events);
    const outsideTests = outputs.get(undefined) ?? "";
    if (/^FAIL\s.*\[(?:build|setup) failed\]/m.test(outsideTests)) {
      return { tests: [], failure: { kind: "load", output: outsideTests.replace(/^(?:#|FAIL\s).*\n/gm, "") } };
    }
    const ended = events.filter(({ Action }) => Action in STATUSES);
    if (ended.every(({ Test }) => Test !== undefined)) return undefined;
    const holders = new Set(ended.flatMap(holdersOf));
    const holdersOfFailures = new Set(ended.filter(({ Action }) => Action === "fail").flatMap(holdersOf));
    const own = new Set(goTestNames(file.text));
    const tests = ended.flatMap(({ Action, Test }): TestResult[] => {
      const status = STATUSES[Action];
      if (Test === undefined || status === undefined || !own.has(Test.split("/")[0] ?? "")) return [];
      if ((status === "passed" ? holders : holdersOfFailures).has(Test)) return [];
      const failure = status === "failed" ? failureOf(outputs.get(Test) ?? "", file) : undefined;
      return [{ names: Test.split("/"), status, failure }];
    });
    return { tests, exitExplained: ended.some(({ Action, Test }) => Action === "fail" && Test !== undefined) };
  },
};

/** What each test printed, and under undefined what was printed outside any. */
function outputsOf(events: readonly Event[]): Map<string | undefined, string> {
  const outputs = new Map<string | undefined, string>();
  for (const { Test, Output = "" } of events) {
    if (!FRAMING.test(Output)) outputs.set(Test, (outputs.get(Test) ?? "") + Output);
  }
  return outputs;
}

/** `TestA` and `TestA/b` hold `TestA/b/c`. */
function holdersOf({ Test = "" }: Event): string[] {
  return [...Test.matchAll(/\//g)].map(({ index }) => Test.slice(0, index));
}

/** Before Go 1.24, the compiler's errors come between the events as plain text. */
function eventOf(line: string): Event {
  return line.startsWith('{"') ? (JSON.parse(line) as Event) : { Action: "output", Output: `${line}\n` };
}

function failureOf(printed: string, file: TestFile): Failure {
  const output = printed.replace(/^ {4}/gm, "").trim();
  if (/^panic: test timed out/m.test(output)) return { kind: "other", why: TIMED_OUT, output };
  return testFailure({ output, isAssertion: !/^panic: /m.test(output) }, file);
}

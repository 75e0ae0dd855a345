import { posix } from "node:path";
import { testFailure, TIMED_OUT } from "./failure";
import type { Failure, Runner, TestFile, TestResult } from "./model";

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

export const go: Runner = {
  // Go runs a package, so a file's tests are picked by name.
  arguments: (files) => [
    ...["-json", "-count=1", "-vet=off", `-run=^(${files.flatMap(({ text }) => goTestNames(text)).join("|")})$`],
    ...files.map((file) => posix.dirname(file.relative)),
  ],

  read({ printed }, file) {
    const lines = printed.split("\n");
    const events = lines.map(eventOf);
    const outputOf = (test?: string) =>
      events.flatMap(({ Test, Output = "" }) => (Test === test && !FRAMING.test(Output) ? Output : [])).join("");
    if (/^FAIL\s.*\[(?:build|setup) failed\]/m.test(outputOf())) {
      return { tests: [], failure: { kind: "load", output: outputOf().replace(/^(?:#|FAIL\s).*\n/gm, "") } };
    }
    const ended = events.filter(({ Action }) => Action in STATUSES);
    if (ended.every(({ Test }) => Test !== undefined)) return undefined;
    const tests = ended.flatMap(({ Action, Test }): TestResult[] => {
      const status = STATUSES[Action];
      if (Test === undefined || status === undefined) return [];
      const subtests = ended.filter((event) => event.Test?.startsWith(`${Test}/`));
      const onlyHolds = status === "passed" ? subtests.length > 0 : subtests.some((event) => event.Action === "fail");
      if (onlyHolds) return [];
      const names = Test.split("/");
      return [status === "failed" ? { names, status, failure: failureOf(outputOf(Test), file) } : { names, status }];
    });
    return { tests };
  },
};

/** Before Go 1.24, the compiler's errors come between the events as plain text. */
function eventOf(line: string): Event {
  return line.startsWith('{"') ? (JSON.parse(line) as Event) : { Action: "output", Output: `${line}\n` };
}

function failureOf(printed: string, file: TestFile): Failure {
  const output = printed.replace(/^ {4}/gm, "").trim();
  if (/^panic: test timed out/m.test(output)) return { kind: "other", why: TIMED_OUT, output };
  return testFailure({ output, isAssertion: !/^panic: /m.test(output) }, file);
}

import { dirname, join, resolve } from "node:path";
import { fileURLToPath, pathToFileURL } from "node:url";
import { HOOK_FAILED, javaScriptFailure, TIMED_OUT } from "./failure";
import type { Failure, Listed, Runner, TestFile, TestResult } from "./model";
import { NODE_LISTER } from "./scripts";

/** One `ok` or `not ok` line of TAP, with the YAML block below it. */
interface Point {
  names: string[];
  status: TestResult["status"];
  details: string;
}

export const node: Runner = {
  groupOf: (file) => file.relative,
  arguments: (files, report) => [
    ...["--test-reporter=tap", `--test-reporter-destination=${report}`],
    ...["--test-reporter=spec", "--test-reporter-destination=stdout", ...files.map((file) => file.relative)],
  ],

  listings: [
    {
      // Node cannot list tests without running them.
      arguments: (report) => [
        `--test-reporter=${pathToFileURL(join(dirname(report), NODE_LISTER)).href}`,
        `--test-reporter-destination=${report}`,
      ],
      read({ report, exitCode, printed }, folder) {
        const lines = report?.split("\n").filter(Boolean) ?? [];
        if (lines.length === 0 && exitCode !== 0 && !printed.includes("Could not find")) return undefined;
        return lines.flatMap((line): Listed[] => {
          const { names, failed, ...test } = JSON.parse(line) as { file: string; names: string[]; failed: boolean };
          const file = test.file.startsWith("file:") ? fileURLToPath(test.file) : test.file;
          if (resolve(folder, names[0] ?? "") !== file) return [{ file, names }];
          return failed ? [{ file, broken: true }] : [];
        });
      },
    },
  ],

  read({ report }, file) {
    if (report === undefined || !/^1\.\.\d+$/m.test(report)) return undefined;
    const points = pointsIn(report);
    // The file itself is reported as a test when it holds none, or when its process fails.
    const isFile = ({ names: [name = "", ...inner] }: Point) =>
      inner.length === 0 && [file.absolute, resolve(file.relative)].includes(resolve(name));
    const listed = points.filter((point, index) => !isFile(point) && isListed(point, points[index - 1]));
    const tests = listed.map((point) => resultOf(point, file));
    if (!points.some((point) => isFile(point) && point.status === "failed")) return { tests };
    const output = [...report.matchAll(/^# (?!Subtest:|\w+ [\d.]+$)(.*)/gm)].map(([, line = ""]) => unescape(line));
    const failure = { output: output.join("\n"), why: "its process failed outside any test" };
    return { tests, failure: { ...failure, kind: tests.length === 0 ? "load" : "other" } };
  },
};

const LINE =
  /^( *)(?:# Subtest: (.*)|(not )?ok \d+ - .*?( # (?:SKIP|TODO|EXPECTED FAILURE)\b.*)?(?:\n\1 {2}---\n([^]*?)^\1 {2}\.\.\.)?)$/gm;

function pointsIn(tap: string): Point[] {
  const names: string[] = [];
  const points: Point[] = [];
  for (const [, indent = "", name, failed, skipped, details = ""] of tap.matchAll(LINE)) {
    const depth = indent.length / 4;
    if (name !== undefined) names.splice(depth, Infinity, unescape(name));
    else {
      points.push({
        names: names.slice(0, depth + 1),
        status: skipped ? "skipped" : failed ? "failed" : "passed",
        details: details.replaceAll(new RegExp(`^ {${indent.length + 2}}`, "gm"), ""),
      });
    }
  }
  return points;
}

const unescape = (text: string) => text.replace(/\\([\\#])/g, "$1");

function isListed(point: Point, previous: Point | undefined): boolean {
  if (point.status === "skipped") return true;
  if (point.status === "failed") return field(point, "failureType") !== "subtestsFailed";
  // Subtests are reported just before the test that holds them.
  const hasSubtests = (previous?.names.length ?? 0) > point.names.length;
  return !hasSubtests && field(point, "type") !== "suite";
}

/** Node writes values as JavaScript literals, which a YAML parser would refuse or misread. */
function field({ details }: Point, key: string): string | undefined {
  const [, block, quoted] = new RegExp(`^${key}: (?:\\|-?((?:\\n {2}.*)*)|['"\`](.*)['"\`]$)`, "m").exec(details) ?? [];
  return block?.replaceAll("\n  ", "\n").trim() ?? quoted;
}

function resultOf(point: Point, file: TestFile): TestResult {
  const { names, status } = point;
  return status === "failed" ? { names, status, failure: failureOf(point, file) } : { names, status };
}

const NOT_THE_CODE: Record<string, string> = {
  testTimeoutFailure: TIMED_OUT,
  hookFailed: HOOK_FAILED,
  cancelledByParent: "it was cancelled",
  testAborted: "it was cancelled",
};

function failureOf(point: Point, file: TestFile): Failure {
  const frames = field(point, "stack")?.replace(/^/gm, "    at ") ?? "";
  const output = `${field(point, "name") ?? "Error"}: ${field(point, "error") ?? ""}\n${frames}`;
  const why = NOT_THE_CODE[field(point, "failureType") ?? ""];
  if (why !== undefined) return { kind: "other", why, output };
  return field(point, "type") === "suite" ? { kind: "load", output } : javaScriptFailure(output, file);
}

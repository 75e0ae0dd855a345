import { locationLabel, refLabel } from "../review/wording";
import { plainLine } from "../text/escape";
import { count, shortSha } from "../text/format";
import type { CrossedTest, Proof, Values } from "./model";
import {
  foldAlike,
  newTestResult,
  oldTestResult,
  testedLabel,
  testName,
  valuesLabel,
  VERDICT_LABELS,
  withOutcome,
} from "./wording";

const indented = (lines: string[]) => lines.map((line) => `    ${line}`.trimEnd());
const quoted = (output?: string) => output?.split("\n").map((line) => `  | ${line}`) ?? [];
export const section = (title: string, lines: string[]) => (lines.length > 0 ? ["", title, ...indented(lines)] : []);

export const gapLines = (gaps: Proof["gaps"]) =>
  gaps.flatMap(({ path, reason, output }) => [
    `• ${path === undefined ? "" : `${path}  `}${reason}`,
    ...quoted(output),
  ]);

export function proofAsText(proof: Proof): string {
  const { oldTests, newTests, failingAnyway = [], findings, gaps } = proof;
  const stillPassing = withOutcome(oldTests, "passed").length;
  const lines = [
    `${refLabel(proof.headName)} (${testedLabel(proof)}) → ${refLabel(proof.baseName)} (${shortSha(proof.base)})`,
    `[${VERDICT_LABELS[proof.verdict].toUpperCase()}] ${proof.summary}`,
    ...section("The base's tests on the head's code", [
      ...testLines(
        oldTests.filter((test) => test.outcome !== "passed"),
        oldTestResult,
      ),
      ...(stillPassing > 0 ? [`• ${count(stillPassing, "test still passes", "tests still pass")}`] : []),
    ]),
    ...section("New and changed tests on the base's code", testLines(newTests, newTestResult)),
    ...section(
      "Left out, since they fail on both sides",
      failingAnyway.map((it) => `• ${it.path}${it.test.length > 0 ? `  "${testName(it)}"` : ""}`),
    ),
    ...section(
      "Findings",
      findings.flatMap((it) => [`• ${locationLabel(it)}  ${it.rule}  ${it.message}`, `  ${it.proof.summary}`]),
    ),
    ...section("Not run", gapLines(gaps)),
    ...(proof.log === undefined ? [] : ["", `Log: ${proof.log}`]),
  ];
  return lines.map(plainLine).join("\n");
}

function testLines<T extends CrossedTest & { values?: Values }>(
  tests: readonly T[],
  result: (test: T) => string,
): string[] {
  return foldAlike(tests).flatMap(({ name, test }) => [
    `• ${test.path}  ${name} ${result(test)}`,
    ...(test.outcome === "inconclusive" ? [`  ${test.reason ?? ""}`] : []),
    ...(test.values ? [`  Old → new: ${valuesLabel(test.values)}`] : []),
    ...quoted(test.output),
  ]);
}

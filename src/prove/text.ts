import { locationLabel, refLabel } from "../review/wording";
import { plainLine } from "../text/escape";
import { count, shortSha } from "../text/format";
import type { CrossedTest, Proof } from "./model";
import { foldAlike, newTestResult, oldTestResult, VERDICT_LABELS, withOutcome } from "./wording";

const indented = (lines: string[]) => lines.map((line) => `    ${line}`.trimEnd());
const quoted = (output?: string) => output?.split("\n").map((line) => `  | ${line}`) ?? [];
const section = (title: string, lines: string[]) => (lines.length > 0 ? ["", title, ...indented(lines)] : []);

export function proofAsText(proof: Proof): string {
  const { oldTests, newTests, findings, gaps } = proof;
  const stillPassing = withOutcome(oldTests, "passed").length;
  const lines = [
    `${refLabel(proof.headName)} (${shortSha(proof.head)}) → ${refLabel(proof.baseName)} (${shortSha(proof.base)})`,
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
      "Findings",
      findings.flatMap((it) => [`• ${locationLabel(it)}  ${it.rule}  ${it.message}`, `  ${it.proof.summary}`]),
    ),
    ...section(
      "Not run",
      gaps.flatMap(({ path, reason, output }) => [
        `• ${path === undefined ? "" : `${path}  `}${reason}`,
        ...quoted(output),
      ]),
    ),
    ...(proof.log === undefined ? [] : ["", `Log: ${proof.log}`]),
  ];
  return lines.map(plainLine).join("\n");
}

function testLines<T extends CrossedTest>(tests: readonly T[], result: (test: T) => string): string[] {
  return foldAlike(tests).flatMap(({ name, test }) => [
    `• ${test.path}  ${name} ${result(test)}`,
    ...(test.outcome === "inconclusive" ? [`  ${test.reason ?? ""}`] : []),
    ...quoted(test.output),
  ]);
}

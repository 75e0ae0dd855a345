import type { FileClass } from "../change/model";
import type { ReviewReport } from "../review/report";
import { byUrgency } from "../signals/evaluate";
import type { Evidence, Measurement, Signal } from "../signals/model";
import { fact } from "../signals/verdict";
import { shortSha } from "../text/format";
import type { CrossedTest, Proof, ProvenFinding } from "./model";
import * as wording from "./wording";

const RUNNABLE: FileClass[] = ["source", "test", "test-config", "manifest"];

/**
 * A report with what a proof found, if the proof tested the report's two commits and no uncommitted work could change
 * its result. `uncommittedPaths` names that work; without it, any uncommitted work counts. It never lowers a signal.
 */
export function withProof(
  report: ReviewReport,
  proof: Proof | undefined,
  uncommittedPaths?: readonly string[],
): ReviewReport {
  if (proof?.base !== report.base || proof.head !== report.head) return report;
  if (report.uncommitted && isOutdated(report, proof, uncommittedPaths)) {
    const note = fact("Test run", `${shortSha(proof.head)}, not shown over uncommitted work`);
    const noted = (signal: Signal) => ({ ...signal, measurements: [...signal.measurements, note] });
    return { ...report, signals: report.signals.map((signal) => (signal.id in CARDS ? noted(signal) : signal)) };
  }
  const findings = report.findings.map((finding) => {
    const proven = provenAs(proof, finding);
    return proven ? { ...finding, proof: proven } : finding;
  });
  const signals = report.signals.map((signal) => CARDS[signal.id]?.(signal, proof) ?? signal);
  return { ...report, findings, signals: signals.sort(byUrgency) };
}

function isOutdated({ files }: ReviewReport, proof: Proof, uncommittedPaths?: readonly string[]): boolean {
  const runnable = files.filter((file) => RUNNABLE.includes(file.class)).map((file) => file.path);
  const prose = new Set(files.filter((file) => file.class === "docs").map((file) => file.path));
  const tested = new Set([...proof.paths, ...runnable]);
  return uncommittedPaths?.some((path) => tested.has(path) && !prose.has(path)) ?? true;
}

function provenAs({ findings }: Proof, { rule, path, line, message }: Partial<ProvenFinding>) {
  return findings.find((it) => it.rule === rule && it.path === path && it.line === line && it.message === message)
    ?.proof;
}

const CARDS: Partial<Record<Signal["id"], (signal: Signal, proof: Proof) => Signal>> = {
  "test-weakening": weakeningCard,
  "test-coverage-balance": balanceCard,
};

function weakeningCard(signal: Signal, proof: Proof): Signal {
  const failed = wording.withOutcome(proof.oldTests, "failed");
  const hidden = failed.filter((test) => test.hidden);
  const rows = new Set(signal.evidence.map(({ path, text }) => `${path ?? ""}\n${text}`));
  const listed = proof.findings.filter(({ path, message }) => rows.has(`${path}\n${message}`));
  const told = (test: CrossedTest) =>
    listed.some((it) => it.path === test.path && it.proof.summary.includes(`"${wording.testName(test)}"`));
  const untold = proof.oldTests.filter((test) => test.outcome !== "passed" && !told(test));
  const card = {
    ...signal,
    measurements: [
      ...signal.measurements,
      tally(`Old tests failing on ${shortSha(proof.head)}`, proof.oldTests, proof, hidden.length > 0),
    ],
    evidence: [
      ...signal.evidence.map((row) => withFindingProof(row, proof)),
      ...testRows(untold, "old test", wording.oldTestResult),
      ...gapRows(proof),
    ],
  };
  if (failed.length === 0) return card;
  if (hidden.length === 0) {
    return { ...card, reason: `${signal.reason} ${wording.changedBehaviour(failed.length)}` };
  }
  const found = wording.hiddenFailures(hidden.length);
  return {
    ...card,
    state: "attention",
    priority: "high",
    reason: signal.state === "attention" ? `${signal.reason} ${found}` : found,
    caveat: signal.caveat ?? "An old test rightly fails when the behaviour that it checked was meant to change.",
    question: "Was the behaviour that the failing test checked meant to change?",
  };
}

function withFindingProof(row: Evidence, proof: Proof): Evidence {
  const proven = provenAs(proof, { ...row, message: row.text });
  if (!proven) return row;
  const note = row.note === undefined ? proven.summary : `${row.note} · ${proven.summary}`;
  return { ...row, note, ...(proven.output !== undefined && { output: proven.output }) };
}

function balanceCard(signal: Signal, proof: Proof): Signal {
  const exercising = wording.withOutcome(proof.newTests, "failed");
  const idle = proof.exercised === false;
  const card = {
    ...signal,
    measurements: [
      ...signal.measurements,
      tally(`New tests failing on ${shortSha(proof.base)}`, proof.newTests, proof, idle),
    ],
    evidence: [...testRows(proof.newTests, "new test", wording.newTestResult), ...gapRows(proof), ...signal.evidence],
  };
  if (exercising.length > 0) {
    return { ...card, reason: `${signal.reason} ${wording.exercisingTests(exercising.length)}.` };
  }
  if (!idle || signal.state === "attention") return card;
  return {
    ...card,
    state: "attention",
    priority: "medium",
    reason: wording.NOT_EXERCISED,
    caveat: "The tests of a refactoring rightly pass on both sides.",
    question: "Which test would fail if this change were reverted?",
  };
}

/** Such as "1 of 7". Tests with no result are never counted among those that ran. */
function tally(label: string, tests: readonly CrossedTest[], { gaps }: Proof, crossed: boolean): Measurement {
  const failed = wording.withOutcome(tests, "failed").length;
  const ran = failed + wording.withOutcome(tests, "passed").length;
  const partial = ran < tests.length || gaps.length > 0;
  const none = partial ? "inconclusive" : "none to run";
  return { label, value: ran === 0 ? none : `${failed} of ${ran}${partial ? ", others inconclusive" : ""}`, crossed };
}

function testRows<T extends CrossedTest>(tests: readonly T[], tag: string, result: (test: T) => string): Evidence[] {
  return wording.foldAlike(tests).map(({ name, test }) => ({
    tag,
    text: `${name} ${result(test)}`,
    path: test.path,
    ...(test.reason !== undefined && { note: test.reason }),
  }));
}

function gapRows({ gaps }: Proof): Evidence[] {
  return gaps.map(({ path, reason, output }) => ({ tag: "not run", text: reason, path, output }));
}

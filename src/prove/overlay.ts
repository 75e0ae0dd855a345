import type { FileClass } from "../change/model";
import type { ReviewReport } from "../review/report";
import { byUrgency } from "../signals/evaluate";
import type { Evidence, Measurement, Signal } from "../signals/model";
import { shortSha } from "../text/format";
import type { Finding } from "../weakening/finding";
import type { CrossedTest, OldTest, Proof, ProvenFinding, StoredProof } from "./model";
import { goesWithTests } from "./test-paths";
import * as wording from "./wording";

const RUNNABLE: FileClass[] = ["source", "test", "test-config", "manifest"];

/** A report of a commit, with what a proof of that commit found. */
export function withProof(report: ReviewReport, proof: Proof | undefined): ReviewReport {
  return withProofs(report, proof && !report.uncommitted ? [{ proof, changedSince: [] }] : []);
}

/**
 * A report with what a proof found: the first of the report's two commits whose result no later edit, saved or
 * `unsaved`, could change. It never lowers a signal.
 */
export function withProofs(
  report: ReviewReport,
  stored: readonly StoredProof[],
  unsaved: readonly string[] = [],
): ReviewReport {
  const proofs = stored.filter(({ proof }) => proof.base === report.base && proof.head === report.head);
  if (proofs.length === 0) return report;
  const proof = proofs.find((it) => !isOutdated(report, it.proof, [...it.changedSince, ...unsaved]))?.proof;
  if (!proof) {
    const stale = `The test run on ${shortSha(report.head)} is stale and not shown: files have changed since.`;
    return { ...report, warnings: [...report.warnings, stale] };
  }
  const observed = proof.findings.flatMap(({ observed, ...finding }): Finding[] =>
    observed ? [{ ...finding, ...observed, column: 1, endLine: finding.line + 1, endColumn: 1 }] : [],
  );
  const findings = report.findings.map((finding) => {
    const proven = provenAs(proof, finding);
    return proven ? { ...finding, proof: proven } : finding;
  });
  const signals = report.signals.map((signal) => (signal.off ? signal : (CARDS[signal.id]?.(signal, proof) ?? signal)));
  return { ...report, findings: [...observed, ...findings], signals: signals.sort(byUrgency) };
}

function isOutdated({ files }: ReviewReport, proof: Proof, changed: readonly string[]): boolean {
  const runnable = files.filter((file) => RUNNABLE.includes(file.class)).map((file) => file.path);
  const prose = new Set(files.filter((file) => file.class === "docs").map((file) => file.path));
  const tested = new Set([...proof.paths, ...runnable]);
  return changed.some((path) => (tested.has(path) && !prose.has(path)) || goesWithTests(path, "other"));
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
  const observed = proof.findings.filter((it) => it.observed);
  const listed = proof.findings.filter((it) => it.observed ?? rows.has(`${it.path}\n${it.message}`));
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
      ...[...observed.map(findingRow), ...signal.evidence].map((row) => withFindingProof(row, proof)),
      ...testRows(untold, "old test", wording.oldTestResult),
      ...gapRows(proof),
    ],
  };
  if (failed.length + observed.length === 0) return card;
  const found = [
    ...observed.map(({ message }) => `${message}.`),
    ...(hidden.length > 0
      ? [wording.hiddenFailures(hidden.length)]
      : failed.length > 0
        ? [wording.changedBehaviour(failed)]
        : []),
  ];
  const isRaised = signal.state === "attention";
  const raised: Signal = {
    ...card,
    state: "attention",
    priority: hidden.length + observed.length > 0 || signal.priority === "high" ? "high" : "medium",
    reason: [...(isRaised ? [signal.reason] : []), ...found].join(" "),
  };
  if (failed.length === 0) return { ...raised, question: signal.question ?? "Were these tests meant to stop running?" };
  return {
    ...raised,
    caveat: signal.caveat ?? "An old test rightly fails when the behaviour that it checked was meant to change.",
    question: "Was the behaviour that the failing test checked meant to change?",
  };
}

const findingRow = ({ rule, priority, path, line, message }: ProvenFinding): Evidence => ({
  text: message,
  rule,
  priority,
  path,
  line,
});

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

function testRows<T extends CrossedTest & Pick<OldTest, "values">>(
  tests: readonly T[],
  tag: string,
  result: (test: T) => string,
): Evidence[] {
  const failedFirst = tests.toSorted((a, b) => Number(b.outcome === "failed") - Number(a.outcome === "failed"));
  return wording.foldAlike(failedFirst).map(({ name, test }) => ({
    tag,
    text: `${name} ${result(test)}`,
    path: test.path,
    ...(test.reason !== undefined && {
      note: test.values ? `Old → new: ${wording.valuesLabel(test.values)}` : test.reason,
    }),
  }));
}

function gapRows({ gaps }: Proof): Evidence[] {
  return gaps.map(({ path, reason, output }) => ({ tag: "not run", text: reason, path, output }));
}

import type { ReviewReport } from "../review/report";
import { type Evidence, MISSED_BUG, type Signal } from "../signals/model";
import { fact } from "../signals/verdict";
import type { Mutant, Mutation } from "./model";
import { isMissed, lossLabel, missedByLine, missedLabel } from "./wording";

const LABEL = "Planted bugs caught";

export const missedRow = (mutant: Mutant): Evidence => ({
  ...{ tag: MISSED_BUG, text: missedLabel(mutant), path: mutant.path, line: mutant.line },
  columns: [mutant.column, mutant.column + (mutant.original.split("\n", 1)[0] ?? "").length],
});

/** A report with what planted bugs showed, while nothing but prose has changed since. No card's state changes. */
export function withMutations(
  report: ReviewReport,
  stored: readonly { proof: Mutation; changedSince: readonly string[] }[],
  unsaved: readonly string[] = [],
): ReviewReport {
  const runs = stored.filter(({ proof }) => proof.base === report.base && proof.head === report.head);
  if (runs.length === 0) return report;
  const prose = new Set(report.files.flatMap((file) => (file.class === "docs" ? file.path : [])));
  const mutation = runs.find(({ changedSince }) => [...changedSince, ...unsaved].every((it) => prose.has(it)))?.proof;
  const lossOf = (path?: string, line?: number, message?: string) => {
    const loss = mutation?.losses.find(
      ({ finding: it }) => it.path === path && it.line === line && it.message === message,
    );
    return loss && lossLabel(loss);
  };
  const noted = (row: Evidence): Evidence => {
    const loss = lossOf(row.path, row.line, row.text);
    return loss === undefined ? row : { ...row, note: row.note === undefined ? loss : `${row.note} · ${loss}` };
  };
  return {
    ...report,
    findings: report.findings.map((finding) => {
      const loss = lossOf(finding.path, finding.line, finding.message);
      return loss === undefined ? finding : { ...finding, loss };
    }),
    signals: report.signals.map((signal) => {
      if (signal.id === "test-weakening") return { ...signal, evidence: signal.evidence.map(noted) };
      return signal.id === "test-coverage-balance" && !signal.off ? balanceCard(signal, mutation) : signal;
    }),
  };
}

function balanceCard(signal: Signal, mutation?: Mutation): Signal {
  const measured = (value: string) => [...signal.measurements, fact(LABEL, value)];
  if (!mutation) return { ...signal, measurements: measured("not shown since files have changed") };
  const { mutants, outcome, summary, gaps } = mutation;
  const caught = mutants.filter(({ status }) => status === "killed" || status === "timed-out").length;
  const tried = caught + mutants.filter(isMissed).length;
  const none = outcome === "complete" ? "none to plant" : "inconclusive";
  return {
    ...signal,
    reason: `${signal.reason} ${summary}`,
    measurements: measured(
      tried === 0 ? none : `${caught} of ${tried}${outcome === "complete" ? "" : ", others not run"}`,
    ),
    evidence: [
      ...missedByLine(mutants).map(missedRow),
      ...gaps.map(({ path, reason, output }) => ({ tag: "not run", text: reason, path, output })),
      ...signal.evidence,
    ],
  };
}

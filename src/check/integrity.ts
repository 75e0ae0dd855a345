import { TEST_INTEGRITY } from "../config/check-rules";
import { blockingFindings, unreadMessage } from "../review/blocking";
import { reviewBranch } from "../review/branch";
import type { ReviewReport } from "../review/report";
import { count, listSome } from "../text/format";
import type { Finding } from "../weakening/finding";
import type { CheckContext } from "./context";
import type { CheckRun, Row } from "./model";
import { skipped, skipReason } from "./skips";
import { storedResults } from "./stored-results";

export const INTEGRITY_NOT_RUN: Row = {
  name: TEST_INTEGRITY,
  validation: TEST_INTEGRITY,
  builtIn: true,
  result: "NOT RUN",
};

const CAN_WEAKEN_TESTS = ["test", "test-config", "ci", "manifest"];

/** The built-in validation: fails on a weakened test. Also gives the policy files that the review saw edited. */
export async function testIntegrity(context: CheckContext, run: CheckRun): Promise<{ row: Row; policy: string[] }> {
  const request = { base: { chosen: run.base.sha }, head: run.head };
  const report = await reviewBranch(context.repository, context.analyzer, request, storedResults);
  const reason = skipReason(context.skips, TEST_INTEGRITY);
  return {
    row: { ...INTEGRITY_NOT_RUN, ...(reason === undefined ? await judgeReport(context, report) : skipped(reason)) },
    policy: report.findings.filter(({ rule }) => rule === "policy-changed").map(({ path }) => path),
  };
}

async function judgeReport(context: CheckContext, report: ReviewReport): Promise<Partial<Row>> {
  const blocking = blockingFindings(report, "high");
  if (blocking.length > 0 && !(await personAccepts(context, blocking))) {
    const places = listSome(blocking.map(({ path, line, rule }) => `${path}:${line} (${rule})`));
    return {
      result: "FAIL",
      note: `${count(blocking.length, "high-priority finding")}: ${places}.`,
      findings: blocking.map(({ path, line, message }) => ({ path, line, message })),
    };
  }
  const signal = report.signals.find(({ id }) => id === "test-weakening");
  const unread = unreadMessage(report);
  if (unread !== undefined) return { result: "NOT VERIFIED", couldNotRun: true, note: unread };
  if (!signal || signal.state === "inconclusive") return { result: "NOT VERIFIED", note: signal?.reason };
  // A lesser finding puts the signal at attention, which must not hide a doubt.
  if (signal.unread.length > 0) {
    const doubtful = listSome(signal.unread.map(({ path, reason }) => path ?? reason));
    return { result: "NOT VERIFIED", note: `It could not rule out a weakening in ${doubtful}.` };
  }
  const acknowledged = report.findings.filter((finding) => finding.acknowledged).length;
  if (acknowledged > 0) return { result: "PASS", qualifier: count(acknowledged, "acknowledged finding") };
  const touchesTests = report.files.some((file) => CAN_WEAKEN_TESTS.includes(file.class));
  return { result: touchesTests || report.findings.length + report.testChanges.length > 0 ? "PASS" : "NOT APPLICABLE" };
}

/** Whoever weakened a test can also write the acknowledgement, so only a person can let it lift the block. */
async function personAccepts(context: CheckContext, blocking: readonly Finding[]): Promise<boolean> {
  if (!blocking.every(({ acknowledged }) => acknowledged)) return false;
  return context.confirm({
    id: "acknowledge",
    message: `Accept ${count(blocking.length, "acknowledged finding")}?`,
    details: blocking.map((it) => `${it.path}:${it.line} ${it.message} Reason: ${it.acknowledged?.reason ?? ""}`),
    accept: "Accept",
  });
}

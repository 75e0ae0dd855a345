import { storedResults } from "../check/stored-results";
import { PremergeError } from "../errors";
import { changedPaths } from "../git/changed-paths";
import { blockingFindings } from "../review/blocking";
import { reviewBranch } from "../review/branch";
import type { ReviewReport } from "../review/report";
import { locationLabel } from "../review/wording";
import { count, truncate } from "../text/format";
import type { Finding } from "../weakening/finding";
import type { Branch } from "./branch";
import { type Command, howItEnded, runConfigured } from "./commands";
import { type Bucket, bucketOf, type OutsideFinding, placeOf, provenanceKey } from "./findings";
import type { Question, Run } from "./model";
import { Blocked, decide } from "./run";
import { nothingToHandOff } from "./steps";

export interface GateResult {
  blocking: OutsideFinding[];
  /** The command's; the built-in review's are on its report. */
  advisory: OutsideFinding[];
  /** Blocks that a person lifted, which the reviewer must hear of. */
  remarks: string[];
}

/** The built-in review of the branch's commits. */
export async function review(run: Run, branch: Branch): Promise<ReviewReport> {
  run.progress?.("Reviewing the change");
  const report = await reviewBranch(run.repository, run.analyzer, branch.review, storedResults);
  if (report.commits.length === 0) throw nothingToHandOff(branch);
  run.result.revision = report.head;
  run.result.notes.push(...report.warnings);
  return report;
}

/** Sorts all findings into their buckets, and stops at actionable ones. */
export async function passGate(run: Run, branch: Branch, report: ReviewReport): Promise<GateResult> {
  const inBucket = await sortOutsideFindings(run, branch, report);
  const weakened = blockingFindings(report, "high");
  const actionable = inBucket("actionable");
  const isLifted = actionable.length === 0 && (await liftAcknowledged(run, weakened));
  const toFix = [...(isLifted ? [] : weakened.map(describeWeakening)), ...actionable.map(describe)];
  if (toFix.length > 0) {
    const problem = `The review gate has ${count(toFix.length, "finding")} to fix in this branch.`;
    throw new Blocked("actionable", problem, "Fix what is listed, commit, and run again.", toFix);
  }
  const blocking = inBucket("blocking");
  const halts = blocking.length > 0 && (await decide(run, haltQuestion(branch, blocking)));
  const declined = halts ? [] : blocking;
  return {
    blocking: halts ? blocking : [],
    advisory: [...declined, ...inBucket("advisory")],
    remarks: [
      isLifted && `The author confirmed ${count(weakened.length, "acknowledged high finding")} at the prompt.`,
      declined.length > 0 && `The author chose not to halt for ${count(declined.length, "blocking finding")}.`,
    ].filter((remark) => remark !== false),
  };
}

async function sortOutsideFindings(run: Run, branch: Branch, { base, head }: ReviewReport) {
  const { gate } = branch.config;
  const findings = gate ? await runGateCommand(run, branch, gate, base) : [];
  const changed = findings.length > 0 ? await changedPaths(run.repository.git, base, head) : [];
  const touched = new Set(changed.map(({ path }) => path));
  return (bucket: Bucket) => {
    const sorted = findings.filter((finding) => bucketOf(finding, touched) === bucket);
    return [...new Map(sorted.map((finding) => [provenanceKey(finding), finding])).values()];
  };
}

/** Linters exit non-zero when they find something, so the output decides. A gate that said nothing passes nothing. */
async function runGateCommand(run: Run, branch: Branch, gate: Command, base: string): Promise<OutsideFinding[]> {
  run.progress?.("Running the review gate");
  let stdout = "";
  const onOutput = (text: string, stream: string) => (stdout += stream === "stdout" ? text : "");
  const result = await runConfigured(run, branch, gate, { base, name: "gate", onOutput });
  const { parseGateOutput } = await import("./gate-output");
  const parsed = parseGateOutput(stdout, run.repository.git.directory);
  const findings = "findings" in parsed ? parsed.findings : [];
  if (result.ended === "timeout" || (result.exitCode !== 0 && findings.length === 0)) {
    const problem = `The review gate's command ${howItEnded(result)} and gave no result.`;
    throw new PremergeError("gate-failed", problem, `See ${result.logFile}, mend or install it, and run again.`);
  }
  if ("findings" in parsed) return findings;
  const problem = `The review gate's output is not SARIF or a JSON list of findings (${truncate(parsed.mistake, 200)}).`;
  const remedy = `Make it print only that on stdout, and [] for none. Its output is in ${result.logFile}.`;
  throw new PremergeError("bad-gate-output", problem, remedy);
}

/** Only a person can lift the block, and only on findings whose reasons are written down. */
async function liftAcknowledged(run: Run, findings: Finding[]): Promise<boolean> {
  const isExplained = findings.length > 0 && findings.every(({ acknowledged }) => acknowledged);
  if (!isExplained || typeof run.operator !== "object") return false;
  return decide(run, {
    title: `Hand off with ${count(findings.length, "acknowledged high finding")}?`,
    details: [...findings.map(describeWeakening), "The reviewer will see each finding and its reason."],
    yes: "Accept the Reasons",
    byDefault: false,
  });
}

function haltQuestion({ tracker }: Branch, findings: OutsideFinding[]): Question {
  const effect = tracker
    ? `Halting files a follow-up issue for each and comments on ${tracker.issue.id}, whose state will be ${tracker.nameOf("in-progress")}.`
    : "Halting gives a halt comment in place of the handoff.";
  return {
    title: `Halt for ${count(findings.length, "finding")} that this branch cannot fix?`,
    details: [...findings.map((it) => `• ${describe(it)}`), `${effect} Otherwise each is listed as advisory.`],
    yes: "Halt",
    no: "List as Advisory",
    byDefault: true,
  };
}

function describe(finding: OutsideFinding): string {
  const text = [placeOf(finding), finding.title, finding.rule && `(${finding.rule})`].filter(Boolean).join(" ");
  return truncate(text, 300);
}

function describeWeakening({ acknowledged, message, rule, ...place }: Finding): string {
  const reason = acknowledged ? ` Acknowledged: ${acknowledged.reason}` : "";
  return `${locationLabel(place)} ${message} (${rule})${reason}`;
}

import type { ChangedFile, Commit } from "../change/model";
import { confidenceOf } from "../signals/confidence";
import { evaluateSignals } from "../signals/evaluate";
import type { Checks, Confidence, Metadata, Signal, Stage } from "../signals/model";
import type { Finding, JudgedEdit, TestChange } from "../weakening/finding";
import type { Analysis, Analyzer } from "./analysis";

/** What is being reviewed. The SHAs give way to the files stage's once that is read. */
export interface Subject {
  base: string;
  head: string;
  baseName: string;
  headName: string;
}

export interface ReviewStages {
  metadata: Stage<Metadata>;
  files: Stage<Analysis>;
  checks: Stage<Checks>;
}

export type ReviewedFile = Pick<ChangedFile, "path" | "oldPath" | "status" | "class" | "addedLines" | "removedLines">;

/** Plain data that every front shows, and the JSON of `premerge review`. `base` is the merge base. */
export interface ReviewReport extends Subject {
  version: 1;
  title: string;
  pullRequest?: Metadata["pullRequest"];
  /** Work that is not in `head` was reviewed too. */
  uncommitted: boolean;
  confidence: Confidence;
  confidenceReason: string;
  signals: Signal[];
  findings: Finding[];
  /** The outcome of every edit to the tests and their configuration. */
  edits: JudgedEdit[];
  /** Whether the base's policy lets an acknowledgement lift a block. */
  acknowledgementsAllowed: boolean;
  warnings: string[];
  /** At most 1,000 of `commitCount`. */
  commits: Commit[];
  commitCount: number;
  files: ReviewedFile[];
  testChanges: TestChange[];
}

export async function buildReport(
  subject: Subject,
  stages: ReviewStages,
  analyzer: Analyzer,
  warnings: readonly string[] = [],
): Promise<ReviewReport> {
  const analysis = stages.files.state === "read" ? stages.files.value : undefined;
  const metadata = stages.metadata.state === "read" ? stages.metadata.value : undefined;
  const change = analysis?.change;
  const confidence = confidenceOf(stages.files, stages.metadata);
  return {
    version: 1,
    ...subject,
    ...(change && { base: change.base, head: change.head }),
    title: metadata?.title ?? subject.headName,
    pullRequest: metadata?.pullRequest,
    uncommitted: Boolean(change?.uncommitted?.length),
    confidence: confidence.level,
    confidenceReason: confidence.reason,
    signals: await signalsOf(stages, analysis, analyzer),
    findings: analysis?.weakening.findings ?? [],
    edits: analysis?.weakening.edits ?? [],
    acknowledgementsAllowed: analysis?.config.review?.allowAcknowledgements ?? false,
    warnings: [...warnings, ...(analysis?.warnings ?? [])],
    commits: change?.commits ?? [],
    commitCount: change?.commitCount ?? change?.commits.length ?? 0,
    files: change?.files.map(withoutText) ?? [],
    testChanges: analysis?.weakening.testChanges ?? [],
  };
}

/** With no files there is little to do, and no reason to wait for a busy analyzer. */
function signalsOf(stages: ReviewStages, analysis: Analysis | undefined, analyzer: Analyzer): Promise<Signal[]> {
  if (!analysis) return evaluateSignals(stages, {});
  return analyzer.evaluateSignals?.(stages, analysis) ?? evaluateSignals(stages, analysis.config);
}

function withoutText({ path, oldPath, status, class: fileClass, addedLines, removedLines }: ChangedFile): ReviewedFile {
  return { path, oldPath, status, class: fileClass, addedLines, removedLines };
}

import type { Snapshot } from "../change/model";
import type { Repository } from "../git/repository";
import type { Checks } from "../signals/model";
import type { ReviewReport } from "./report";

type Warn = (message: string) => void;

/** Adds what proofs found to a report. `unsaved` are the paths of edited buffers. */
export type ProofOverlay = (report: ReviewReport, unsaved?: readonly string[]) => ReviewReport;

/** What checks and proofs have found. They build on the review, so it is handed their results. */
export interface RunResults {
  /** Of the branch's last check, if that tested the tree of `head`. */
  checks(repository: Repository, branch: string, head: string, warn: Warn): Promise<Checks | undefined>;
  proofs(
    repository: Repository,
    change: Pick<Snapshot, "base" | "head" | "uncommitted">,
    warn: Warn,
  ): Promise<ProofOverlay>;
}

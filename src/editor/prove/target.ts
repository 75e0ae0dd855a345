import type { Repository } from "../../git/repository";
import type { Commits } from "../../prove/record";
import type { ProofSubject } from "../../prove/subject";
import type { WorkspaceRepository } from "../workspace-repository";

/** What tests are run on: a work tree, its last commit, or a pull request. */
export interface Target {
  checkout: WorkspaceRepository;
  /** A branch, or "#12". */
  label: string;
  reviewId: string;
  locate(signal: AbortSignal): Promise<{ repository: Repository; subject: ProofSubject }>;
  /** Whether the files on screen differ from those that were located. */
  isEdited?(): boolean;
  /** Why a result no longer holds, if the code moved while the tests ran. */
  staleness(result: Commits): Promise<string | undefined>;
  /** Shows the review, and resolves once that has read the stored result. */
  showReview(): Promise<void>;
}

import type { Comment } from "../../github/pull-request";
import type { ReviewReport } from "../../review/report";
import type { CheckResult } from "../../signals/model";
import type { Reason } from "../../triage/reasons";

export type StageName = "metadata" | "files" | "checks";

export interface StageProgress {
  name: StageName;
  state: "loading" | "done" | "failed";
  /** Why it failed. */
  message?: string;
}

export interface DecisionForm {
  choices: { id: string; label: string }[];
  noteLimit: number;
  /** The head that a decision would be saved for: the one that the user began with. */
  head: string;
  /** How the pull request has moved on from that. */
  moved?: string;
  draft?: { choice?: string; note: string };
  /** `savedAt` is an ISO time. `onBasis`: it is about the same change as the form. */
  saved?: { choice: string; note: string; savedAt: string; stale?: string; onBasis: boolean };
}

export interface PanelComment extends Pick<Comment, "id" | "at" | "approves" | "texts"> {
  author: string;
  unread: boolean;
  /** How many of a review's inline comments are not in `texts`. */
  missing: number;
}

export interface Standing {
  headline: string;
  ready: boolean;
  reasons: Reason[];
  failedChecks: CheckResult[];
  comments: PanelComment[];
  problem?: string;
}

export interface PanelReview extends Pick<
  ReviewReport,
  "head" | "headName" | "baseName" | "pullRequest" | "confidence" | "confidenceReason" | "warnings" | "signals"
> {
  size: string;
  empty: boolean;
}

/** All that the page shows. The extension posts it whole on every change. */
export interface PanelModel {
  /** The review's id, by which the panel is restored. */
  subject: string;
  title: string;
  repositoryName: string;
  busy: boolean;
  /** False behind another tab, where the page still runs. */
  visible: boolean;
  stale?: string;
  standing?: Standing;
  review?: PanelReview;
  problem?: { message: string; action?: string };
  stages?: StageProgress[];
  decision?: DecisionForm;
  actions: { label: string; icon: string }[];
}

export type PanelMessage =
  | { type: "ready" }
  | { type: "open"; path: string; line?: number; diff: boolean }
  | { type: "link"; url: string }
  | { type: "refresh"; stage?: StageName }
  | { type: "action"; label: string }
  | RecordMessage;

/** What the viewer keeps of a pull request. `asked`: they clicked, as opposed to having been shown the comments. */
export type RecordMessage =
  | { type: "seen"; ids: string[]; asked: boolean }
  | { type: "unread" }
  | { type: "draft"; choice?: string; note: string }
  | { type: "accept"; head: string }
  | { type: "decide"; choice: string; note: string };

import type { ReviewReport } from "../../review/report";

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
  /** `savedAt` is an ISO time. The decision is stale when `head` is not the review's. */
  saved?: { choice: string; note: string; head: string; savedAt: string };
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
  title: string;
  repositoryName: string;
  busy: boolean;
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
  | { type: "decide"; choice: string; note: string };

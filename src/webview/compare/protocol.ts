import type { Comparison } from "../../compare/model";
import type { PanelMessage } from "../review/protocol";

/** All that the page shows. The extension posts it whole on every change. */
export interface CompareModel {
  /** What is compared, by which the panel is restored. */
  subject: unknown;
  title: string;
  repositoryName?: string;
  /** What is being read. While it is set, `comparison` is the previous one and its verdict is not shown. */
  progress?: string;
  /** Why the comparison can no longer be vouched for. Its verdict is then not shown either. */
  stale?: string;
  comparison?: Comparison;
  /** When the comparison was read, as an ISO time. */
  readAt?: string;
  problem?: { message: string; action?: string };
  /** There is a clone to run tests in. */
  canProve: boolean;
}

export type CompareMessage =
  | { type: "ready" | "refresh" | "copy" | "remedy" | "pick" }
  | { type: "review" | "prove" | "include"; number: number }
  | (Extract<PanelMessage, { type: "open" }> & { number: number })
  | Extract<PanelMessage, { type: "link" }>;

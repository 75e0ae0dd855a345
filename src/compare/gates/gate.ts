import type { CompareConfig } from "../../config/compare";
import type { CommitSignature, MergeConditions, ReviewThread } from "../../github/merge-conditions";
import type { PullRequest } from "../../github/pull-request";
import type { Evidence, Signal, Stage } from "../../signals/model";
import type { Gate } from "../model";

export interface Policy extends CompareConfig {
  /** The base branch's pull request templates. */
  templates: string[];
}

/** All that the gates of one pull request are judged from. Every part is of the same head. */
export interface GateInput {
  pull: PullRequest;
  policy: Stage<Policy>;
  conditions: Stage<MergeConditions>;
  threads: Stage<ReviewThread[]>;
  signatures: Stage<CommitSignature[]>;
  weakening?: Signal;
  /** Why some changed files may be missing from the review. */
  filesIncomplete?: string;
}

export function passed(label: string, reason: string, evidence: Evidence[] = []): Gate {
  return { state: "passed", label, reason, evidence };
}

export function notRequired(reason: string): Gate {
  return { state: "not-required", label: "Not required", reason, evidence: [] };
}

export function failed(label: string, reason: string, todo: string, evidence: Evidence[] = []): Gate {
  return { state: "failed", label, reason, evidence, todo: { text: todo, trivial: false } };
}

export function failedTrivially(label: string, reason: string, todo: string, evidence: Evidence[] = []): Gate {
  return { state: "failed", label, reason, evidence, todo: { text: todo, trivial: true } };
}

export function unknown(reason: string, todo: string | undefined, evidence: Evidence[] = []): Gate {
  const gate = { state: "unknown", label: "Unknown", reason, evidence } as const;
  return todo === undefined ? gate : { ...gate, todo: { text: todo, trivial: false } };
}

/** `what` is such as "the checks". */
export function unread(what: string, why: string, evidence: Evidence[] = []): Gate {
  return unknown(`Could not read ${what}. ${why}`, `Compare again once ${what} can be read.`, evidence);
}

export const POLICY = "the change and its base branch's policy";

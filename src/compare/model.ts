import type { Evidence, Signal } from "../signals/model";
import type { GateKey } from "./gates/list";

export interface Gate {
  /** `unknown` could not be established, and is as false as `failed`. */
  state: "passed" | "not-required" | "failed" | "unknown";
  /** A few words, for a cell. */
  label: string;
  /** One sentence. */
  reason: string;
  evidence: Evidence[];
  /** What would make it true. Absent if it is true, or is false only because another gate is. */
  todo?: Todo;
}

export interface Todo {
  text: string;
  /** Takes one click and no new work. */
  trivial: boolean;
}

export type Gates = Record<GateKey, Gate>;

export interface Origin {
  kind: "picked" | "closes" | "mentions" | "files" | "title";
  /** Why the pull request is there, such as "Closes #7". */
  text: string;
}

export interface AddedTest {
  path: string;
  /** Its suites, then its own name. */
  name: string;
}

/** What GitHub and the review say of a candidate beyond its gates. */
export interface Details {
  url: string;
  author: string | null;
  head: string;
  baseBranch: string;
  lastCommitAt?: string;
  additions: number;
  deletions: number;
  signals: Signal[];
  /** Absent unless every changed file was listed. */
  contents?: { files: string[]; tests: AddedTest[] };
  supersedes: number[];
  supersededBy: number[];
}

export interface Candidate {
  number: number;
  title: string;
  /** Neither closed nor merged. A draft is open. */
  open: boolean;
  origin: Origin;
  gates: Gates;
  /** Absent when the gates were collected elsewhere. */
  details?: Details;
}

export interface Issue {
  number: number;
  title?: string;
  url?: string;
  /** Absent when the issue was not read. */
  criteria?: string[];
}

/** A winner exists only in happy mode, and a closest candidate only in degraded mode. */
export type Verdict = ({ mode: "happy"; winner: number } | { mode: "degraded"; closest?: number }) & {
  /** The rule that set the winner or the closest candidate apart. */
  decidedBy?: string;
  reasoning: string[];
};

/** Plain data that every front shows. */
export interface Comparison {
  issue?: Issue;
  /** The best first, and those that take no part in the verdict last. */
  candidates: Candidate[];
  verdict: Verdict;
  warnings: string[];
}

export const MOST_CANDIDATES = 10;

/** A guess about what a pull request is for must never decide a merge. */
export function competes({ origin }: Pick<Candidate, "origin">): boolean {
  return origin.kind === "picked" || origin.kind === "closes";
}

export function holds({ state }: Gate): boolean {
  return state === "passed" || state === "not-required";
}

import type { Proof, ProofGap } from "../prove/model";
import type { Finding } from "../weakening/finding";

export const STATUSES = ["killed", "survived", "not-covered", "timed-out", "invalid", "not-run"] as const;
export type Status = (typeof STATUSES)[number];

/** A small bug: `original`, which starts at a 1-based line and column, becomes `replacement`. */
export interface Bug {
  path: string;
  line: number;
  column: number;
  original: string;
  /** Empty for a call that is dropped. */
  replacement: string;
}

export interface Mutant extends Bug {
  status: Status;
  /** The first test that failed. No names: the file failed outside any test. */
  killedBy?: { path: string; test: string[] };
}

/** A bug that the base's version of a test catches, and the head's version of its file misses. */
export interface Loss extends Bug {
  finding: Pick<Finding, "rule" | "path" | "line" | "message">;
  test: string[];
}

/** The stored result of one run. */
export interface Mutation extends Pick<Proof, "version" | "base" | "head" | "uncommitted" | "paths" | "log"> {
  /** `partial`: time ran out. `inconclusive`: tests could not run, or fail with no bug planted. */
  outcome: "complete" | "partial" | "inconclusive";
  summary: string;
  mutants: Mutant[];
  losses: Loss[];
  gaps: ProofGap[];
}

/** Offsets into a file's text. */
export interface Span {
  start: number;
  end: number;
}

/** A bug with what it takes to plant it. */
export interface Site extends Bug {
  /** Unique in a run, and above 0. */
  id: number;
  edit: Span;
  /** What is written over `edit`. */
  code: string;
  /** The whole expression around the edit, which a switch chooses between. */
  expression: Span;
  startsStatement: boolean;
  /** For Go, which switches whole function bodies. */
  within?: { body: Span; signature: string; arguments: string; returns: boolean; statement: number };
}

export const bugAt = ({ path, line, column, original, replacement }: Bug): Bug => ({
  ...{ path, line, column, original, replacement },
});

import type { Gap } from "../change/model";
import type { Finding } from "../weakening/finding";

/** The first that applies is given. */
export const VERDICTS = [
  "failure-hidden",
  "inconclusive",
  "behaviour-changed",
  "not-exercised",
  "proven",
  "unproven",
] as const;

/**
 * What a test did on the other side's code. `failed` is a failed assertion or an error that the code threw;
 * `cannot-load` is a failure to compile, or to import or find what the test uses, and proves nothing.
 */
export type Outcome = "passed" | "failed" | "cannot-load" | "inconclusive";

/** A test that passes on its own side, run on the other side's code. */
export interface CrossedTest {
  /** The test's file, by its name on the head side if it has one. */
  path: string;
  /** As the runner names it: its suites, then its own name. */
  test: string[];
  outcome: Outcome;
  /** For `failed`: whether an assertion failed, or the code threw. */
  cause?: "assertion" | "error";
  /** One line: the failure, or why the result is inconclusive. */
  reason?: string;
  /** The failure as the runner printed it. */
  output?: string;
}

/** The base's version of a test, run on the head's code. */
export interface OldTest extends CrossedTest {
  /** What the head's own version of it does. */
  onHead: "passed" | "skipped" | "gone";
  /** It fails, and a skip or a weakening keeps the head's tests from showing that. */
  hidden?: boolean;
  /** For a failure whose output names them. */
  values?: Values;
}

/** What the base's test expects, and what the head's code gives. */
export interface Values {
  old: string;
  new: string;
}

/** A digest of each uncommitted file, by path; empty for one that was deleted. */
export type Work = Readonly<Record<string, string>>;

export type ProvenFinding = Pick<Finding, "rule" | "priority" | "path" | "line" | "message"> &
  Required<Pick<Finding, "proof">> & {
    /** Set if only running found it, so that the review takes it from here. */
    observed?: Pick<Finding, "fileDeleted" | "acknowledged">;
  };

/** Something that could not be run. Without a path it concerns every test. */
export interface ProofGap extends Gap {
  output?: string;
}

/** The stored result of one run, and the JSON of `premerge prove`. `base` is the merge base. */
export interface Proof {
  version: 1;
  base: string;
  head: string;
  /** The uncommitted work that was tested on top of `head`, if any. */
  uncommitted?: Work;
  baseName: string;
  headName: string;
  /** An ISO time. */
  finishedAt: string;
  verdict: (typeof VERDICTS)[number];
  /** The verdict in a sentence. */
  summary: string;
  /** Every path that the change touches, on either side. */
  paths: string[];
  /** The base's version of each test file that changed or uses something that did, on the head's code. */
  oldTests: OldTest[];
  /** The head's new and changed tests, on the base's code. */
  newTests: CrossedTest[];
  /** Whether some new test fails without the change. Absent if that is unknown, or only tests changed. */
  exercised?: boolean;
  /** Tests that the change leaves alone and that fail on both sides. They count for nothing. No names: a whole file. */
  failingAnyway?: Pick<CrossedTest, "path" | "test">[];
  /** Tests that ran on the base and silently do not on the head. With no `test` it is a whole file. */
  stopped?: { path: string; test?: string[] }[];
  findings: ProvenFinding[];
  gaps: ProofGap[];
  /** The file with every command and its output; absent if nothing ran. */
  log?: string;
}

export interface StoredProof {
  proof: Proof;
  /** The paths that are no longer as they were tested. */
  changedSince: readonly string[];
}

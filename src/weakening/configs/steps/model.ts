import type { Side } from "../../repository";
import type { Data } from "../data/tree";
import type { Place } from "../place";
import type { Word } from "../settings/arguments";
import type { Setting } from "../settings/model";

/** Why a command does not decide the result. */
export interface Limit {
  /** `guarded` is a shell's test of a variable, and `open` anything else that only the run can tell. */
  effect: "off" | "tolerated" | "retried" | "guarded" | "open";
  /** It comes from the events that start the job. */
  isTrigger?: boolean;
  /** The variants of the job that it holds for; all of them if absent. */
  variants?: string[];
  /** As it was written, such as `continue-on-error: true`. */
  reason: string;
  place: Place;
}

export interface Shell {
  stopsOnError: boolean;
  pipefail: boolean;
}

export const PLAIN_SHELL: Shell = { stopsOnError: false, pipefail: false };
export const STRICT_SHELL: Shell = { stopsOnError: true, pipefail: true };

export type Variables = ReadonlyMap<string, Data>;

export interface Step {
  /** Shell text. What a CI service runs for us is written `uses NAME`, or `action NAME` if it seems no check. */
  script: string;
  /** What its author called it. */
  title?: string;
  place: Place;
  folder: string;
  shell: Shell;
  variables?: Variables;
  limits: Limit[];
}

/** Who runs a job when it is called by name. */
export type Runner = "npm" | "composer" | "make" | "just" | "tox" | "nox" | "rake" | "task" | "sh" | "action";

/** A CI job, a package script or a build target. */
export interface Job {
  runner: Runner | "ci";
  name: string;
  /** The entries of its matrix; one empty name if it has none. */
  variants: string[];
  steps: Step[];
  /** What it says of its machine and services, beside its variants. */
  machine?: string;
  /** Lists whose entries each add occasions on which it runs: events, paths, and what a condition is made from. */
  triggers?: Data[];
  /** The names of the jobs that it waits for. */
  needs?: Data[];
  /** The path of the repository's own workflow that it calls. */
  calls?: string;
  /** Only other workflows start it for a change. */
  isReusable?: boolean;
  /** Where another workflow calls it. */
  caller?: Place;
  /** Why it sees a change only after the merge, if so. */
  afterMerge?: Limit;
  place: Place;
}

/** What a step does with a change: run its tests, lint it, check its types or measure coverage. */
export type Purpose = "test" | "lint" | "types" | "coverage";

/** A command as it stands in a job. */
export interface Link {
  job: Job;
  step: Step;
  text: string;
  place: Place;
  /** Its step runs nothing else, harmless commands aside. */
  isOnlyCommand: boolean;
}

/** One program that a job comes down to, after scripts were followed. */
export interface Run {
  job: Job;
  tool: string;
  purposes: Purpose[];
  /**
   * `unread` runs something that cannot be seen; `incidental` checks only as a side effect, such as a compiler; `titled`
   * is a step whose title speaks of a check, though none of its commands does.
   */
  nature: "known" | "unread" | "incidental" | "titled";
  folder: string;
  /** Of one that cannot be read: whether it prepares, publishes or tidies. Absent if nothing tells. */
  isChore?: boolean;
  arguments: Word[];
  /** What the calls that led to it gave to a script or a target, which may pass it on. */
  handed: Word[];
  limits: Limit[];
  /** The commands that lead to it, from the job's own on. */
  trail: Link[];
  /** The packages of a workspace that the call which led to it picks or leaves out. */
  scopes: Setting[];
}

export interface RunPair {
  before: Run;
  after: Run;
  sameJob: boolean;
}

/** The runs of both sides of a change. */
export interface StepComparison {
  pairs: RunPair[];
  lost: Run[];
  added: Run[];
  /** Every run of the base side. */
  before: Run[];
  /** Every run of the head side. */
  after: Run[];
  /** The jobs that stand on both sides. */
  jobs: Record<Side, Job>[];
  /** The same for a job on either side. */
  idOf: (job: Job) => string;
  survives: (job: Job) => boolean;
  /** Whether a command of the base side still stands in its job. */
  stands: (link: Link) => boolean;
}

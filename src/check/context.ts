import type { BaseHints } from "../git/base";
import type { Repository } from "../git/repository";
import type { GitHubSettings } from "../github/hosts";
import type { Analyzer } from "../review/analysis";
import type { CheckRun } from "./model";
import type { PlanPreview } from "./preview";

export interface Question {
  /** Lets a front choose how to ask, and what to answer when there is nobody to ask. */
  id: "deepen" | "rebase" | "resolve" | "foreign" | "acknowledge";
  message: string;
  details: string[];
  /** The label of a button that says yes. */
  accept: string;
}

/** What the rebase check and the rebase need from the editor or the command line. */
export interface BranchContext {
  /** Its git carries the signal that cancels the work. */
  repository: Repository;
  hints: BaseHints;
  confirm: (question: Question) => Promise<boolean>;
  /** Says what is happening now. */
  progress: (line: string) => void;
}

/** What a whole check needs. */
export interface CheckContext extends BranchContext {
  analyzer: Analyzer;
  github: GitHubSettings;
  warn: (line: string) => void;
  /** Shows the plan before anything runs. False ends the check. */
  approve: (plan: PlanPreview) => Promise<boolean>;
  /** Told after each step, with the names of the setups and validations now running. */
  onUpdate: (run: CheckRun, running: readonly string[]) => void;
  onOutput: (name: string, text: string) => void;
  /** Reasons by validation or row name. The editor adds to it while the check runs. */
  skips: ReadonlyMap<string, string>;
  /** Paths that the user saved during the run, which are never committed or restored. */
  savedPaths: ReadonlySet<string>;
}

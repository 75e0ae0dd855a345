import type { Destination } from "../config/handoff-defaults";
import type { Opener } from "../git/authors";
import type { Repository } from "../git/repository";
import type { GitHubSettings } from "../github/hosts";
import type { LinearSettings } from "../linear/client";
import type { Analyzer } from "../review/analysis";
import type { BranchRequest } from "../review/branch";
import type { IssueLink } from "../tracker/model";

export interface HandoffRequest extends Pick<BranchRequest, "base" | "pullRequest" | "warnings"> {
  /** By default the configured one, or the one that `issue` implies, or else the clipboard. */
  to?: Destination;
  issue?: string;
  opener?: Opener;
  /** The completed draft. */
  body?: string;
  /** The draft's own path in the work tree, which makes the tree no dirtier. */
  bodyPath?: string;
}

export interface Question {
  title: string;
  /** One plain line each. */
  details: string[];
  /** What each answer does, as a button would say it. With no `no`, declining ends the run. */
  yes: string;
  no?: string;
  byDefault: boolean;
}

/** Someone who can answer. Any method may throw the `cancelled` error. */
export interface Person {
  ask(question: string): Promise<string | undefined>;
  confirm(question: Question): Promise<boolean>;
  /** Lets them complete a draft when the request came without one. */
  edit?(draft: string, branch: string): Promise<string>;
}

/** All that a handoff reads from and writes to. */
export interface World {
  repository: Repository;
  analyzer: Analyzer;
  github: GitHubSettings;
  linear: LinearSettings;
  /** `autonomous` takes each question's default. With `nobody`, a question stops the run. */
  operator: Person | "autonomous" | "nobody";
  signal?: AbortSignal;
  progress?: (line: string) => void;
  /** Grows as the user saves files in the editor. These are never committed. */
  savedPaths?: ReadonlySet<string>;
}

/** The JSON of `premerge handoff`. A stopped run holds what it had done by then. */
export interface HandoffResult {
  version: 1;
  outcome: "drafted" | "handed-off" | "already-handed-off" | "halted" | "stopped";
  /** What happened or, if it stopped, the cause and the remedy. */
  message: string;
  destination?: Destination;
  /** `state` is the last one seen or set. */
  issue?: IssueLink & { state: string };
  revision?: string;
  /** With no `url`, it was not posted: it is a draft, or goes to the clipboard. */
  comment?: { body: string; url?: string };
  followUps: (IssueLink & { key: string })[];
  /** What this run changed, in order, such as "posted the handoff comment". */
  written: string[];
  notes: string[];
  reason?: {
    code: string;
    /** Something about the branch blocks, as opposed to the run being unable to go on. */
    blocks: boolean;
    details: string[];
  };
}

export type Ending = Pick<HandoffResult, "outcome" | "message">;

/** One run: its world, and the part of the result that fills in as it goes. */
export interface Run extends World {
  result: Omit<HandoffResult, "version" | keyof Ending>;
}

import { posix } from "node:path";
import type { HandoffConfig } from "../config/handoff";
import { DEFAULT_STATES, type Destination } from "../config/handoff-defaults";
import { PremergeError } from "../errors";
import { type Authorship, authorshipOf } from "../git/authors";
import { type Base, resolveBase } from "../git/base";
import type { Git } from "../git/git";
import { configAt } from "../git/config-at";
import { readRefs } from "../git/refs";
import { type Repository, requireWorkTree, resolveCommit } from "../git/repository";
import { isTracked, readWorkTreeFile } from "../git/untracked-file";
import type { BranchRequest } from "../review/branch";
import type { Tracker } from "../tracker/model";
import { destinationOf } from "./issue-names";
import type { HandoffRequest, Run } from "./model";
import { openTracker } from "./open-tracker";
import { Blocked } from "./run";

/** The checked-out branch, with the rules and the issue that it is handed off under. */
export interface Branch extends Authorship {
  name: string;
  config: HandoffConfig;
  destination: Destination;
  base: Base;
  /** Reviews its commits against `base`. */
  review: BranchRequest;
  /** Absent for the clipboard. */
  tracker?: Tracker;
  /** Untracked files that serve the handoff itself, and are no part of the change. */
  ownFiles: string[];
}

/** The rules come from the base branch, so that a change cannot remove its own gate. It uses no network. */
export async function readBranch(repository: Repository, request: HandoffRequest): Promise<Branch> {
  requireWorkTree(repository);
  const { git } = repository;
  const { pullRequest, warnings } = request;
  const refs = await readRefs(git);
  if (refs.current === undefined) {
    throw new Blocked("detached", "No branch with commits is checked out.", "Switch to the branch to hand off.");
  }
  const usualBase = await resolveBase(repository, request.base, refs);
  const config = (await configAt(git, usualBase)).handoff ?? {};
  const baseFile = config.baseFile && posix.normalize(config.baseFile);
  const recorded = baseFile && usualBase.source !== "chosen" ? await recordedBase(git, baseFile) : undefined;
  return {
    ...(await authorshipOf(git, usualBase.sha, "HEAD", request.opener)),
    name: refs.current,
    config,
    destination: request.to ?? chooseDestination(config.to, request.issue),
    base: recorded ?? usualBase,
    review: { base: recorded ? { chosen: recorded.sha } : request.base, head: "HEAD", pullRequest, warnings },
    ownFiles: [baseFile, request.bodyPath].filter((path) => path !== undefined),
  };
}

function chooseDestination(configured: Destination = "clipboard", issue: string | undefined): Destination {
  if (issue === undefined) return configured;
  const implied = destinationOf(issue);
  // A bare number fits a pull request as well as an issue.
  return configured !== "clipboard" && /^#?\d+$/.test(issue.trim()) ? configured : implied;
}

async function recordedBase(git: Git, path: string): Promise<Base | undefined> {
  const text = (await readWorkTreeFile(git, path))?.trim();
  if (text === undefined) return undefined;
  if (await isTracked(git, path)) {
    const problem = `The base file ${path} is tracked, so the branch could choose its own base.`;
    throw new PremergeError("bad-base-file", problem, "Remove it with git rm --cached, or name a base with --base.");
  }
  const sha = /^[0-9a-f]{7,64}$/i.test(text) ? await resolveCommit(git, text) : undefined;
  if (sha) return { name: sha, sha, source: "chosen" };
  const problem = `The base file ${path} does not hold the SHA of a commit in this clone.`;
  throw new PremergeError("bad-base-file", problem, "Correct or remove it, or name a base with --base.");
}

/** The branch with its issue. A pull request also brings its base. */
export async function withTracker(run: Run, branch: Branch, request: HandoffRequest): Promise<Branch> {
  const { destination, name, config } = branch;
  run.result.destination = destination;
  if (destination === "clipboard") return branch;
  run.progress?.("Reading the issue");
  const states = config.states ?? DEFAULT_STATES;
  const tracker = await openTracker(run, destination, { given: request.issue, branch: name, states });
  const { id, url, state, pullRequest } = tracker.issue;
  run.result.issue = { id, url, state: state.name };
  const hints = { ...request.base, pullRequestBase: pullRequest?.base };
  const onItsBase = pullRequest && (await readBranch(run.repository, { ...request, base: hints }));
  return { ...(onItsBase ?? branch), destination, tracker };
}

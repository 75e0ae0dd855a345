import type { Destination, StateNames } from "../config/handoff-defaults";
import { PremergeError } from "../errors";
import { parseReference } from "../github/address";
import { findBranchPullRequest } from "../github/branch-pull-request";
import { connect } from "../github/connection";
import { requireGitHubLocation } from "../github/locate";
import { GitHubReader } from "../github/reader";
import { openGitHubIssue } from "../github/tracked-issue";
import { openPullRequest } from "../github/tracked-pull-request";
import { GitHubWriter } from "../github/writer";
import { connectToLinear } from "../linear/client";
import { openLinearIssue } from "../linear/tracker";
import type { Tracker } from "../tracker/model";
import { issuesInBranch, parseLinearId } from "./issue-names";
import type { World } from "./model";

type TrackerName = Exclude<Destination, "clipboard">;

interface Source {
  noun: string;
  example: string;
  /** The names that a branch suggests. */
  suggest(world: World, branch: string): string[] | Promise<string[]>;
  /** Undefined if the tracker does not know the name. */
  open(world: World, name: string, states: StateNames): Promise<Tracker | undefined>;
}

const SOURCES: Record<TrackerName, Source> = {
  linear: {
    noun: "Linear issue",
    example: "ENG-123",
    suggest: (_world, branch) => issuesInBranch(branch, "linear"),
    async open({ linear, signal }, name, states) {
      const id = parseLinearId(name);
      return openLinearIssue(await connectToLinear(linear, signal), id, states);
    },
  },
  "github-issue": {
    noun: "GitHub issue",
    example: "123",
    suggest: (_world, branch) => issuesInBranch(branch, "github-issue"),
    async open(world, name, states) {
      const { writer, number } = await reach(world, name, "issue");
      return openGitHubIssue(writer, number, states);
    },
  },
  "pull-request": {
    noun: "pull request",
    example: "123",
    async suggest({ repository: { git }, github, signal }, branch) {
      const location = await requireGitHubLocation(git, github);
      const reader = new GitHubReader(await connect(location.repository, github), signal);
      const pull = await findBranchPullRequest(reader, git, location, branch);
      return pull ? [String(pull.number)] : [];
    },
    async open(world, name) {
      const { writer, number } = await reach(world, name, "pull request");
      return openPullRequest(writer, number);
    },
  },
};

async function reach({ repository: { git }, github, signal }: World, name: string, kind: "issue" | "pull request") {
  const { number, repository } = parseReference(name, kind);
  const address = repository ?? (await requireGitHubLocation(git, github)).repository;
  return { number, writer: new GitHubWriter(await connect(address, github), signal) };
}

export function nounOf(destination: Destination): string {
  return destination === "clipboard" ? destination : SOURCES[destination].noun;
}

/** The given issue, or the first in the branch's name that the tracker knows, or else the one that a person names. */
export async function openTracker(
  world: World,
  destination: TrackerName,
  { given, branch, states }: { given: string | undefined; branch: string; states: StateNames },
): Promise<Tracker> {
  const source = SOURCES[destination];
  const { noun, example } = source;
  for (const name of given === undefined ? await source.suggest(world, branch) : []) {
    const tracker = await source.open(world, name, states);
    if (tracker) return tracker;
  }
  const person = typeof world.operator === "object" ? world.operator : undefined;
  const name = given ?? (await person?.ask(`Which ${noun} is ${branch} for? Give its URL, or for example ${example}.`));
  if (!name) {
    const remedy = `Name it, as in --issue ${example}, or use the clipboard.`;
    throw new PremergeError("no-issue", `No ${noun} was found for the branch ${branch}.`, remedy);
  }
  const tracker = await source.open(world, name, states);
  if (tracker) return tracker;
  throw new PremergeError("no-issue", `There is no ${noun} ${name}.`, "Check the name, and that your account sees it.");
}

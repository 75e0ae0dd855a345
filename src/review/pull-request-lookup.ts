import type { Git } from "../git/git";
import { findBranchPullRequest } from "../github/branch-pull-request";
import { connect } from "../github/connection";
import type { GitHubSettings } from "../github/hosts";
import type { GitHubLocation } from "../github/locate";
import { readChecks, readFacts } from "../github/pull-request-stages";
import { GitHubReader } from "../github/reader";
import type { BranchPullRequest } from "./branch-checks";
import { type BranchOnGitHub, NO_PULL_REQUEST, reasonOf } from "./pull-request-branch";
import { metadataOf } from "./pull-request-metadata";

const PATIENCE_MS = 10_000;

export async function lookUpPullRequest(
  git: Git,
  location: GitHubLocation,
  branch: string,
  settings?: GitHubSettings,
): Promise<BranchOnGitHub> {
  const { signal } = git.options;
  const deadline = AbortSignal.any([AbortSignal.timeout(PATIENCE_MS), ...(signal ? [signal] : [])]);
  const reader = new GitHubReader(await connect(location.repository, settings), deadline);
  const found = await findBranchPullRequest(reader, git, location, branch);
  if (!found) return NO_PULL_REQUEST;
  // As for a check, only an open pull request decides the base: that of a merged one may be gone.
  return { ...(await readStages(reader, found.number)), ...(found.state !== "OPEN" && { base: undefined }) };
}

async function readStages(reader: GitHubReader, number: number): Promise<BranchOnGitHub> {
  const [facts, checked] = await Promise.all([readFacts(reader, number), readChecks(reader, number).catch(reasonOf)]);
  const metadata = { state: "read", value: metadataOf(facts, reader.repository) } as const;
  const pullRequest: BranchPullRequest =
    typeof checked === "string"
      ? { metadata, head: facts.headSha, checks: { state: "unavailable", reason: checked } }
      : { metadata, ...checked };
  const stranger = facts.viewerDidAuthor ? undefined : { number, author: facts.author };
  return { number, base: facts.baseBranch, pullRequest, stranger, warnings: [] };
}

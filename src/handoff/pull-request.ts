import { readBranchOnGitHub } from "../review/pull-request-branch";
import type { HandoffRequest, World } from "./model";

/** The request with what the branch's pull request adds to any review: its base, description and checks. */
export async function withPullRequest({ repository, github }: World, request: HandoffRequest): Promise<HandoffRequest> {
  const {
    base = request.base.pullRequestBase,
    pullRequest,
    stranger,
    warnings,
  } = await readBranchOnGitHub(repository.git, github);
  const opener = pullRequest && { viewerDidAuthor: !stranger, author: stranger?.author ?? null };
  return { ...request, base: { ...request.base, pullRequestBase: base }, pullRequest, opener, warnings };
}

import { readBranchOnGitHub } from "../review/pull-request-branch";
import type { HandoffRequest, World } from "./model";

/** The request with what the branch's pull request adds to any review: its base, description and checks. */
export async function withPullRequest({ repository, github }: World, request: HandoffRequest): Promise<HandoffRequest> {
  const {
    base = request.base.pullRequestBase,
    pullRequest,
    warnings,
  } = await readBranchOnGitHub(repository.git, github);
  return { ...request, base: { ...request.base, pullRequestBase: base }, pullRequest, warnings };
}

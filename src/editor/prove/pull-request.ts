import * as vscode from "vscode";
import { movement, type Revision } from "../../change/revision";
import { readFacts } from "../../github/pull-request-stages";
import { pullRequestSubject } from "../../prove/pull-request";
import { revisionOf } from "../../review/pull-request-metadata";
import { accessFor } from "../github/access";
import { type PullRequestTarget, targetId } from "../pull-requests/target";
import type { Services } from "../services";
import type { Target } from "./target";

export async function pullRequestTarget(
  services: Services,
  { pullRequest, rootUri }: PullRequestTarget,
): Promise<Target | undefined> {
  const checkout = await services.repositories.pick(rootUri);
  if (!checkout) return undefined;
  const reviewId = targetId({ pullRequest });
  let tested: Revision = {};
  return {
    checkout,
    label: `#${pullRequest.number}`,
    reviewId,
    async locate(signal) {
      const located = await pullRequestSubject(
        await accessFor(checkout, pullRequest.repository, signal),
        pullRequest.number,
      );
      tested = { base: located.subject.base.name, head: located.subject.head.sha };
      return located;
    },
    // Without GitHub's answer, the result still names the commit that it tested.
    staleness: () =>
      accessFor(checkout, pullRequest.repository)
        .then(({ reader }) => readFacts(reader, pullRequest.number))
        .then(
          (facts) => movement(tested, revisionOf(facts)),
          () => undefined,
        ),
    async showReview() {
      services.reviews.get(reviewId)?.refresh();
      await vscode.commands.executeCommand("premerge.reviewPullRequest", { pullRequest, rootUri });
    },
  };
}

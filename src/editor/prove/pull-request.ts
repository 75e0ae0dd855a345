import * as vscode from "vscode";
import { movement, type Revision } from "../../change/revision";
import { readFacts } from "../../github/pull-request-stages";
import { pullRequestSubject } from "../../prove/pull-request";
import { revisionOf } from "../../review/pull-request-metadata";
import { accessFor } from "../github/access";
import { type PullRequestTarget, targetId } from "../pull-requests/target";
import type { Services } from "../services";
import { runProof } from "./run";

export async function provePullRequest(services: Services, { pullRequest, rootUri }: PullRequestTarget): Promise<void> {
  const checkout = await services.repositories.pick(rootUri);
  if (!checkout) return;
  let proved: Revision = {};
  await runProof(services, checkout, {
    label: `#${pullRequest.number}`,
    async locate(signal) {
      const located = await pullRequestSubject(
        await accessFor(checkout, pullRequest.repository, signal),
        pullRequest.number,
      );
      proved = { base: located.subject.base.name, head: located.subject.head.sha };
      return located;
    },
    // Without GitHub's answer, the result still names the commit that it tested.
    staleness: () =>
      accessFor(checkout, pullRequest.repository)
        .then(({ reader }) => readFacts(reader, pullRequest.number))
        .then(
          (facts) => movement(proved, revisionOf(facts)),
          () => undefined,
        ),
    showReview() {
      services.reviews.get(targetId({ pullRequest }))?.refresh();
      void vscode.commands.executeCommand("premerge.reviewPullRequest", { pullRequest, rootUri });
    },
  });
}

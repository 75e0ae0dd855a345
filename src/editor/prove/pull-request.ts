import * as vscode from "vscode";
import { pullRequestSubject } from "../../prove/pull-request";
import { accessFor } from "../github/access";
import { type PullRequestTarget, targetId } from "../pull-requests/target";
import type { Services } from "../services";
import { runProof } from "./run";

export async function provePullRequest(services: Services, { pullRequest, rootUri }: PullRequestTarget): Promise<void> {
  const checkout = await services.repositories.pick(rootUri);
  if (!checkout) return;
  await runProof(services, checkout, {
    label: `#${pullRequest.number}`,
    locate: async (signal) =>
      pullRequestSubject(await accessFor(checkout, pullRequest.repository, signal), pullRequest.number),
    showReview() {
      services.reviews.get(targetId({ pullRequest }))?.refresh();
      void vscode.commands.executeCommand("premerge.reviewPullRequest", { pullRequest, rootUri });
    },
  });
}

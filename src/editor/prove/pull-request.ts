import * as vscode from "vscode";
import { openAccess } from "../../github/access";
import { pullRequestSubject } from "../../prove/pull-request";
import { githubSettings } from "../github/settings";
import { type PullRequestTarget, targetId } from "../pull-requests/target";
import type { Services } from "../services";
import { runProof } from "./run";

export async function provePullRequest(services: Services, { pullRequest, rootUri }: PullRequestTarget): Promise<void> {
  const checkout = await services.repositories.pick(rootUri);
  if (!checkout) return;
  await runProof(services, checkout, {
    label: `#${pullRequest.number}`,
    async locate(signal) {
      const options = { binary: checkout.gitBinary, signal, settings: githubSettings(checkout.root) };
      const access = await openAccess(checkout.root.fsPath, pullRequest.repository, options);
      return pullRequestSubject(access, pullRequest.number);
    },
    showReview() {
      services.reviews.get(targetId({ pullRequest }))?.refresh();
      void vscode.commands.executeCommand("premerge.reviewPullRequest", { pullRequest, rootUri });
    },
  });
}

import { branchSubject } from "../../prove/subject";
import { githubSettings } from "../github/settings";
import { notify } from "../messages";
import { showReviewPanel } from "../review/panel";
import type { Services } from "../services";
import type { WorkspaceRepository } from "../workspace-repository";
import { runProof } from "./run";

export function proveBranch(services: Services, checkout: WorkspaceRepository): Promise<void> {
  return runProof(services, checkout, {
    label: checkout.branch ?? "HEAD",
    async locate(signal) {
      const repository = await checkout.open(signal);
      const warn = (message: string) => notify("warning", message);
      const subject = await branchSubject(repository, checkout.baseHints, warn, githubSettings(checkout.root));
      return { repository, subject };
    },
    showReview() {
      const session = services.branchReviews.get(checkout);
      session?.refresh();
      if (session) showReviewPanel(services, session);
    },
  });
}

import { branchSubject } from "../../prove/prove";
import { notify } from "../messages";
import { showReviewPanel } from "../review/panel";
import type { Services } from "../services";
import type { WorkspaceRepository } from "../workspace-repository";
import { runProof } from "./run";

export async function proveBranch(services: Services, repository: WorkspaceRepository): Promise<void> {
  await runProof(services, repository, {
    label: repository.branch ?? "HEAD",
    subject: (opened) => branchSubject(opened, repository.baseHints, (message) => notify("warning", message)),
    showReview() {
      const session = services.branchReviews.get(repository);
      session?.refresh();
      if (session) showReviewPanel(services, session);
    },
  });
}

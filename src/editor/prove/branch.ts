import { branchSubject, stalenessOf } from "../../prove/subject";
import { offerToSave } from "../check/prompts";
import { githubSettings } from "../github/settings";
import { notify } from "../messages";
import { showReviewPanel } from "../review/panel";
import type { Services } from "../services";
import type { WorkspaceRepository } from "../workspace-repository";
import { runProof } from "./run";

/** With `uncommitted`, proves the work tree as it stands; otherwise the checked-out commit alone. */
export async function proveBranch(
  services: Services,
  checkout: WorkspaceRepository,
  uncommitted: boolean,
): Promise<void> {
  if (uncommitted && !(await offerToSave(checkout, "The tests run on what is saved."))) return;
  await runProof(services, checkout, {
    label: checkout.branch ?? "HEAD",
    async locate(signal) {
      const repository = await checkout.open(signal);
      const warn = (message: string) => notify("warning", message);
      const subject = await branchSubject(
        repository,
        { ...checkout.baseHints, uncommitted },
        warn,
        githubSettings(checkout.root),
      );
      return { repository, subject };
    },
    staleness: async (proof) => stalenessOf(await checkout.open(), proof, uncommitted),
    showReview() {
      const session = services.branchReviews.get(checkout);
      session?.refresh();
      if (session) showReviewPanel(services, session);
    },
  });
}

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
    locate: (signal) => locateBranch(checkout, uncommitted, signal),
    staleness: async (proof) => stalenessOf(await checkout.open(), proof, uncommitted),
    showReview: () => showBranchReview(services, checkout),
  });
}

export async function locateBranch(checkout: WorkspaceRepository, uncommitted: boolean, signal: AbortSignal) {
  const repository = await checkout.open(signal);
  const warn = (message: string) => notify("warning", message);
  const hints = { ...checkout.baseHints, uncommitted };
  return { repository, subject: await branchSubject(repository, hints, warn, githubSettings(checkout.root)) };
}

export function showBranchReview(services: Services, checkout: WorkspaceRepository): void {
  const session = services.branchReviews.get(checkout);
  session?.refresh();
  if (session) showReviewPanel(services, session);
}

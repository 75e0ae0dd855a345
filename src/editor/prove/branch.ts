import * as vscode from "vscode";
import { movement, type Revision } from "../../change/revision";
import { branchSubject, stalenessOf } from "../../prove/subject";
import { offerToSave } from "../check/prompts";
import { githubSettings } from "../github/settings";
import { notify } from "../messages";
import { showReviewPanel } from "../review/panel";
import type { Services } from "../services";
import type { WorkspaceRepository } from "../workspace-repository";
import type { Target } from "./target";

/** With `uncommitted`, the work tree as it stands; otherwise the checked-out commit alone. Undefined if the user declines. */
export async function branchTarget(
  services: Services,
  checkout: WorkspaceRepository,
  uncommitted: boolean,
): Promise<Target | undefined> {
  if (uncommitted && !(await offerToSave(checkout, "The tests run on what is saved."))) return undefined;
  let located: Revision = {};
  return {
    checkout,
    label: checkout.branch ?? "HEAD",
    reviewId: checkout.root.toString(),
    async locate(signal) {
      // The git extension may not have seen the latest save.
      const [repository] = await Promise.all([checkout.open(signal), checkout.source.status()]);
      located = checkout.revision;
      const warn = (message: string) => notify("warning", message);
      const hints = { ...checkout.baseHints, uncommitted };
      return { repository, subject: await branchSubject(repository, hints, warn, githubSettings(checkout.root)) };
    },
    isEdited: () =>
      movement(located, checkout.revision) !== undefined ||
      vscode.workspace.textDocuments.some(({ isDirty, uri }) => isDirty && checkout.pathOf(uri) !== undefined),
    staleness: async (result) => stalenessOf(await checkout.open(), result, uncommitted),
    async showReview() {
      const session = services.branchReviews.get(checkout);
      if (!session) return;
      session.refresh();
      showReviewPanel(services, session);
      await session.current();
    },
  };
}

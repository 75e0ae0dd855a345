import * as vscode from "vscode";
import { inRepository, registerCommands } from "../commands";
import type { Services } from "../services";
import { restorePanels } from "../webview-panel";
import type { WorkspaceRepository } from "../workspace-repository";
import { createBranchView } from "./branch-view";
import { FindingDiagnostics } from "./diagnostics";
import { openPlace, parseRevisionUri, type Place, provideRevisionDocuments, REVISION_SCHEME } from "./documents";
import { registerQuickFixes } from "./quick-fixes";
import type { ReviewSession } from "./sessions";
import { renewStaleDiffs } from "./stale-diffs";
import { createStatusBarItem } from "./status-bar";

const baseCommands = () => import("./base-commands");
const panels = () => import("./panel");

/** `restore` starts the review of a pull request whose panel was open before a reload. */
export function registerReview(services: Services, restore: (id: string) => Promise<ReviewSession | undefined>): void {
  const { context, repositories, reviews, branchReviews } = services;
  const revisionInView = () => {
    const uri = vscode.window.activeTextEditor?.document.uri;
    return uri?.scheme === REVISION_SCHEME ? reviews.get(parseRevisionUri(uri).sessionId)?.root : undefined;
  };
  context.subscriptions.push(
    provideRevisionDocuments(reviews),
    renewStaleDiffs(services),
    repositories.followView(revisionInView, vscode.window.onDidChangeActiveTextEditor),
    new FindingDiagnostics(reviews, context.extensionUri),
    createBranchView(services),
    createStatusBarItem(services),
  );
  registerQuickFixes(services);
  restorePanels(services, "review", async (panel, id: string) => {
    const session = reviews.get(id) ?? (await restore(id));
    if (session) (await panels()).showReviewPanel(services, session, panel);
    return session !== undefined;
  });

  const opening = (diff: boolean) => (target: { sessionId: string; place: Place }) => {
    const session = reviews.get(target.sessionId);
    return session && openPlace(session, target.place, diff);
  };
  const showReview = async (repository: WorkspaceRepository) => {
    const session = branchReviews.get(repository);
    if (session) (await panels()).showReviewPanel(services, session);
  };
  const copyReview = async (repository: WorkspaceRepository) => {
    const report = await branchReviews.get(repository)?.current();
    if (!report) {
      await showReview(repository);
      return;
    }
    const { reviewAsMarkdown } = await import("../../review/formats/markdown");
    await vscode.env.clipboard.writeText(reviewAsMarkdown(report));
    vscode.window.setStatusBarMessage("Copied the review as Markdown", 3000);
  };
  registerCommands(services, {
    "premerge.reviewBranch": inRepository(services, showReview),
    "premerge.refreshBranch": () => branchReviews.forEach((session) => session.refresh()),
    "premerge.copyReview": inRepository(services, copyReview),
    "premerge.chooseBase": inRepository(services, async (it) => (await baseCommands()).chooseBase(it)),
    "premerge.fetchHistory": inRepository(services, async (it) => (await baseCommands()).fetchHistory(it)),
    "premerge.openPlace": opening(false),
    "premerge.openDiff": opening(true),
    "premerge.showLog": () => services.log.show(),
  });
}

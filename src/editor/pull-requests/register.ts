import * as vscode from "vscode";
import { afterActivation, registerCommands } from "../commands";
import type { Services } from "../services";
import type { PullRequestActions } from "./actions";

export function registerPullRequests(services: Services): Promise<PullRequestActions> {
  const started = afterActivation(services, async () => new (await import("./actions")).PullRequestActions(services));
  const acting =
    <Arguments extends unknown[]>(act: (actions: PullRequestActions, ...args: Arguments) => unknown) =>
    async (...args: Arguments) =>
      act(await started, ...args);
  const groupBy = (grouping: string) => () =>
    vscode.workspace.getConfiguration("premerge.pullRequests").update("groupBy", grouping, true);

  registerCommands(services, {
    "premerge.reviewPullRequest": acting((actions, row?: unknown) => actions.review(row)),
    "premerge.checkOutPullRequest": acting((actions, row?: unknown) => actions.checkOut(row)),
    "premerge.openOnGitHub": acting((actions, row?: unknown, rows?: unknown[]) => actions.openOnGitHub(row, rows)),
    "premerge.copyVerdict": acting((actions, row?: unknown, rows?: unknown[]) => actions.copyVerdict(row, rows)),
    "premerge.markRead": acting((actions, row?: unknown, rows?: unknown[]) => actions.markRead(row, rows)),
    "premerge.markUnread": acting((actions, row?: unknown, rows?: unknown[]) => actions.markUnread(row, rows)),
    "premerge.markAllRead": acting((actions) => actions.markAllRead()),
    "premerge.refreshPullRequests": acting((actions) => actions.refresh()),
    "premerge.filterPullRequests": acting(({ view }) => view.filter.ask()),
    "premerge.clearPullRequestFilter": acting(({ view }) => view.filter.set("all", "")),
    "premerge.groupByVerdict": groupBy("verdict"),
    "premerge.groupByMove": groupBy("move"),
    "premerge.signIn": acting((actions, request?: { host?: string; again?: boolean }) => actions.signIn(request)),
  });
  return started;
}

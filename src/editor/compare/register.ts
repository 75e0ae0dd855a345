import { registerCommands } from "../commands";
import type { PullRequestLists } from "../pull-requests/lists";
import type { Services } from "../services";
import { restorePanels } from "../webview-panel";
import type { CompareServices, StoredSubject } from "./subject";

export function registerCompare(services: Services, lists: () => Promise<PullRequestLists>): void {
  const start = () => import("./start");
  const withLists = async (): Promise<CompareServices> => ({ ...services, lists: await lists() });
  registerCommands(services, {
    "premerge.compareIssue": async (issue?: unknown) => (await start()).compareIssue(await withLists(), issue),
    "premerge.comparePullRequests": async (row?: unknown, rows?: unknown[]) =>
      (await start()).comparePicked(await withLists(), row, rows),
    "premerge.compareRivals": async (row?: unknown) => (await start()).compareRivals(await withLists(), row),
  });
  restorePanels(services, "compare", async (panel, subject: StoredSubject) => {
    await (await start()).restoreComparison(await withLists(), subject, panel);
    return true;
  });
}

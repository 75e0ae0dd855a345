import { registerCommands } from "../commands";
import type { Services } from "../services";

export function registerCompare(services: Services): void {
  const start = () => import("./start");
  registerCommands(services, {
    "premerge.compareIssue": async (issue?: unknown) => (await start()).compareIssue(services, issue),
    "premerge.comparePullRequests": async (row?: unknown, rows?: unknown[]) =>
      (await start()).comparePicked(services, row, rows),
    "premerge.compareRivals": async (row?: unknown) => (await start()).compareRivals(services, row),
  });
}

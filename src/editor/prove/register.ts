import { inRepository, registerCommands } from "../commands";
import type { PullRequestTarget } from "../pull-requests/target";
import type { Services } from "../services";
import { MissedBugs } from "./missed-bugs";

export function registerProve(services: Services): void {
  const missed = new MissedBugs(services.reviews);
  services.context.subscriptions.push(missed);
  registerCommands(services, {
    "premerge.plantBugs": inRepository(services, async (repository) =>
      (await import("./plant-bugs")).plantBugs(services, repository, missed),
    ),
    "premerge.proveTests": inRepository(services, async (repository) =>
      (await import("./branch")).proveBranch(services, repository, true),
    ),
    "premerge.proveCommit": inRepository(services, async (repository) =>
      (await import("./branch")).proveBranch(services, repository, false),
    ),
    "premerge.provePullRequest": async (target: PullRequestTarget) =>
      (await import("./pull-request")).provePullRequest(services, target),
  });
}

import { inRepository, registerCommands } from "../commands";
import type { PullRequestTarget } from "../pull-requests/target";
import type { Services } from "../services";

export function registerProve(services: Services): void {
  registerCommands(services, {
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

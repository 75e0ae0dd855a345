import * as vscode from "vscode";
import { inRepository, registerCommands } from "../commands";
import type { PullRequestTarget } from "../pull-requests/target";
import type { Services } from "../services";
import { MissedBugs } from "./missed-bugs";
import type { Target } from "./target";

type Act = (target: Target) => Promise<void>;

export function registerProve(services: Services): void {
  const collection = vscode.languages.createDiagnosticCollection("premerge-bugs");
  const missed = new MissedBugs(services.reviews, collection);
  services.context.subscriptions.push(
    collection,
    services.reviews.onDidChange((id) => missed.publish(id)),
  );
  const prove: Act = async (target) => (await import("./prove-tests")).proveTests(services, target);
  const plant: Act = async (target) => (await import("./plant-bugs")).plantBugs(services, target, missed);
  const onBranch = (act: Act, uncommitted: boolean) =>
    inRepository(services, async (checkout) => {
      const target = await (await import("./branch")).branchTarget(services, checkout, uncommitted);
      if (target) await act(target);
    });
  const onPullRequest = (act: Act) => async (row: PullRequestTarget) => {
    const target = await (await import("./pull-request")).pullRequestTarget(services, row);
    if (target) await act(target);
  };
  registerCommands(services, {
    "premerge.proveTests": onBranch(prove, true),
    "premerge.proveCommit": onBranch(prove, false),
    "premerge.provePullRequest": onPullRequest(prove),
    "premerge.plantBugs": onBranch(plant, true),
    "premerge.plantBugsInPullRequest": onPullRequest(plant),
  });
}

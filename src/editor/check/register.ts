import { afterActivation, registerCommands } from "../commands";
import type { Services } from "../services";
import type { ValidationRow } from "./rows";
import type { CheckFront } from "./run-commands";

const branchCommands = () => import("./branch-commands");
const runCommands = () => import("./run-commands");

export function registerCheck(services: Services): void {
  const started = afterActivation(services, async () => new (await import("./actions")).CheckActions(services));
  const acting = (act: (front: CheckFront, row?: ValidationRow) => Promise<void>) => async (row?: ValidationRow) => {
    const front = await (await started).frontFor(row);
    return front && act(front, row);
  };
  registerCommands(services, {
    "premerge.runCheck": acting(async (front) => (await runCommands()).runCheckCommand(front, false)),
    "premerge.rerunFailed": acting(async (front) => (await runCommands()).runCheckCommand(front, true)),
    "premerge.checkCleanTree": acting(async ({ session }) => (await branchCommands()).checkCleanTree(session)),
    "premerge.checkRebase": acting(async ({ session }) => (await branchCommands()).checkRebaseCommand(session)),
    "premerge.rebase": acting(async ({ session }) => (await branchCommands()).rebaseCommand(session)),
    "premerge.copySummary": acting(async ({ session }) => (await runCommands()).copySummary(session)),
    "premerge.publishSummary": acting(async ({ session }) => (await runCommands()).publishSummary(session)),
    "premerge.createConfiguration": acting(async ({ session }) =>
      (await runCommands()).createConfigurationCommand(session),
    ),
    "premerge.skipValidation": acting(async (front, row) => (await runCommands()).skipValidation(front, row?.name)),
    "premerge.showCheckOutput": async () => (await started).output.show(),
    "premerge.cancelCheck": async (row?: ValidationRow) => (await started).cancel(row),
  });
}

import * as vscode from "vscode";
import { inRepository, registerCommands } from "../commands";
import type { Services } from "../services";
import { CheckOutput } from "./output";
import type { ValidationRow } from "./rows";
import { CheckSession } from "./session";
import { CheckView } from "./view";

const branchCommands = () => import("./branch-commands");
const runCommands = () => import("./run-commands");

export function registerCheck(services: Services): void {
  const { context, repositories, log } = services;
  const changed = new vscode.EventEmitter<void>();
  const sessions = repositories.track((repository) => new CheckSession(repository, log, () => changed.fire()));
  const view = new CheckView(services, sessions);
  const output = new CheckOutput();
  context.subscriptions.push(
    changed,
    view,
    output,
    changed.event(() => view.redraw()),
    repositories.onDidChange(() => view.redraw()),
    services.reviews.onDidChange(() => view.redraw()),
    repositories.onDidChangeInView(() => view.updateStatusBar()),
  );

  const inSession = (act: (session: CheckSession) => Promise<void>) =>
    inRepository(services, (repository) => {
      const session = sessions.get(repository);
      return session && act(session);
    });
  const running = (failedOnly: boolean) =>
    inSession(async (session) => (await runCommands()).runCheckCommand({ services, session, output }, failedOnly));
  registerCommands(services, {
    "premerge.runCheck": running(false),
    "premerge.rerunFailed": running(true),
    "premerge.checkCleanTree": inSession(async (session) => (await branchCommands()).checkCleanTree(session)),
    "premerge.checkRebase": inSession(async (session) => (await branchCommands()).checkRebaseCommand(session)),
    "premerge.rebase": inSession(async (session) => (await branchCommands()).rebaseCommand(session)),
    "premerge.copySummary": inSession(async (session) => (await runCommands()).copySummary(session)),
    "premerge.publishSummary": inSession(async (session) => (await runCommands()).publishSummary(session)),
    "premerge.createConfiguration": inSession(async (session) =>
      (await runCommands()).createConfigurationCommand(session),
    ),
    "premerge.showCheckOutput": () => output.show(),
    "premerge.cancelCheck": (row?: { rootUri?: vscode.Uri }) => {
      const chosen = row?.rootUri && repositories.containing(row.rootUri);
      for (const [repository, { activity }] of sessions) if (!chosen || repository === chosen) activity?.cancel.abort();
    },
    "premerge.skipValidation": async (row?: ValidationRow) => {
      const repository = await repositories.pick(row);
      const session = repository && sessions.get(repository);
      if (session) await (await runCommands()).skipValidation({ services, session, output }, row?.name);
    },
  });
}

import * as vscode from "vscode";
import { codeOf, messageOf, PremergeError } from "../errors";
import { notificationText, notify, remedyFor } from "./messages";
import type { Services } from "./services";
import type { WorkspaceRepository } from "./workspace-repository";

type Handler = (...args: never[]) => unknown;

/** Registers a table of commands. Whatever one throws is shown with its remedy. */
export function registerCommands(services: Services, table: Record<string, Handler>): void {
  for (const [id, handler] of Object.entries(table)) {
    const guarded = async (...args: never[]) => {
      try {
        return await handler(...args);
      } catch (error) {
        showError(services, error);
        return undefined;
      }
    };
    services.context.subscriptions.push(vscode.commands.registerCommand(id, guarded));
  }
}

/** A handler for a command that acts on one repository. */
export function inRepository(services: Services, act: (repository: WorkspaceRepository) => unknown): Handler {
  return async (target: unknown) => {
    const repository = await services.repositories.pick(target);
    return repository && act(repository);
  };
}

/** Starts a feature in a turn of its own. Other extensions wait while one activates, so that only registers things. */
export function afterActivation<T>(services: Services, start: () => Promise<T>): Promise<T> {
  const started = new Promise(setImmediate).then(start);
  started.catch((error: unknown) => showError(services, error));
  return started;
}

export function showError({ log }: Services, error: unknown): void {
  if (codeOf(error) === "cancelled") return;
  if (error instanceof PremergeError) {
    const remedy = remedyFor(error.code);
    log.warn(error.message);
    notify("error", error.message, ...(remedy ? [remedy] : []));
  } else {
    log.error(error instanceof Error ? error : messageOf(error));
    notify("error", `Premerge failed: ${messageOf(error)}`, { label: "Show Log", command: "premerge.showLog" });
  }
}

/** Runs long work under a notification with a Cancel button. */
export async function withProgress<T>(
  title: string,
  work: (signal: AbortSignal, report: (message: string) => void) => Promise<T>,
): Promise<T> {
  const options = { location: vscode.ProgressLocation.Notification, title: notificationText(title), cancellable: true };
  return vscode.window.withProgress(options, (progress, token) => {
    const abort = new AbortController();
    token.onCancellationRequested(() => abort.abort());
    return work(abort.signal, (message) => progress.report({ message: notificationText(message) }));
  });
}

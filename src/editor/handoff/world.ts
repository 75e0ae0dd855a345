import * as vscode from "vscode";
import { type Destination, DESTINATIONS } from "../../config/handoff-defaults";
import { cancelled } from "../../errors";
import type { HandoffRequest, HandoffResult, Person, World } from "../../handoff/model";
import { withPullRequest } from "../../handoff/pull-request";
import { withProgress } from "../commands";
import { githubSettings } from "../github/settings";
import { notificationText, notify, remedyFor } from "../messages";
import { noteSaves } from "../saves";
import type { Services } from "../services";
import type { WorkspaceRepository } from "../workspace-repository";
import { linearSettings } from "./linear-key";

const MOST_DIALOG_LINES = 15;

const PERSON: Person = {
  async ask(question) {
    const prompt = notificationText(question);
    return (await vscode.window.showInputBox({ title: "Handoff", prompt, ignoreFocusOut: true }))?.trim();
  },
  async confirm({ title, details, yes, no }) {
    const buttons = no === undefined ? [yes] : [yes, no];
    const options = { modal: true, detail: dialogText(details) };
    const picked = await vscode.window.showInformationMessage(notificationText(title), options, ...buttons);
    if (picked === undefined) throw cancelled();
    return picked === yes;
  },
};

/** The last line says what follows from the others, so it always shows. */
function dialogText(lines: readonly string[]): string {
  const hidden = lines.length - MOST_DIALOG_LINES;
  const shown = hidden > 1 ? lines.toSpliced(MOST_DIALOG_LINES - 1, hidden, `… and ${hidden} more`) : lines;
  return shown.map(notificationText).join("\n");
}

/** Runs a handoff use case under a progress notification, with the editor as its world. */
export async function runInEditor(
  { analyzer, context, log }: Services,
  repository: WorkspaceRepository,
  title: string,
  useCase: (world: World, request: HandoffRequest) => Promise<HandoffResult>,
  request: HandoffRequest,
): Promise<HandoffResult> {
  const saves = noteSaves(repository);
  const result = await withProgress(title, async (signal, progress) => {
    const world: World = {
      repository: await repository.open(signal),
      analyzer,
      github: githubSettings(repository.root),
      linear: linearSettings(context.secrets),
      operator: PERSON,
      signal,
      progress,
      savedPaths: saves.paths,
    };
    return useCase(world, await withPullRequest(world, request));
  }).finally(() => saves.dispose());
  for (const line of [...result.notes, result.message, ...(result.reason?.details ?? [])]) log.info(`Handoff: ${line}`);
  return result;
}

export function preferredDestination({ root }: WorkspaceRepository): Destination | undefined {
  const setting = vscode.workspace.getConfiguration("premerge.handoff", root).get("destination");
  return DESTINATIONS.find((destination) => destination === setting);
}

/** A list of what to mend needs a dialog, since a notification has one line. */
export function showStop({ root }: WorkspaceRepository, { message, reason }: HandoffResult): void {
  // A cancel is worth a word only if something went out, or may have.
  if (!reason || message === cancelled().message) return;
  if (reason.details.length > 0 && reason.code !== "incomplete-draft") {
    const options = { modal: true, detail: dialogText(reason.details) };
    void vscode.window.showWarningMessage(notificationText(`Stopped: ${message}`), options);
    return;
  }
  const remedy = remedyFor(reason.code, root);
  notify(
    reason.blocks || reason.code === "cancelled" ? "warning" : "error",
    `Stopped: ${message}`,
    ...(remedy ? [remedy] : []),
  );
}

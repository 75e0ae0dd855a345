import * as vscode from "vscode";
import { currentBranch } from "../../git/repository";
import { draftHandoff } from "../../handoff/draft";
import { type DraftOwner, DraftStore } from "../../store/drafts";
import { notify, quickPickText } from "../messages";
import { recordsOf } from "../records";
import type { Services } from "../services";
import type { WorkspaceRepository } from "../workspace-repository";
import { showDraft } from "./prompt-marks";
import { preferredDestination, runInEditor, showStop } from "./world";

/** Opens the branch's draft as a real file, so that it survives a reload. What a person wrote is never replaced unasked. */
export async function generateDraft(services: Services, repository: WorkspaceRepository): Promise<void> {
  const drafts = new DraftStore(recordsOf(services));
  const owner = await draftOwner(repository);
  const uri = vscode.Uri.file(drafts.pathOf(owner));
  await saveIfOpen(uri);
  const choice = (await drafts.isEdited(owner)) ? await askAboutEarlierDraft(owner) : "new";
  if (choice === undefined) return;
  if (choice === "continue") {
    await showDraft(await vscode.workspace.openTextDocument(uri));
    return;
  }
  const request = { to: preferredDestination(repository), base: repository.baseHints };
  const result = await runInEditor(services, repository, "Drafting the handoff", draftHandoff, request);
  if (!result.comment) {
    showStop(repository, result);
    return;
  }
  // Someone may have typed while the draft was being made.
  const wasOpen = await saveIfOpen(uri);
  const kept = await drafts.start({ ...owner, generated: `${result.comment.body}\n`, issue: result.issue?.url });
  const document = await vscode.workspace.openTextDocument(uri);
  if (wasOpen) {
    // The editor does not always notice a change to a file outside the workspace.
    await vscode.window.showTextDocument(document, { preview: false });
    await vscode.commands.executeCommand("workbench.action.files.revert");
  }
  await showDraft(document);
  if (result.notes.length > 0) notify("warning", result.notes.join(" "));
  if (kept === undefined) return;
  const open = { label: "Open Earlier Draft", command: "vscode.open", arguments: [vscode.Uri.file(kept)] };
  notify("info", "Your earlier draft is kept.", open);
}

export async function draftOwner(repository: WorkspaceRepository): Promise<DraftOwner> {
  const { git } = await repository.open();
  return { workTree: repository.root.fsPath, branch: (await currentBranch(git)) ?? "HEAD" };
}

async function saveIfOpen(uri: vscode.Uri): Promise<boolean> {
  const document = vscode.workspace.textDocuments.find((it) => it.uri.toString() === uri.toString());
  if (document?.isDirty) await document.save();
  return document !== undefined;
}

async function askAboutEarlierDraft({ branch }: DraftOwner) {
  const items = [
    { label: "$(edit) Continue the draft", detail: "Its evidence is renewed when you post", choice: "continue" },
    { label: "$(new-file) Start a new draft", detail: "A copy of the earlier one is kept", choice: "new" },
  ] as const;
  const placeHolder = `You have edited a handoff draft for ${quickPickText(branch)}`;
  return (await vscode.window.showQuickPick(items, { placeHolder }))?.choice;
}

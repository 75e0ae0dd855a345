import * as vscode from "vscode";
import type { Destination } from "../../config/handoff-defaults";
import { PremergeError } from "../../errors";
import { readAuthored } from "../../handoff/authored";
import { readBranch } from "../../handoff/branch";
import { handOff } from "../../handoff/hand-off";
import { destinationOf } from "../../handoff/issue-names";
import type { HandoffResult } from "../../handoff/model";
import { OUTCOME_NAMES } from "../../handoff/outcomes";
import { type DraftRecord, DraftStore } from "../../store/drafts";
import { notify } from "../messages";
import { recordsOf } from "../records";
import type { Services } from "../services";
import type { WorkspaceRepository } from "../workspace-repository";
import { draftOwner } from "./generate";
import { isDraft, showDraft } from "./prompt-marks";
import { preferredDestination, runInEditor, showStop } from "./world";

const TRACKERS = [
  { label: "$(git-pull-request) Pull request", detail: "Comment, and mark it ready for review", to: "pull-request" },
  { label: "$(issues) GitHub issue", detail: "Comment, and label it as in review", to: "github-issue" },
  { label: "$(tasklist) Linear issue", detail: "Comment, and move it to review", to: "linear" },
] as const;

/** A second click must not race the first. */
const underWay = new Set<WorkspaceRepository>();

/** Hands off with a draft: the one that was clicked, the active one, or the current branch's. */
export async function deliver(services: Services, action: "copy" | "post", clicked?: vscode.Uri): Promise<void> {
  const draft = await findDraft(services, clicked);
  if (!draft || underWay.has(draft.repository)) return;
  const { repository, document, record } = draft;
  underWay.add(repository);
  try {
    if (document.isDirty) await document.save();
    // The editor shows a file of another encoding with its characters replaced. The store refuses one.
    await new DraftStore(recordsOf(services)).textOf(record);
    const body = await completedText(document);
    const to = action === "copy" ? "clipboard" : await chooseTracker(repository);
    if (to === undefined) return;
    const issue = record.issue !== undefined && destinationOf(record.issue) === to ? record.issue : undefined;
    const request = { to, issue, body, base: repository.baseHints };
    const result = await runInEditor(services, repository, "Handing off", handOff, request);
    await repository.source.status();
    await showOutcome(repository, result);
  } finally {
    underWay.delete(repository);
  }
}

async function findDraft(services: Services, clicked: vscode.Uri | undefined) {
  const drafts = new DraftStore(recordsOf(services));
  const shown = [clicked, vscode.window.activeTextEditor?.document.uri].find(
    (uri) => uri instanceof vscode.Uri && isDraft(uri),
  );
  const shownRecord = shown && (await drafts.recordAt(shown.fsPath));
  const repository = await services.repositories.pick(shownRecord && vscode.Uri.file(shownRecord.workTree));
  if (!repository) return undefined;
  const owner = await draftOwner(repository);
  const record = shown ? shownRecord : await drafts.recordAt(drafts.pathOf(owner));
  if (!record) {
    const problem = shown ? "Premerge did not draft this file." : `${owner.branch} has no handoff draft.`;
    throw new PremergeError("no-draft", problem, "Run Premerge: Generate Handoff Comment.");
  }
  if (record.workTree !== owner.workTree || record.branch !== owner.branch) throw otherBranch(record);
  return { repository, record, document: await vscode.workspace.openTextDocument(drafts.pathOf(record)) };
}

function otherBranch({ branch, workTree }: DraftRecord): PremergeError {
  const problem = `This draft is for ${branch} in ${workTree}, which is not checked out in this window.`;
  return new PremergeError("no-draft", problem, "Switch to that branch; the draft is kept.");
}

/** Checked before any question is asked, and with the cursor put on what is missing. */
async function completedText(document: vscode.TextDocument): Promise<string> {
  const text = document.getText();
  try {
    readAuthored(text);
    return text;
  } catch (error) {
    await showDraft(document);
    throw error;
  }
}

async function chooseTracker(repository: WorkspaceRepository): Promise<Destination | undefined> {
  const request = { to: preferredDestination(repository), base: repository.baseHints };
  const { destination } = await readBranch(await repository.open(), request);
  if (destination !== "clipboard") return destination;
  return (await vscode.window.showQuickPick(TRACKERS, { placeHolder: "Where should the comment go?" }))?.to;
}

async function showOutcome(repository: WorkspaceRepository, result: HandoffResult): Promise<void> {
  const { outcome, message, comment, notes } = result;
  if (outcome === "stopped" || !comment) {
    showStop(repository, result);
    return;
  }
  const level = outcome === "halted" ? "warning" : "info";
  const said = `${OUTCOME_NAMES[outcome]}: ${message}`;
  if (comment.url === undefined) {
    await vscode.env.clipboard.writeText(comment.body);
    notify(level, [said, outcome === "halted" ? ["The halt comment is copied."] : [], notes].flat().join(" "));
    return;
  }
  const open = { label: "Open Comment", command: "vscode.open", arguments: [vscode.Uri.parse(comment.url)] };
  notify(level, said, ...(comment.url.startsWith("https://") ? [open] : []));
}

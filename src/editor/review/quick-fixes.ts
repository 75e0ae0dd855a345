import * as vscode from "vscode";
import { normalizeText } from "../../text/decode";
import { acknowledgementEdit, acknowledgementTrailer } from "../../weakening/acknowledge";
import type { Finding, TextEdit } from "../../weakening/finding";
import { registerCommands } from "../commands";
import { notify } from "../messages";
import type { Services } from "../services";
import { BranchSession } from "./branch-session";
import { hasSquiggle } from "./diagnostics";
import { documentUri, parseRevisionUri, REVISION_SCHEME, toEditorRange } from "./documents";
import type { ReviewSession } from "./sessions";

type Fix = Pick<vscode.CodeAction, "title" | "command" | "edit" | "isPreferred">;

export function registerQuickFixes(services: Services): void {
  const provider: vscode.CodeActionProvider = {
    provideCodeActions: (document, _range, { diagnostics }) => fixesFor(services, document.uri, diagnostics),
  };
  services.context.subscriptions.push(
    vscode.languages.registerCodeActionsProvider([{ scheme: "file" }, { scheme: REVISION_SCHEME }], provider, {
      providedCodeActionKinds: [vscode.CodeActionKind.QuickFix],
    }),
  );
  registerCommands(services, { "premerge.acknowledge": acknowledge, "premerge.restoreFile": restoreFile });
}

async function fixesFor(services: Services, uri: vscode.Uri, diagnostics: readonly vscode.Diagnostic[]) {
  const ours = diagnostics.filter(({ source }) => source === "Premerge");
  const session = ours.length > 0 ? sessionOf(services, uri) : undefined;
  // An edit made for an older text would land in the wrong place.
  const report = session instanceof BranchSession ? await session.current() : session?.state.report;
  if (!session || !report) return [];
  const inDocument = report.findings.filter(
    (it) =>
      hasSquiggle(session, it) && documentUri(session, report, it.path, it.fileDeleted).toString() === uri.toString(),
  );
  return ours.flatMap((diagnostic) => {
    const finding = nearest(inDocument, diagnostic.message, diagnostic.range.start.line + 1);
    return (finding ? actionsFor(session, finding, uri) : []).map((fix) =>
      Object.assign(new vscode.CodeAction(fix.title, vscode.CodeActionKind.QuickFix), fix, {
        diagnostics: [diagnostic],
      }),
    );
  });
}

function sessionOf({ reviews, repositories }: Services, uri: vscode.Uri): ReviewSession | undefined {
  const id = uri.scheme === REVISION_SCHEME ? parseRevisionUri(uri).sessionId : repositories.containing(uri)?.root;
  return id === undefined ? undefined : reviews.get(id.toString());
}

/** The finding behind a message, although lines may have shifted since it was shown. */
function nearest(findings: readonly Finding[], message: string, line: number): Finding | undefined {
  const distance = (finding: Finding) => Math.abs(finding.line - line);
  return findings.filter((it) => message.startsWith(it.message)).sort((a, b) => distance(a) - distance(b))[0];
}

function actionsFor(session: ReviewSession, finding: Finding, uri: vscode.Uri): Fix[] {
  const running = (title: string, command: string, ...args: unknown[]) => ({
    title,
    command: { title, command, arguments: args },
  });
  const showDiff = running("Show the diff", "premerge.openDiff", { sessionId: session.id, place: finding });
  if (!(session instanceof BranchSession)) return [showDiff];
  const title = "Restore the base version";
  const restore = finding.fileDeleted
    ? [running(title, "premerge.restoreFile", session, finding)]
    : finding.restore
      ? [{ title, edit: toWorkspaceEdit(uri, finding.restore), isPreferred: true }]
      : [];
  return [...restore, showDiff, running("Acknowledge with a reason…", "premerge.acknowledge", session, finding)];
}

function toWorkspaceEdit(uri: vscode.Uri, edits: readonly TextEdit[]): vscode.WorkspaceEdit {
  const workspaceEdit = new vscode.WorkspaceEdit();
  for (const { range, text } of edits) workspaceEdit.replace(uri, toEditorRange(range), text);
  return workspaceEdit;
}

async function restoreFile(session: BranchSession, { path }: Finding): Promise<void> {
  const base = session.state.report?.base;
  if (base === undefined) return;
  const { git } = await session.repository.open();
  const contents = await git.bytes(["cat-file", "--filters", `${base}:${path}`]);
  const uri = vscode.Uri.joinPath(session.workTree, path);
  const edit = new vscode.WorkspaceEdit();
  edit.createFile(uri, { contents, ignoreIfExists: true });
  await vscode.workspace.applyEdit(edit);
  await vscode.window.showTextDocument(uri);
  session.refresh();
}

async function acknowledge(session: BranchSession, shown: Finding): Promise<void> {
  const answer = await vscode.window.showInputBox({
    title: `Acknowledge ${shown.rule}`,
    prompt: "Why is this change right? The squiggle goes; reviewers still see the finding with your reason.",
    validateInput: (text) => (text.trim() === "" ? "Give a reason." : undefined),
  });
  if (answer === undefined) return;
  const reason = answer.trim();
  const inFile = (await session.current())?.findings.filter(({ path }) => path === shown.path) ?? [];
  const finding = nearest(inFile, shown.message, shown.line);
  if (!finding) return;

  const uri = vscode.Uri.joinPath(session.workTree, finding.path);
  const document = finding.fileDeleted ? undefined : await vscode.workspace.openTextDocument(uri);
  const edit = document && acknowledgementEdit(finding, normalizeText(document.getText()), reason, inFile);
  if (edit) await vscode.workspace.applyEdit(toWorkspaceEdit(uri, [edit]));
  else addTrailer(session, acknowledgementTrailer(finding, reason, inFile));
}

function addTrailer({ repository }: BranchSession, trailer: string): void {
  const { inputBox } = repository.source;
  const message = inputBox.value.trimEnd() || "Acknowledge a weakened check";
  inputBox.value = `${message}${/\nPremerge-Ignore: .*$/.test(message) ? "\n" : "\n\n"}${trailer}`;
  notify("info", "This file cannot hold a comment, so the reason is now a trailer in your next commit message.", {
    label: "Show Commit Message",
    command: "workbench.view.scm",
  });
}

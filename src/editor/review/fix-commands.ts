import * as vscode from "vscode";
import { normalizeText } from "../../text/decode";
import { acknowledgementEdit, acknowledgementTrailer } from "../../weakening/acknowledge";
import type { Finding } from "../../weakening/finding";
import { notify, withoutBackticks } from "../messages";
import type { BranchSession } from "./branch-session";
import { nearest } from "./diagnostics";
import { toWorkspaceEdit } from "./documents";

const SUBJECT = "Acknowledge a weakened check";

export async function restoreFile(session: BranchSession, { path }: Finding): Promise<void> {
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

export async function acknowledge(session: BranchSession, shown: Finding): Promise<void> {
  const uri = vscode.Uri.joinPath(session.workTree, shown.path);
  const document = shown.fileDeleted ? undefined : await vscode.workspace.openTextDocument(uri);
  const commentFor = (finding: Finding, reason: string, inFile: Finding[] = []) =>
    document && acknowledgementEdit(finding, normalizeText(document.getText()), reason, inFile);
  // With the change already committed, no next commit may come to carry a trailer.
  const isPending = document?.isDirty === true || session.repository.uncommitted.some(({ path }) => path === uri.path);
  const commits = !isPending && !commentFor(shown, "");
  const answer = await vscode.window.showInputBox({
    title: `Acknowledge ${shown.rule}`,
    prompt:
      "Why is this change right? The squiggle goes; reviewers still see the finding with your reason." +
      (commits ? " This file cannot hold a comment, so the reason goes into a new, empty commit." : ""),
    validateInput: (text) => (text.trim() === "" ? "Give a reason." : undefined),
  });
  if (answer === undefined) return;
  const reason = answer.trim();
  const inFile = (await session.current())?.findings.filter(({ path }) => path === shown.path) ?? [];
  const finding = nearest(inFile, withoutBackticks(shown.message), shown.line);
  if (!finding) return;

  const comment = commentFor(finding, reason, inFile);
  if (comment) await vscode.workspace.applyEdit(toWorkspaceEdit(uri, [comment]));
  else if (commits) await commitTrailer(session, acknowledgementTrailer(finding, reason, inFile));
  else addTrailer(session, acknowledgementTrailer(finding, reason, inFile));
}

async function commitTrailer({ repository }: BranchSession, trailer: string): Promise<void> {
  const { git } = await repository.open();
  // With no paths, --only leaves whatever is staged out of the commit.
  await git.bytes(["commit", "--quiet", "--allow-empty", "--only", `--message=${SUBJECT}\n\n${trailer}`]);
  await repository.source.status();
}

function addTrailer({ repository }: BranchSession, trailer: string): void {
  const { inputBox } = repository.source;
  const message = inputBox.value.trimEnd() || SUBJECT;
  inputBox.value = `${message}${/\nPremerge-Ignore: .*$/.test(message) ? "\n" : "\n\n"}${trailer}`;
  notify("info", "This file cannot hold a comment, so the reason is now a trailer in your next commit message.", {
    label: "Show Commit Message",
    command: "workbench.view.scm",
  });
}

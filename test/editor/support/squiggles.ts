import * as vscode from "vscode";
import { waitUntil } from "./wait";

const ours = (diagnostics) => diagnostics.filter(({ source }) => source === "Premerge");

/** Every Premerge finding that is marked in the window, as "path rule", sorted. */
export function squiggles() {
  const pathOf = (uri) => (uri.scheme === "file" ? vscode.workspace.asRelativePath(uri) : uri.path.slice(1));
  return vscode.languages
    .getDiagnostics()
    .flatMap(([uri, found]) => ours(found).flatMap(({ code }) => (code ? `${pathOf(uri)} ${code.value}` : [])))
    .sort();
}

/** Our quick fixes for the first squiggle of a document. */
export function quickFixes(uri) {
  return waitUntil(async () => {
    const [{ range }] = ours(vscode.languages.getDiagnostics(uri));
    const actions = await vscode.commands.executeCommand("vscode.executeCodeActionProvider", uri, range, "quickfix");
    const fixes = actions.filter(({ title }) => /^(Restore the|Show the diff|Acknowledge)/.test(title));
    return fixes.length > 0 && fixes;
  });
}

/** Does not wait for a fix that runs a command, since that may ask a question. */
export async function applyQuickFix(uri, title) {
  const { edit, command } = await waitUntil(async () =>
    (await quickFixes(uri)).find((fix) => fix.title.startsWith(title)),
  );
  if (edit) await vscode.workspace.applyEdit(edit);
  if (command) void vscode.commands.executeCommand(command.command, ...command.arguments);
}

/** Edits a buffer without saving it. */
export async function replaceText(document, pattern, replacement) {
  const text = document.getText();
  const found = typeof pattern === "string" ? pattern : pattern.exec(text)[0];
  const start = text.indexOf(found);
  if (start < 0) throw new Error(`${document.fileName} does not contain ${pattern}`);
  const edit = new vscode.WorkspaceEdit();
  const range = new vscode.Range(document.positionAt(start), document.positionAt(start + found.length));
  edit.replace(document.uri, range, replacement);
  await vscode.workspace.applyEdit(edit);
}

import * as vscode from "vscode";
import { promptsIn } from "../../handoff/prompts";
import { DRAFT_ENDING } from "../../store/draft-ending";

export function isDraft({ scheme, path }: vscode.Uri): boolean {
  return scheme === "file" && path.endsWith(DRAFT_ENDING);
}

function promptRanges(document: vscode.TextDocument): vscode.Range[] {
  return promptsIn(document.getText()).map(
    ({ line, column, text }) => new vscode.Range(line, column, line, column + text.length),
  );
}

/** Shows a draft with its first prompt selected, so that typing replaces it. */
export async function showDraft(document: vscode.TextDocument): Promise<void> {
  await vscode.window.showTextDocument(document, { preview: false, selection: promptRanges(document)[0] });
}

/** Underlines the prompts left in open drafts, so that Go to Next Problem leads through them. */
export function markPrompts(): vscode.Disposable {
  const collection = vscode.languages.createDiagnosticCollection("premerge-handoff");
  const diagnosticAt = (range: vscode.Range) => {
    const message = "Only you know this. Replace it before you post.";
    const diagnostic = new vscode.Diagnostic(range, message, vscode.DiagnosticSeverity.Warning);
    return Object.assign(diagnostic, { source: "Premerge" });
  };
  const mark = (document: vscode.TextDocument) => {
    if (isDraft(document.uri)) collection.set(document.uri, promptRanges(document).map(diagnosticAt));
  };
  vscode.workspace.textDocuments.forEach(mark);
  return vscode.Disposable.from(
    collection,
    vscode.workspace.onDidOpenTextDocument(mark),
    vscode.workspace.onDidChangeTextDocument(({ document }) => mark(document)),
    vscode.workspace.onDidCloseTextDocument(({ uri }) => collection.delete(uri)),
  );
}

import * as vscode from "vscode";
import { type Evidence, MISSED_BUG } from "../../signals/model";
import { withoutBackticks } from "../messages";
import { documentUri } from "../review/documents";
import type { ReviewSessions } from "../review/sessions";

/** The quiet diagnostics for planted bugs that no test noticed. They follow each review's card, and go stale with it. */
export class MissedBugs implements vscode.Disposable {
  private readonly collection = vscode.languages.createDiagnosticCollection("premerge-bugs");
  private readonly shown = new Map<string, vscode.Uri[]>();
  private readonly arriving = new Map<string, readonly Evidence[]>();
  private readonly subscription: vscode.Disposable;

  constructor(private readonly reviews: ReviewSessions) {
    this.subscription = reviews.onDidChange((id) => this.publish(id));
  }

  /** While a run lasts, its rows so far stand in for those of the card. */
  showArriving(id: string, rows: readonly Evidence[] | undefined): void {
    if (rows) this.arriving.set(id, rows);
    else this.arriving.delete(id);
    this.publish(id);
  }

  dispose(): void {
    this.subscription.dispose();
    this.collection.dispose();
  }

  private publish(id: string): void {
    const session = this.reviews.get(id);
    const report = session?.state.report;
    for (const uri of this.shown.get(id) ?? []) this.collection.delete(uri);
    this.shown.delete(id);
    if (!session || !report) return;
    const rows = this.arriving.get(id) ?? report.signals.flatMap(({ evidence }) => evidence);
    const entries = rows
      .filter(({ tag }) => tag === MISSED_BUG)
      .map((row): [vscode.Uri, vscode.Diagnostic[]] => [
        documentUri(session, report, row.path ?? ""),
        [toDiagnostic(row)],
      ]);
    if (entries.length === 0) return;
    this.collection.set(entries);
    this.shown.set(
      id,
      entries.map(([uri]) => uri),
    );
  }
}

function toDiagnostic({ text, line = 1, columns: [start, end] = [1, 1] }: Evidence): vscode.Diagnostic {
  const range = new vscode.Range(line - 1, start - 1, line - 1, end - 1);
  const diagnostic = new vscode.Diagnostic(range, withoutBackticks(text), vscode.DiagnosticSeverity.Information);
  diagnostic.source = "Premerge";
  return diagnostic;
}

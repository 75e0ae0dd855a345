import * as vscode from "vscode";
import type { ReviewReport } from "../../review/report";
import { type Evidence, MISSED_BUG } from "../../signals/model";
import { withoutBackticks } from "../messages";
import { documentUri } from "../review/documents";
import type { ReviewSessions } from "../review/sessions";

type Rows = (report: ReviewReport) => readonly Evidence[];

const onCard: Rows = ({ signals }) =>
  signals.flatMap(({ evidence }) => evidence.filter(({ tag }) => tag === MISSED_BUG));

/** The quiet diagnostics for planted bugs that no test noticed. They follow each review's card, and go stale with it. */
export class MissedBugs {
  private readonly shown = new Map<string, vscode.Uri[]>();
  private readonly arriving = new Map<string, Rows>();

  constructor(
    private readonly reviews: ReviewSessions,
    private readonly collection: vscode.DiagnosticCollection,
  ) {}

  /** While a run lasts, its rows so far stand in for those of the card. Call the result when it ends. */
  showArriving(id: string, rows: Rows): () => void {
    this.arriving.set(id, rows);
    this.publish(id);
    return () => {
      if (this.arriving.get(id) === rows) this.arriving.delete(id);
      this.publish(id);
    };
  }

  publish(id: string): void {
    for (const uri of this.shown.get(id) ?? []) this.collection.delete(uri);
    this.shown.delete(id);
    const session = this.reviews.get(id);
    const report = session?.state.report;
    if (!report) return;
    const rows = (this.arriving.get(id) ?? onCard)(report);
    const uriOf = ({ path = "" }: Evidence) => documentUri(session, report, path);
    this.shown.set(id, rows.map(uriOf));
    if (rows.length > 0) this.collection.set(rows.map((row) => [uriOf(row), [toDiagnostic(row)]] as const));
  }
}

function toDiagnostic({ text, line = 1, columns: [start, end] = [1, 1] }: Evidence): vscode.Diagnostic {
  const range = new vscode.Range(line - 1, start - 1, line - 1, end - 1);
  const diagnostic = new vscode.Diagnostic(range, withoutBackticks(text), vscode.DiagnosticSeverity.Information);
  diagnostic.source = "Premerge";
  return diagnostic;
}

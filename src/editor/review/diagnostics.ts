import * as vscode from "vscode";
import type { ReviewReport } from "../../review/report";
import { findingLines } from "../../review/wording";
import type { Finding } from "../../weakening/finding";
import { documentUri, revisionUri, toEditorRange } from "./documents";
import type { ReviewSession, ReviewSessions } from "./sessions";

interface Shown {
  head: string;
  /** By document URI. */
  findings: Map<string, Finding[]>;
}

/** Low findings appear only in the panel, and an acknowledgement clears the squiggle for the branch's author. */
export function hasSquiggle(session: ReviewSession, finding: Finding): boolean {
  return finding.priority !== "low" && !(finding.acknowledged && session.workTree);
}

/** Keeps the squiggles of every open review in step with its report. */
export class FindingDiagnostics implements vscode.Disposable {
  private readonly collection = vscode.languages.createDiagnosticCollection("premerge");
  private readonly shown = new Map<string, Shown>();
  private readonly subscription: vscode.Disposable;

  constructor(
    private readonly reviews: ReviewSessions,
    private readonly extensionUri: vscode.Uri,
  ) {
    this.subscription = reviews.onDidChange((id) => this.publish(id));
  }

  dispose(): void {
    this.subscription.dispose();
    this.collection.dispose();
  }

  private publish(id: string): void {
    const session = this.reviews.get(id);
    const report = session?.state.report;
    const before = this.shown.get(id);
    const findings = session && report ? findingsToShow(session, report, before) : new Map<string, Finding[]>();
    for (const uri of before?.findings.keys() ?? []) {
      if (!findings.has(uri)) this.collection.delete(vscode.Uri.parse(uri));
    }
    if (!session || !report) {
      this.shown.delete(id);
      return;
    }
    // Left alone, held squiggles move with the text; setting them again would put them back on old lines.
    const renewed = [...findings].filter(([uri, inDocument]) => inDocument !== before?.findings.get(uri));
    this.collection.set(
      renewed.map(([uri, inDocument]): [vscode.Uri, vscode.Diagnostic[]] => [
        vscode.Uri.parse(uri),
        inDocument.map((finding) => this.toDiagnostic(session, report, finding)),
      ]),
    );
    this.shown.set(id, { head: report.head, findings });
  }

  private toDiagnostic(session: ReviewSession, report: ReviewReport, finding: Finding): vscode.Diagnostic {
    const { Warning, Information } = vscode.DiagnosticSeverity;
    const { base, priority, proof, rule } = finding;
    const severity = priority === "high" || proof?.outcome === "absorbed" ? Warning : Information;
    const diagnostic = new vscode.Diagnostic(toEditorRange(finding), findingLines(finding).join("\n"), severity);
    diagnostic.source = "Premerge";
    diagnostic.code = { value: rule, target: vscode.Uri.joinPath(this.extensionUri, "docs", "rules", `${rule}.md`) };
    if (base) {
      const location = new vscode.Location(revisionUri(session, report.base, base.path), toEditorRange(base));
      diagnostic.relatedInformation = [new vscode.DiagnosticRelatedInformation(location, "The base version")];
    }
    return diagnostic;
  }
}

function findingsToShow(session: ReviewSession, report: ReviewReport, last?: Shown): Map<string, Finding[]> {
  const before = last?.head === report.head ? last.findings : undefined;
  const documents = new Map(vscode.workspace.textDocuments.map((document) => [document.uri.toString(), document]));
  const byDocument = new Map<string, Finding[]>();
  for (const finding of report.findings.filter((it) => hasSquiggle(session, it))) {
    const uri = documentUri(session, report, finding.path, finding.fileDeleted).toString();
    // A test that was cut in order to be moved should not flash a warning: a new removal waits for the save.
    const isNew = before && !before.get(uri)?.some(({ message }) => message === finding.message);
    if (finding.removal && isNew && documents.get(uri)?.isDirty) continue;
    byDocument.set(uri, [...(byDocument.get(uri) ?? []), finding]);
  }
  for (const { path, syntaxError } of report.signals.flatMap((signal) => signal.unread)) {
    const uri = documentUri(session, report, path ?? "").toString();
    const halfTyped = syntaxError && (documents.get(uri)?.version ?? 1) > 1;
    if (before && halfTyped) byDocument.set(uri, before.get(uri) ?? []);
  }
  return byDocument;
}

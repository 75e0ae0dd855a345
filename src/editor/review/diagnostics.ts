import * as vscode from "vscode";
import type { ReviewReport } from "../../review/report";
import { findingLines } from "../../review/wording";
import type { Finding } from "../../weakening/finding";
import { withoutBackticks } from "../messages";
import { documentUri, revisionUri, toEditorRange } from "./documents";
import type { ReviewSession, ReviewSessions } from "./sessions";

interface Shown {
  report: ReviewReport;
  /** By document URI. */
  findings: Map<string, Finding[]>;
}

/** Low findings appear only in the panel, and an acknowledgement clears the squiggle for the branch's author. */
export function hasSquiggle(session: ReviewSession, finding: Finding): boolean {
  return finding.priority !== "low" && !(finding.acknowledged && session.workTree);
}

/** The finding behind a squiggle's message, although lines may have shifted since it was shown. */
export function nearest(findings: readonly Finding[], message: string, line: number): Finding | undefined {
  const distance = (finding: Finding) => Math.abs(finding.line - line);
  return findings
    .filter((it) => message.startsWith(withoutBackticks(it.message)))
    .sort((a, b) => distance(a) - distance(b))[0];
}

/** Keeps the squiggles of every open review in step with its report. */
export class FindingDiagnostics implements vscode.Disposable {
  private readonly collection = vscode.languages.createDiagnosticCollection("premerge");
  private readonly shown = new Map<string, Shown>();
  /** The version at which the user last saved each document. */
  private readonly saved = new WeakMap<vscode.TextDocument, number>();
  private readonly subscription: vscode.Disposable;

  constructor(
    private readonly reviews: ReviewSessions,
    private readonly extensionUri: vscode.Uri,
  ) {
    this.subscription = vscode.Disposable.from(
      reviews.onDidChange((id) => this.publish(id)),
      vscode.workspace.onDidSaveTextDocument((document) => this.saved.set(document, document.version)),
    );
  }

  dispose(): void {
    this.subscription.dispose();
    this.collection.dispose();
  }

  private publish(id: string): void {
    const session = this.reviews.get(id);
    const report = session?.state.report;
    const before = this.shown.get(id);
    if (report && report === before?.report) return;
    const isTyped = (document: vscode.TextDocument) =>
      document.isDirty || this.saved.get(document) === document.version;
    const findings =
      session && report ? findingsToShow(session, report, isTyped, before) : new Map<string, Finding[]>();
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
    this.shown.set(id, { report, findings });
  }

  private toDiagnostic(session: ReviewSession, report: ReviewReport, finding: Finding): vscode.Diagnostic {
    const { Warning, Information } = vscode.DiagnosticSeverity;
    const { base, priority, proof, rule } = finding;
    const severity = priority === "high" || proof?.outcome === "absorbed" ? Warning : Information;
    const diagnostic = new vscode.Diagnostic(
      toEditorRange(finding),
      findingLines(finding).map(withoutBackticks).join("\n"),
      severity,
    );
    diagnostic.source = "Premerge";
    diagnostic.code = { value: rule, target: vscode.Uri.joinPath(this.extensionUri, "docs", "rules", `${rule}.md`) };
    if (base) {
      const location = new vscode.Location(revisionUri(session, report.base, base.path), toEditorRange(base));
      diagnostic.relatedInformation = [new vscode.DiagnosticRelatedInformation(location, "The base version")];
    }
    return diagnostic;
  }
}

/** `isTyped` tells the user's own text from one that was written to disk by something else. */
function findingsToShow(
  session: ReviewSession,
  report: ReviewReport,
  isTyped: (document: vscode.TextDocument) => boolean,
  last?: Shown,
): Map<string, Finding[]> {
  const before = last?.report.head === report.head ? last.findings : undefined;
  const documents = new Map(vscode.workspace.textDocuments.map((document) => [document.uri.toString(), document]));
  const byDocument = new Map<string, Finding[]>();
  for (const finding of report.findings.filter((it) => hasSquiggle(session, it))) {
    const uri = documentUri(session, report, finding.path, finding.fileDeleted).toString();
    // A test that was cut in order to be moved should not flash a warning: a new removal waits for the save.
    const isNew = before && !before.get(uri)?.some(({ message }) => message === finding.message);
    const document = documents.get(uri);
    if (finding.removal && isNew && document?.isDirty && !isCommentedOut(finding, report, document)) continue;
    byDocument.set(uri, [...(byDocument.get(uri) ?? []), finding]);
  }
  for (const { path, syntaxError } of report.signals.flatMap((signal) => signal.unread)) {
    const uri = documentUri(session, report, path ?? "").toString();
    const document = documents.get(uri);
    if (before && syntaxError && document && isTyped(document)) byDocument.set(uri, before.get(uri) ?? []);
  }
  return byDocument;
}

/** What a finding calls removed still stands in the text, so it was not cut. */
function isCommentedOut({ path, message }: Finding, { signals }: ReviewReport, document: vscode.TextDocument): boolean {
  const row = signals.flatMap(({ evidence }) => evidence).find((it) => it.path === path && it.text === message);
  const firstLine = row?.before?.split("\n", 1)[0]?.trim().replace(/…$/, "");
  return Boolean(firstLine && document.getText().includes(firstLine));
}

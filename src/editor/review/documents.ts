import { basename } from "node:path";
import * as vscode from "vscode";
import type { ReviewReport } from "../../review/report";
import { refLabel } from "../../review/wording";
import { plainLine } from "../../text/escape";
import { shortSha } from "../../text/format";
import type { Range, TextEdit } from "../../weakening/finding";
import { codeColumn } from "../webview-panel";
import type { ReviewSession, ReviewSessions } from "./sessions";

export const REVISION_SCHEME = "premerge";

/** A read-only document with a file's text at one commit. */
export function revisionUri(session: ReviewSession, sha: string, path: string): vscode.Uri {
  return vscode.Uri.from({ scheme: REVISION_SCHEME, path: `/${path}`, query: `${sha} ${session.id}` });
}

export function parseRevisionUri({ query, path }: vscode.Uri): { sessionId: string; sha: string; path: string } {
  const space = query.indexOf(" ");
  return { sha: query.slice(0, space), sessionId: query.slice(space + 1), path: path.slice(1) };
}

/** The document that a review's lines refer to: the head side, or the base side of a deleted file. */
export function documentUri(session: ReviewSession, report: ReviewReport, path: string, deleted = false): vscode.Uri {
  if (deleted) return revisionUri(session, report.base, path);
  return session.workTree ? vscode.Uri.joinPath(session.workTree, path) : revisionUri(session, report.head, path);
}

export function toEditorRange({ line, column, endLine, endColumn }: Range): vscode.Range {
  return new vscode.Range(line - 1, column - 1, endLine - 1, endColumn - 1);
}

export function toWorkspaceEdit(uri: vscode.Uri, edits: readonly TextEdit[]): vscode.WorkspaceEdit {
  const workspaceEdit = new vscode.WorkspaceEdit();
  for (const { range, text } of edits) workspaceEdit.replace(uri, toEditorRange(range), text);
  return workspaceEdit;
}

/** The ids of the reviews that have a file or a diff open. */
export function sessionsInTabs(): Set<string> {
  const uris = vscode.window.tabGroups.all
    .flatMap(({ tabs }) => tabs)
    .map(({ input }) =>
      input instanceof vscode.TabInputTextDiff ? input.original : (input as { uri?: vscode.Uri } | undefined)?.uri,
    );
  return new Set(uris.flatMap((uri) => (uri?.scheme === REVISION_SCHEME ? parseRevisionUri(uri).sessionId : [])));
}

export function provideRevisionDocuments(reviews: ReviewSessions): vscode.Disposable {
  const changed = new vscode.EventEmitter<vscode.Uri>();
  // After a reload, restored tabs ask for their text before their review exists.
  const early = new Set<vscode.Uri>();
  const provideTextDocumentContent = async (uri: vscode.Uri) => {
    const { sessionId, sha, path } = parseRevisionUri(uri);
    const session = reviews.get(sessionId);
    if (session) return (await session.readFile(sha, path)) ?? "";
    early.add(uri);
    return "The review that this file belongs to is not open.";
  };
  return vscode.Disposable.from(
    changed,
    vscode.workspace.registerTextDocumentContentProvider(REVISION_SCHEME, {
      onDidChange: changed.event,
      provideTextDocumentContent,
    }),
    reviews.onDidChange((id) => {
      for (const uri of early) if (parseRevisionUri(uri).sessionId === id && early.delete(uri)) changed.fire(uri);
    }),
  );
}

export interface Place {
  path: string;
  line?: number;
}

/** Opens a place in its file, or in the diff. A revision that cannot be edited always opens as a diff. */
export async function openPlace(session: ReviewSession, place: Place, diff: boolean): Promise<void> {
  const { report } = session.state;
  if (!report) return;
  const file = report.files.find(({ path }) => path === place.path);
  const deleted = file?.status === "deleted";
  const uri = documentUri(session, report, place.path, deleted);
  // On the squiggle itself, the cursor is one key from its quick fixes.
  const { column = 1 } = report.findings.find(({ path, line }) => path === place.path && line === place.line) ?? {};
  const position = new vscode.Position(Math.max(0, (place.line ?? 1) - 1), column - 1);
  const selection = place.line === undefined ? undefined : new vscode.Range(position, position);
  const where = { selection, viewColumn: codeColumn() };
  if (deleted || (session.workTree && !diff)) await vscode.commands.executeCommand("vscode.open", uri, where);
  else await openDiff(session, report, place.path, where);
}

export async function openDiff(
  session: ReviewSession,
  report: ReviewReport,
  path: string,
  where: vscode.TextDocumentShowOptions,
) {
  const before = revisionUri(session, report.base, report.files.find((it) => it.path === path)?.oldPath ?? path);
  const after = session.workTree ? "working tree" : `${session.state.label} at ${shortSha(report.head)}`;
  const title = plainLine(`${basename(path)} (${refLabel(report.baseName)} ↔ ${after})`);
  await vscode.commands.executeCommand("vscode.diff", before, documentUri(session, report, path), title, where);
}

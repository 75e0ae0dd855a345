import { basename } from "node:path";
import * as vscode from "vscode";
import { locationLabel } from "../../review/wording";
import { truncate } from "../../text/format";
import type { Finding } from "../../weakening/finding";
import { registerCommands } from "../commands";
import { quickPickText } from "../messages";
import type { Services } from "../services";
import { BranchSession } from "./branch-session";
import { hasSquiggle, nearest } from "./diagnostics";
import { documentUri, parseRevisionUri, REVISION_SCHEME, toEditorRange, toWorkspaceEdit } from "./documents";
import type { ReviewSession } from "./sessions";

type Fix = Pick<vscode.CodeAction, "title" | "command" | "edit" | "isPreferred">;

const LONGEST_NAME = 60;

export function registerQuickFixes(services: Services): void {
  const changed = new vscode.EventEmitter<void>();
  services.context.subscriptions.push(
    changed,
    services.reviews.onDidChange(() => changed.fire()),
    vscode.languages.registerCodeActionsProvider(
      [{ scheme: "file" }, { scheme: REVISION_SCHEME }],
      { provideCodeActions: ({ uri }, _range, { diagnostics }) => fixesFor(services, uri, diagnostics) },
      { providedCodeActionKinds: [vscode.CodeActionKind.QuickFix] },
    ),
    vscode.languages.registerCodeLensProvider(
      { scheme: REVISION_SCHEME },
      { onDidChangeCodeLenses: changed.event, provideCodeLenses: ({ uri }) => lensesFor(services, uri) },
    ),
  );
  const commands = () => import("./fix-commands");
  registerCommands(services, {
    "premerge.acknowledge": async (session: BranchSession, it: Finding) => (await commands()).acknowledge(session, it),
    "premerge.restoreFile": async (session: BranchSession, it: Finding) => (await commands()).restoreFile(session, it),
  });
}

async function fixesFor(services: Services, uri: vscode.Uri, diagnostics: readonly vscode.Diagnostic[]) {
  const ours = diagnostics.filter(({ source }) => source === "Premerge");
  const session = ours.length > 0 ? sessionOf(services, uri) : undefined;
  // An edit made for an older text would land in the wrong place.
  if (session instanceof BranchSession) await session.current();
  if (!session) return [];
  const inDocument = markedIn(session, uri);
  return ours.flatMap((diagnostic) => {
    const finding = nearest(inDocument, diagnostic.message, diagnostic.range.start.line + 1);
    return (finding ? actionsFor(session, finding, uri) : []).map((fix) =>
      Object.assign(new vscode.CodeAction(fix.title, vscode.CodeActionKind.QuickFix), fix, {
        diagnostics: [diagnostic],
      }),
    );
  });
}

/** A deleted file opens read-only, where the editor offers no quick fix. Its fixes stand above the line instead. */
function lensesFor(services: Services, uri: vscode.Uri): vscode.CodeLens[] {
  const session = sessionOf(services, uri);
  if (!(session instanceof BranchSession)) return [];
  return markedIn(session, uri).flatMap((finding) =>
    actionsFor(session, finding, uri).map(({ command }) => new vscode.CodeLens(toEditorRange(finding), command)),
  );
}

function sessionOf({ reviews, repositories }: Services, uri: vscode.Uri): ReviewSession | undefined {
  const id = uri.scheme === REVISION_SCHEME ? parseRevisionUri(uri).sessionId : repositories.containing(uri)?.root;
  return id === undefined ? undefined : reviews.get(id.toString());
}

function markedIn(session: ReviewSession, uri: vscode.Uri): Finding[] {
  const { report } = session.state;
  return (report?.findings ?? []).filter(
    (it) =>
      report &&
      hasSquiggle(session, it) &&
      documentUri(session, report, it.path, it.fileDeleted).toString() === uri.toString(),
  );
}

function actionsFor(session: ReviewSession, finding: Finding, uri: vscode.Uri): Fix[] {
  const running = (title: string, command: string, ...args: unknown[]) => ({
    title,
    command: { title, command, arguments: args },
  });
  // Several findings can share a line, so each fix says which it is for.
  const [file, test] = [quickPickText(basename(finding.path)), finding.test?.at(-1)];
  const name = test ? `"${quickPickText(truncate(test, LONGEST_NAME))}"` : locationLabel({ ...finding, path: file });
  const showDiff = running(`Show the diff of ${name}`, "premerge.openDiff", { sessionId: session.id, place: finding });
  if (!(session instanceof BranchSession)) return [showDiff];
  const accept = (subject: string) =>
    running(`Acknowledge ${subject} with a reason…`, "premerge.acknowledge", session, finding);
  if (finding.fileDeleted) {
    const restore = running(`Restore the base version of ${file}`, "premerge.restoreFile", session, finding);
    return [restore, accept(test ? name : file)];
  }
  const edit = finding.restore && toWorkspaceEdit(uri, finding.restore);
  const restore = edit ? [{ title: `Restore the base version of ${name}`, edit, isPreferred: true }] : [];
  return [...restore, showDiff, accept(name)];
}

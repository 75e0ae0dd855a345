import * as vscode from "vscode";
import { movement } from "../../change/revision";
import { messageOf } from "../../errors";
import type { ReviewReport } from "../../review/report";
import { shortSha } from "../../text/format";
import { notify } from "../messages";
import type { Services } from "../services";
import { openDiff, parseRevisionUri, REVISION_SCHEME } from "./documents";
import type { ReviewSession } from "./sessions";

/** Replaces an open diff with the current one when its review moves to other commits. */
export function renewStaleDiffs({ reviews, log }: Services): vscode.Disposable {
  let queue = Promise.resolve();
  return reviews.onDidChange((id) => {
    queue = queue.then(() => renew(reviews.get(id))).catch((error: unknown) => log.warn(messageOf(error)));
  });
}

async function renew(session: ReviewSession | undefined): Promise<void> {
  if (!session) return;
  const { report, busy, label } = session.state;
  const stale = report && !busy ? staleDiffs(session, report) : [];
  if (!report || !stale[0]) return;
  for (const { tab, path, modified } of stale) {
    const file = report.files.find((it) => (it.oldPath ?? it.path) === path);
    const where = { viewColumn: tab.group.viewColumn, preview: false, preserveFocus: true, background: !tab.isActive };
    if (file && file.status !== "deleted") await openDiff(session, report, file.path, where);
    else if (tab.isDirty) await vscode.commands.executeCommand("vscode.open", modified, where);
  }
  // Opening a tab can make the editor forget the objects of the others.
  const tabs = staleDiffs(session, report).map(({ tab }) => tab);
  await vscode.window.tabGroups.close(tabs, true);
  if (!session.workTree) notify("info", `The open diffs of ${label} were stale and are renewed: ${stale[0].why}.`);
}

function staleDiffs(session: ReviewSession, report: ReviewReport) {
  // Until the files are read, the report knows no merge base.
  const knowsBase = report.files.length > 0 || report.confidence === "full";
  return vscode.window.tabGroups.all
    .flatMap(({ tabs }) => tabs)
    .flatMap((tab) => {
      if (!(tab.input instanceof vscode.TabInputTextDiff) || tab.input.original.scheme !== REVISION_SCHEME) return [];
      const { modified, original } = tab.input;
      const { sessionId, sha, path } = parseRevisionUri(original);
      const head = modified.scheme === REVISION_SCHEME ? parseRevisionUri(modified).sha : undefined;
      const now = { base: knowsBase ? shortSha(report.base) : undefined, head: report.head };
      const why = movement({ base: shortSha(sha), head }, now);
      return sessionId === session.id && why !== undefined ? [{ tab, path, modified, why }] : [];
    });
}

import * as vscode from "vscode";
import type { ReviewReport } from "../../review/report";
import { refLabel, signalTally, sizeSummary } from "../../review/wording";
import { plainLine } from "../../text/escape";
import { notificationText } from "../messages";
import { icon, type Row, RowTree } from "../row-tree";
import type { Services } from "../services";
import type { BranchSession } from "./branch-session";
import type { Place } from "./documents";
import { signalRows } from "./signal-rows";

/** The Current Branch view: a row for each open repository, with its signals and findings. */
export function createBranchView({ repositories, reviews, branchReviews }: Services): vscode.Disposable {
  const sessions = () => repositories.all.flatMap((repository) => branchReviews.get(repository) ?? []);
  let rows: Row[] = [];
  let wasIdle = false;
  const tree = new RowTree("premerge.branch", () => rows);
  const redraw = () => {
    // A row cuts long text short; the view's message wraps.
    const [only, other] = sessions();
    const problem = other ? undefined : only?.state.problem;
    tree.view.message = problem && notificationText(problem.message);
    // With nothing to show, the view gives its space to the pull requests.
    const idle = sessions().length > 0 && sessions().every(({ state }) => state.report?.files.length === 0);
    if (idle !== wasIdle)
      void vscode.commands.executeCommand("setContext", "premerge.nothingToReview", (wasIdle = idle));
    const next = sessions().map((session) => branchRow(session, other !== undefined));
    // Most edits change no row, and a redraw would close a tooltip or swallow a click.
    if (JSON.stringify(next) === JSON.stringify(rows)) return;
    rows = next;
    tree.redraw();
  };
  redraw();
  return vscode.Disposable.from(tree, reviews.onDidChange(redraw), repositories.onDidChange(redraw));
}

function branchRow(session: BranchSession, nameRepository: boolean): Row {
  const { label, repositoryName, report } = session.state;
  const refs = report ? `${label} → ${refLabel(report.baseName)}` : label;
  const summary = report && report.files.length > 0 ? signalTally(report.signals) : "";
  return {
    id: session.id,
    rootUri: session.workTree,
    contextValue: "branch",
    label: plainLine(nameRepository ? repositoryName : refs),
    description: plainLine(nameRepository ? refs : summary),
    tooltip: [`${repositoryName}: ${refs}`, report && sizeSummary(report), summary].filter(Boolean).join("\n"),
    iconPath: icon(nameRepository ? "repo" : "git-branch"),
    collapsibleState: vscode.TreeItemCollapsibleState.Expanded,
    children: report ? reportRows(session, report) : waitingRows(session, nameRepository),
  };
}

function reportRows(session: BranchSession, report: ReviewReport): Row[] {
  if (report.files.length === 0) {
    return [{ label: plainLine(`No changes against ${refLabel(report.baseName)}`), iconPath: icon("circle-slash") }];
  }
  const open = (place?: Place): vscode.Command =>
    place
      ? { title: "Open", command: "premerge.openPlace", arguments: [{ sessionId: session.id, place }] }
      : { title: "Open Review", command: "premerge.reviewBranch", arguments: [session.workTree] };
  const warnings = report.warnings.map((text): Row => ({
    label: plainLine(text),
    iconPath: icon("info"),
    command: open(),
  }));
  return [...warnings, ...signalRows(report.signals, session.id, open)];
}

function waitingRows({ state: { problem }, workTree }: BranchSession, includeMessage: boolean): Row[] {
  if (!problem) return [{ label: "Reading the branch…", iconPath: icon("loading~spin") }];
  const action = problem.action ?? { label: "Retry", command: "premerge.refreshBranch", arguments: [workTree] };
  return [
    ...(includeMessage ? [{ label: plainLine(problem.message), iconPath: icon("warning") }] : []),
    { label: action.label, iconPath: icon("arrow-right"), command: { title: action.label, ...action } },
  ];
}

import * as vscode from "vscode";
import { stateMark } from "../../review/marks";
import { signalTally, stateLabel } from "../../review/wording";
import type { Services } from "../services";
import type { ReviewState } from "./sessions";

/** The state of the active repository's branch, one click from its review. */
export function createStatusBarItem({ repositories, reviews, branchReviews }: Services): vscode.Disposable {
  const item = vscode.window.createStatusBarItem("premerge.review", vscode.StatusBarAlignment.Left, 10);
  item.name = "Premerge Review";
  // A command with arguments is replaced on each update, and a click at that moment is lost.
  item.command = "premerge.reviewBranch";
  const update = () => {
    const repository = repositories.active ?? repositories.all[0];
    const state = repository && branchReviews.get(repository)?.state;
    if (!state || state.report?.files.length === 0) {
      item.hide();
      return;
    }
    const { icon, summary, details } = describe(state);
    item.text = `$(${icon}) Premerge: ${summary}`;
    item.tooltip = [`${state.repositoryName}: ${state.label}`, ...details].join("\n");
    item.accessibilityInformation = { label: `Premerge: ${summary}` };
    item.show();
  };
  update();
  return vscode.Disposable.from(item, reviews.onDidChange(update), vscode.window.onDidChangeActiveTextEditor(update));
}

function describe({ report, problem }: ReviewState): { icon: string; summary: string; details: string[] } {
  if (problem) return { icon: "question", summary: "not reviewed", details: [problem.message] };
  const worst = report?.signals[0];
  if (!worst) return { icon: "loading~spin", summary: "reading", details: [] };
  return {
    icon: stateMark(worst).icon,
    summary: signalTally(report.signals.filter(({ state }) => state === worst.state)),
    details: report.signals.map((signal) => `${signal.title}: ${stateLabel(signal)}`),
  };
}

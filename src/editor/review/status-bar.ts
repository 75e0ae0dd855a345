import * as vscode from "vscode";
import { stateMark } from "../../review/marks";
import { signalTally, stateLabel } from "../../review/wording";
import { quickPickText } from "../messages";
import type { Services } from "../services";
import type { WorkspaceRepository } from "../workspace-repository";
import type { ReviewState } from "./sessions";

/** The state of the active repository's branch, one click from its review. */
export function createStatusBarItem({ repositories, reviews, branchReviews }: Services): vscode.Disposable {
  const item = vscode.window.createStatusBarItem("premerge.review", vscode.StatusBarAlignment.Left, 10);
  item.name = "Premerge Review";
  let shown: WorkspaceRepository | undefined;
  const update = () => {
    const repository = repositories.lastInView;
    // Setting a command with arguments replaces it, and a click at that moment is lost.
    if (repository && repository !== shown) {
      item.command = { title: "Review", command: "premerge.reviewBranch", arguments: [repository.root] };
    }
    shown = repository;
    const state = repository && branchReviews.get(repository)?.state;
    if (!repository || !state || state.report?.files.length === 0) {
      item.hide();
      return;
    }
    const { icon, summary, details } = describe(state);
    const text = repositories.titled(`Premerge: ${summary}`, repository);
    item.text = `$(${icon}) ${quickPickText(text)}`;
    item.tooltip = [`${state.repositoryName}: ${state.label}`, ...details].join("\n");
    item.accessibilityInformation = { label: text };
    item.show();
  };
  update();
  return vscode.Disposable.from(item, reviews.onDidChange(update), repositories.onDidChangeInView(update));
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

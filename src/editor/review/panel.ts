import * as vscode from "vscode";
import { refLabel, sizeSummary } from "../../review/wording";
import { plainLine } from "../../text/escape";
import type { PanelMessage, PanelModel } from "../../webview/review/protocol";
import { showError } from "../commands";
import { runAction } from "../messages";
import type { Services } from "../services";
import { createPanel, openWebPage } from "../webview-panel";
import { openPlace } from "./documents";
import type { ReviewSession, ReviewState } from "./sessions";

const panels = new WeakMap<ReviewSession, vscode.WebviewPanel>();

/** Shows a session's review panel, opening it if need be. It closes when the session ends. */
export function showReviewPanel(services: Services, session: ReviewSession): vscode.WebviewPanel {
  const existing = panels.get(session);
  existing?.reveal();
  if (existing) return existing;

  const panel = createPanel(services.context.extensionUri, "review", titleOf(session));
  const render = () => {
    panel.title = titleOf(session);
    void panel.webview.postMessage(toModel(session.state));
  };
  // A large report takes a while to send, so that gets a turn of its own, after the squiggles.
  let timer: NodeJS.Timeout | undefined;
  const renderSoon = () => {
    clearTimeout(timer);
    timer = setTimeout(render);
  };
  const subscriptions = vscode.Disposable.from(
    session.onDidChange(renderSoon),
    session.onDidDispose(() => void panel.dispose()),
    panel.webview.onDidReceiveMessage((message: PanelMessage) => {
      if (message.type === "ready") render();
      else handle(session, message).catch((error: unknown) => showError(services, error));
    }),
  );
  panel.onDidDispose(() => {
    clearTimeout(timer);
    panels.delete(session);
    subscriptions.dispose();
  });
  panels.set(session, panel);
  return panel;
}

const titleOf = (session: ReviewSession) => plainLine(`Review: ${session.state.label}`);

/** The page names things by their place in the model; it can never supply a command. */
async function handle(session: ReviewSession, message: Exclude<PanelMessage, { type: "ready" }>): Promise<void> {
  const { actions, problem } = session.state;
  switch (message.type) {
    case "open":
      return openPlace(session, message, message.diff, vscode.ViewColumn.Beside);
    case "link": {
      openWebPage(message.url);
      return;
    }
    case "refresh": {
      session.refresh(message.stage);
      return;
    }
    case "decide":
      return session.saveDecision?.(message.choice, message.note);
    case "action": {
      const action = [...actions, problem?.action].find((it) => it?.label === message.label);
      if (action) runAction(action);
    }
  }
}

function toModel({ label, repositoryName, report, problem, busy, stages, decision, actions }: ReviewState): PanelModel {
  return {
    title: report?.title ?? label,
    repositoryName,
    busy,
    stages,
    decision,
    actions: actions.map(({ label, icon }) => ({ label, icon })),
    problem: problem && { message: problem.message, action: problem.action?.label },
    review: report && {
      head: report.head,
      headName: refLabel(report.headName),
      baseName: refLabel(report.baseName),
      size: sizeSummary(report),
      empty: report.files.length === 0 && report.confidence === "full",
      pullRequest: report.pullRequest,
      confidence: report.confidence,
      confidenceReason: report.confidenceReason,
      warnings: report.warnings,
      signals: report.signals,
    },
  };
}

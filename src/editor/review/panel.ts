import type * as vscode from "vscode";
import { refLabel, sizeSummary } from "../../review/wording";
import { plainLine } from "../../text/escape";
import type { PanelMessage, PanelModel } from "../../webview/review/protocol";
import { showError } from "../commands";
import { runAction } from "../messages";
import type { Services } from "../services";
import { createPanel, openWebPage } from "../webview-panel";
import { openPlace } from "./documents";
import type { ReviewSession } from "./sessions";

const panels = new WeakMap<ReviewSession, vscode.WebviewPanel>();

export const hasPanel = (session: ReviewSession) => panels.has(session);

/** Shows a session's review panel, opening it if need be. It closes when the session ends. */
export function showReviewPanel(services: Services, session: ReviewSession, restored?: vscode.WebviewPanel): void {
  const existing = panels.get(session);
  if (existing) {
    restored?.dispose();
    existing.reveal();
    return;
  }
  const titleOf = ({ label, repositoryName: name } = session.state) =>
    plainLine(services.repositories.titled(`Review: ${label}`, { name }));
  const panel = createPanel(services, { page: "review", title: titleOf(), root: () => session.root, restored });
  const render = () => {
    panel.title = titleOf();
    void panel.webview.postMessage(toModel(session, panel.visible));
  };
  // A large report takes a while to send, so that gets a turn of its own, after the squiggles.
  let timer: NodeJS.Timeout | undefined;
  const renderSoon = () => {
    clearTimeout(timer);
    timer = setTimeout(render);
  };
  const subscriptions = [
    session.onDidChange(renderSoon),
    services.repositories.onDidChange(renderSoon),
    panel.onDidChangeViewState(() => session.record && renderSoon()),
    session.onDidDispose(() => void panel.dispose()),
    panel.webview.onDidReceiveMessage((message: PanelMessage) => {
      if (message.type === "ready") render();
      else handle(session, message).catch((error: unknown) => showError(services, error));
    }),
  ];
  panel.onDidDispose(() => {
    clearTimeout(timer);
    panels.delete(session);
    for (const subscription of subscriptions) subscription.dispose();
    session.release?.();
  });
  panels.set(session, panel);
}

/** The page names things by their place in the model; it can never supply a command. */
async function handle(session: ReviewSession, message: Exclude<PanelMessage, { type: "ready" }>): Promise<void> {
  const { actions, problem } = session.state;
  switch (message.type) {
    case "open":
      return openPlace(session, message, message.diff);
    case "link": {
      openWebPage(message.url);
      return;
    }
    case "refresh": {
      session.refresh(message.stage);
      return;
    }
    case "action": {
      const action = [...actions, problem?.action].find((it) => it?.label === message.label);
      if (action) runAction(action);
      return;
    }
    default:
      return session.record?.(message);
  }
}

function toModel(
  { id, state: { label, report, problem, actions, ...rest } }: ReviewSession,
  visible: boolean,
): PanelModel {
  return {
    ...rest,
    subject: id,
    visible,
    title: report?.title ?? label,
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

import * as vscode from "vscode";
import { plainLine } from "../../text/escape";
import { quickPickText } from "../messages";
import { icon, type Row, RowTree } from "../row-tree";
import type { Services } from "../services";
import type { WorkspaceRepository } from "../workspace-repository";
import { headlineOf } from "./headline";
import { actionRow, sessionRows } from "./rows";
import type { CheckSession } from "./session";

export const CHECK_VIEW = "premerge.check";

// The editor postpones drawing a tree until its changes pause for 200 ms, which quick validations never allow.
const REDRAW_INTERVAL_MS = 300;

type CheckSessions = ReadonlyMap<WorkspaceRepository, CheckSession>;

/** The Check view and the status bar item, which show the same state. */
export class CheckView implements vscode.Disposable {
  private readonly tree = new RowTree(CHECK_VIEW, () => this.rows());
  private readonly item = vscode.window.createStatusBarItem(CHECK_VIEW, vscode.StatusBarAlignment.Left, 9);
  private readonly context = new Map<string, boolean>();
  private timer?: NodeJS.Timeout;
  private drawnAt = 0;
  private drawing = "";

  constructor(
    private readonly services: Services,
    private readonly sessions: CheckSessions,
  ) {
    this.item.name = "Premerge Check";
    this.item.command = `${CHECK_VIEW}.focus`;
  }

  redraw(): void {
    this.timer ??= setTimeout(() => this.draw(), Math.max(0, this.drawnAt + REDRAW_INTERVAL_MS - performance.now()));
  }

  private draw(): void {
    [this.timer, this.drawnAt] = [undefined, performance.now()];
    const all = this.all();
    // A row cuts long text short; the view's message wraps.
    this.tree.view.message = all.length === 1 ? all.map(problemText)[0] : undefined;
    // While a tree is redrawn, a click on a row's button loses its row, so it is redrawn only for news.
    const drawing = JSON.stringify(this.rows());
    if (drawing !== this.drawing) this.tree.redraw();
    this.drawing = drawing;
    this.setContext(
      "premerge.checkRunning",
      all.some(({ activity }) => activity),
    );
    this.setContext("premerge.checkFailed", all.some(canRerun));
    this.updateStatusBar();
  }

  updateStatusBar(): void {
    const repository = this.services.repositories.lastInView;
    const session = repository && this.sessions.get(repository);
    const headline = session && headlineOf(session);
    if (!headline) {
      this.item.hide();
      return;
    }
    this.item.text = `$(${headline.icon}) ${quickPickText(this.services.repositories.titled(`Check: ${headline.label}`, repository))}`;
    this.item.tooltip = [`${repository.name}: ${headline.description}`, headline.tooltip].join("\n");
    this.item.accessibilityInformation = { label: `Premerge check: ${headline.label}` };
    this.item.show();
  }

  dispose(): void {
    clearTimeout(this.timer);
    this.tree.dispose();
    this.item.dispose();
  }

  private all(): CheckSession[] {
    return this.services.repositories.all.flatMap((repository) => this.sessions.get(repository) ?? []);
  }

  private rows(): Row[] {
    const all = this.all();
    return all.length === 1 ? all.flatMap(sessionRows) : all.map(repositoryRow);
  }

  private setContext(key: string, value: boolean): void {
    if (this.context.get(key) === value) return;
    this.context.set(key, value);
    void vscode.commands.executeCommand("setContext", key, value);
  }
}

function canRerun({ lastRun, isStale }: CheckSession): boolean {
  return (
    !isStale && (lastRun?.rows.some(({ result }) => ["FAIL", "NOT RUN", "NOT VERIFIED"].includes(result)) ?? false)
  );
}

function problemText({ problem }: CheckSession): string | undefined {
  return problem && plainLine(`${problem.message} ${problem.remedy}`);
}

function repositoryRow(session: CheckSession): Row {
  const { root, name, branch } = session.repository;
  const problem = problemText(session);
  const rows = [
    ...(problem === undefined ? [] : [{ label: problem, iconPath: icon("warning") }]),
    ...sessionRows(session),
  ];
  return {
    id: root.fsPath,
    rootUri: root,
    contextValue: "repository",
    label: plainLine(name),
    description: plainLine(branch ?? ""),
    iconPath: icon("repo"),
    collapsibleState: vscode.TreeItemCollapsibleState.Expanded,
    children: rows.length > 0 ? rows : [actionRow("Run Premerge Check", "premerge.runCheck", root)],
  };
}

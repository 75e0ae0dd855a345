import * as vscode from "vscode";
import { plainLine } from "../text/escape";

/** A button that runs a command. */
export interface Action {
  label: string;
  command: string;
  arguments?: unknown[];
}

/** Notifications turn `[text](command:…)` into a link that runs the command. */
export function notificationText(text: string): string {
  return plainLine(text).replaceAll("](", "]\u200b(");
}

/** Quick picks and the status bar turn `$(name)` into an icon. */
export function quickPickText(text: string): string {
  return plainLine(text).replaceAll("$(", "$\u200b(");
}

/** Findings mark code with backticks, which rows, hovers and squiggles would show as they are. */
export function withoutBackticks(text: string): string {
  return text.replace(/`([^`]+)`/g, "$1");
}

const SHOW = {
  info: vscode.window.showInformationMessage,
  warning: vscode.window.showWarningMessage,
  error: vscode.window.showErrorMessage,
};

/** Shows a notification without waiting for it, and runs the action that the user picks. */
export function notify(level: keyof typeof SHOW, text: string, ...actions: Action[]): void {
  void SHOW[level](notificationText(text), ...actions.map(({ label }) => label)).then((picked) => {
    const action = actions.find(({ label }) => label === picked);
    if (action) runAction(action);
  });
}

export function runAction(action: Action): void {
  void vscode.commands.executeCommand(action.command, ...(action.arguments ?? []));
}

const SET_LINEAR_KEY: Action = { label: "Set Linear API Key…", command: "premerge.setLinearKey" };

const REMEDIES: Record<string, Action> = {
  "no-base": { label: "Choose Base…", command: "premerge.chooseBase" },
  shallow: { label: "Fetch Full History", command: "premerge.fetchHistory" },
  "bad-config": { label: "Open Configuration", command: "premerge.openConfiguration" },
  "no-linear-key": SET_LINEAR_KEY,
  "bad-linear-key": SET_LINEAR_KEY,
  "signed-out": { label: "Sign In", command: "premerge.signIn" },
  "no-run": { label: "Run Check", command: "premerge.runCheck" },
  untrusted: { label: "Manage Trust", command: "workbench.trust.manage" },
};

/** The action that mends an error with this code, if there is one. */
export function remedyFor(code: string | undefined, root?: vscode.Uri): Action | undefined {
  const remedy = REMEDIES[code ?? ""];
  return remedy && { ...remedy, arguments: root && [root] };
}

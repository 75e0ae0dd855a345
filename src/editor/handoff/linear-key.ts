import * as vscode from "vscode";
import type { LinearSettings } from "../../linear/client";
import { notify } from "../messages";

const SECRET = "premerge.linearKey";

export function linearSettings(secrets: vscode.SecretStorage): LinearSettings {
  // The setting is machine-scoped, so VS Code ignores what a workspace says about it.
  const apiUrl = vscode.workspace.getConfiguration("premerge.linear").get<string>("apiUrl");
  return { storedKey: () => secrets.get(SECRET), apiUrl };
}

export async function setLinearKey(secrets: vscode.SecretStorage): Promise<void> {
  const key = await vscode.window.showInputBox({
    title: "Linear API Key",
    prompt: "Paste a personal API key from Linear's settings. It is kept in VS Code's secret storage.",
    password: true,
    ignoreFocusOut: true,
    validateInput: (text) => (/^[ -~]+$/.test(text.trim()) ? undefined : "Paste the key as Linear shows it."),
  });
  if (key === undefined) return;
  await secrets.store(SECRET, key.trim());
  notify("info", "The Linear API key is stored.");
}

export async function removeLinearKey(secrets: vscode.SecretStorage): Promise<void> {
  await secrets.delete(SECRET);
  notify("info", "No Linear API key is stored now.");
}

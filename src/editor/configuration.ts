import * as vscode from "vscode";
import { CONFIG_PATHS } from "../change/related-paths";
import { ConfigError } from "../config/error";
import { inRepository, registerCommands, showError } from "./commands";
import { notify } from "./messages";
import type { Services } from "./services";
import type { WorkspaceRepository } from "./workspace-repository";

/** Marks mistakes in an open `.premerge.yml`, with or without a YAML extension. */
export function registerConfiguration(services: Services): void {
  const collection = vscode.languages.createDiagnosticCollection("premerge-configuration");
  const validate = (document: vscode.TextDocument) => {
    if (document.uri.scheme !== "file" || !CONFIG_PATHS.some((name) => document.uri.path.endsWith(`/${name}`))) return;
    mistakesIn(document).then(
      (diagnostics) => collection.set(document.uri, diagnostics),
      (error: unknown) => showError(services, error),
    );
  };
  vscode.workspace.textDocuments.forEach(validate);
  services.context.subscriptions.push(
    collection,
    vscode.workspace.onDidOpenTextDocument(validate),
    vscode.workspace.onDidChangeTextDocument(({ document }) => validate(document)),
    vscode.workspace.onDidCloseTextDocument(({ uri }) => collection.delete(uri)),
  );
  registerCommands(services, { "premerge.openConfiguration": inRepository(services, openConfiguration) });
}

async function mistakesIn(document: vscode.TextDocument): Promise<vscode.Diagnostic[]> {
  const { parseConfig } = await import("../config/parse");
  try {
    parseConfig(document.getText(), document.fileName);
    return [];
  } catch (error) {
    if (!(error instanceof ConfigError)) throw error;
    const line = document.lineAt(Math.min(error.line, document.lineCount) - 1);
    const range = line.range.with(line.range.start.with({ character: line.firstNonWhitespaceCharacterIndex }));
    return [Object.assign(new vscode.Diagnostic(range, `${error.problem} ${error.remedy}`), { source: "Premerge" })];
  }
}

async function openConfiguration({ root }: WorkspaceRepository): Promise<void> {
  for (const name of CONFIG_PATHS) {
    const document = await vscode.workspace
      .openTextDocument(vscode.Uri.joinPath(root, name))
      .then(undefined, () => null);
    if (!document) continue;
    await vscode.window.showTextDocument(document);
    return;
  }
  notify("info", "This checkout has no .premerge.yml. Everything works without one.", {
    label: "Create Configuration",
    command: "premerge.createConfiguration",
    arguments: [root],
  });
}

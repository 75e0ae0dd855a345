import { randomUUID } from "node:crypto";
import * as vscode from "vscode";
import { showError } from "./commands";
import type { Services } from "./services";

type Page = "review" | "compare";

interface PanelOptions {
  page: Page;
  title: string;
  /** The work tree that commands act on while the panel is active. */
  root: () => vscode.Uri | undefined;
  /** A tab from before a reload, to fill in place of a new one. */
  restored?: vscode.WebviewPanel;
}

/** A panel that runs one page of `src/webview`. It can load that page's script and style, and nothing else. */
export function createPanel(services: Services, { page, title, root, restored }: PanelOptions): vscode.WebviewPanel {
  const { extensionUri } = services.context;
  const assets = vscode.Uri.joinPath(extensionUri, "dist", "webview");
  const column = vscode.window.tabGroups.all.find(showsPanel)?.viewColumn ?? vscode.ViewColumn.Active;
  const options = { enableScripts: true, localResourceRoots: [assets] };
  const panel =
    restored ??
    vscode.window.createWebviewPanel(`premerge.${page}`, title, column, {
      ...options,
      enableFindWidget: true,
      retainContextWhenHidden: true,
    });
  const { webview } = panel;
  // The extension's folder changes with each version.
  webview.options = options;
  const asset = (extension: string) =>
    webview.asWebviewUri(vscode.Uri.joinPath(assets, `${page}.${extension}`)).toString();
  const nonce = randomUUID();
  const policy = `default-src 'none'; style-src ${webview.cspSource}; font-src ${webview.cspSource}; script-src 'nonce-${nonce}'`;
  panel.iconPath = vscode.Uri.joinPath(extensionUri, "media", "icon.png");
  webview.html = `<!doctype html>
<html lang="en">
  <head>
    <meta charset="utf-8">
    <meta http-equiv="Content-Security-Policy" content="${policy}">
    <meta name="viewport" content="width=device-width, initial-scale=1">
    <title>Premerge</title>
    <link rel="stylesheet" href="${asset("css")}">
  </head>
  <body><script nonce="${nonce}" src="${asset("js")}"></script></body>
</html>`;
  const following = services.repositories.followView(
    () => (panel.active ? root() : undefined),
    panel.onDidChangeViewState,
  );
  panel.onDidDispose(() => void following.dispose());
  return panel;
}

/** Brings a page's tabs back after a reload. `restore` gets the `subject` of the last model, and says if it took the tab. */
export function restorePanels(
  services: Services,
  page: Page,
  restore: (panel: vscode.WebviewPanel, subject: never) => Promise<boolean>,
): void {
  const deserializeWebviewPanel = async (panel: vscode.WebviewPanel, subject: unknown) => {
    await services.repositories.found();
    const restoring = subject ? restore(panel, subject as never) : undefined;
    if (!(await restoring?.catch((error: unknown) => showError(services, error)))) panel.dispose();
  };
  services.context.subscriptions.push(
    vscode.window.registerWebviewPanelSerializer(`premerge.${page}`, { deserializeWebviewPanel }),
  );
}

/** Where code opens: in a column that shows no panel, so that there are never more than two. */
export function codeColumn(): vscode.ViewColumn {
  const { all, activeTabGroup } = vscode.window.tabGroups;
  const free = [activeTabGroup, ...all].find((group) => !showsPanel(group)) ?? all.findLast((it) => !it.isActive);
  return free?.viewColumn ?? vscode.ViewColumn.Beside;
}

function showsPanel({ activeTab }: vscode.TabGroup): boolean {
  return activeTab?.input instanceof vscode.TabInputWebview && activeTab.input.viewType.includes("premerge.");
}

/** Opens a link that came from someone else's data, if it is a web page. */
export function openWebPage(url: string): void {
  if (/^https?:\/\//i.test(url)) void vscode.env.openExternal(vscode.Uri.parse(url));
}

import { randomUUID } from "node:crypto";
import * as vscode from "vscode";

/** A panel that runs one page of `src/webview`. It can load that page's script and style, and nothing else. */
export function createPanel(extensionUri: vscode.Uri, page: string, title: string): vscode.WebviewPanel {
  const assets = vscode.Uri.joinPath(extensionUri, "dist", "webview");
  const panel = vscode.window.createWebviewPanel(`premerge.${page}`, title, vscode.ViewColumn.Active, {
    enableScripts: true,
    enableFindWidget: true,
    retainContextWhenHidden: true,
    localResourceRoots: [assets],
  });
  const { webview } = panel;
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
  return panel;
}

/** Opens a link that came from someone else's data, if it is a web page. */
export function openWebPage(url: string): void {
  if (/^https?:\/\//i.test(url)) void vscode.env.openExternal(vscode.Uri.parse(url));
}

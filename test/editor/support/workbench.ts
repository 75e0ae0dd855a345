import assert from "node:assert/strict";
import * as vscode from "vscode";
import { TestRepository } from "../../support/repository";
import { page } from "./page";
import { closeQuickInput } from "./quick-input";
import { actUntil, eventually, waitUntil } from "./wait";

const THEMES = {
  light: { name: "Default Light Modern", kind: vscode.ColorThemeKind.Light },
  dark: { name: "Default Dark Modern", kind: vscode.ColorThemeKind.Dark },
  "high-contrast": { name: "Default High Contrast", kind: vscode.ColorThemeKind.HighContrast },
};

const tidy = (text) => text.replaceAll(/\s+/g, " ").trim();

/** Waits until the installed extension is active, and returns what its `activate` returned. */
export function activateExtension() {
  return vscode.extensions.getExtension("premerge.premerge").activate();
}

/** The repository in one of the window's folders. */
export function workspaceRepository(index = 0) {
  return new TestRepository(vscode.workspace.workspaceFolders[index].uri.fsPath);
}

/** The editor shows what it remembers of a file at once, and reads what another program wrote a moment later. */
export async function openFile(path, folderIndex = 0) {
  const uri = vscode.Uri.joinPath(vscode.workspace.workspaceFolders[folderIndex].uri, path);
  const opened = await vscode.window.showTextDocument(uri, { preview: false });
  await eventually(async () => {
    const { isDirty, encoding } = opened.document;
    const saved = await vscode.workspace.decode(await vscode.workspace.fs.readFile(uri), { encoding });
    if (!isDirty) assert.equal(tidy(opened.document.getText()), tidy(saved));
  });
  return opened;
}

/** Shows a container of the activity bar, such as "Premerge" or "Explorer". */
export async function showSidebar(title) {
  const tab = page.locator(".activitybar").getByRole("tab", { name: title }).first();
  const isShown = async () => (await tab.getAttribute("aria-selected")) === "true";
  await actUntil(async () => (await isShown()) || tab.click(), isShown);
  // Left on the icon, the pointer would bring up a tooltip over the rows.
  await page.mouse.move(0, 0);
}

function rowsOf(viewTitle) {
  const panes = page.locator(".sidebar .pane:visible");
  const header = page.locator(".pane-header .title").getByText(viewTitle ?? "");
  return (viewTitle ? panes.filter({ has: header }) : panes).getByRole("treeitem");
}

/** The text (label and description) of the rows on screen in a view, or in the whole side bar. */
export async function treeRows(viewTitle = undefined): Promise<string[]> {
  // The list recycles its elements, so their order in the page is not their order on screen.
  const texts = await rowsOf(viewTitle).evaluateAll((rows) =>
    rows
      .sort((a, b) => a.getBoundingClientRect().top - b.getBoundingClientRect().top)
      .map((row) => [...row.querySelectorAll(".label-name, .label-description")].map((part) => part.textContent))
      .map((parts) => parts.join(" ")),
  );
  return texts.map(tidy);
}

/** Waits until the rows on screen, one a line, match. Rows are drawn a moment after what changed them. */
export function showsRows(pattern, viewTitle = undefined) {
  return eventually(async () => assert.match((await treeRows(viewTitle)).join("\n"), pattern));
}

/** The first row that contains this text, to click, hover or inspect. */
export const treeRow = (text, viewTitle = undefined) => rowsOf(viewTitle).filter({ hasText: text }).first();

export function expandRow(row) {
  const isExpanded = async () => (await row.getAttribute("aria-expanded")) === "true";
  return actUntil(async () => (await isExpanded()) || row.locator(".monaco-tl-twistie").click(), isExpanded);
}

/** Rests the pointer on a row, and returns its hover once that shows this text. */
export async function hoverOver(row, text) {
  const hover = page.locator(".monaco-hover:visible", { hasText: text });
  const point = async () => {
    await page.mouse.move(0, 0);
    await row.hover();
  };
  await actUntil(point, () => hover.isVisible());
  return hover;
}

/** Clicks a button that a row shows under the pointer. */
export async function clickInRow(row, button) {
  await row.hover();
  await row.getByRole("button", { name: button }).click();
}

export const dialog = () => page.locator(".monaco-dialog-box");

/** Clicks a button of the open modal dialog, and returns what the dialog said. */
export async function clickDialog(button) {
  const message = await dialog().locator(".dialog-message-container").innerText();
  await dialog().getByRole("button", { name: button, exact: true }).click();
  return message;
}

export async function setTheme(theme: keyof typeof THEMES) {
  const { name, kind } = THEMES[theme];
  await vscode.workspace.getConfiguration("workbench").update("colorTheme", name, vscode.ConfigurationTarget.Global);
  await waitUntil(() => vscode.window.activeColorTheme.kind === kind);
  for (const host of await page.locator("iframe.webview:visible").all()) {
    await host.contentFrame().frameLocator("#active-frame").locator(`body.vscode-${theme}`).waitFor();
  }
}

/** Leaves Restricted Mode as a user does. */
export async function grantTrust() {
  await vscode.commands.executeCommand("workbench.trust.manage");
  await page
    .locator(".workspace-trust-editor")
    .getByRole("button", { name: /^Trust/ })
    .first()
    .click();
  await waitUntil(() => vscode.workspace.isTrusted);
  await vscode.commands.executeCommand("workbench.action.closeModalEditor");
  await page.locator(".workspace-trust-editor").waitFor({ state: "hidden" });
}

/** Closes what a test may have left open, and would otherwise take the next one's keys and clicks. */
export async function dismissPrompts() {
  await actUntil(
    async () => (await dialog().count()) === 0 || dialog().first().press("Escape"),
    async () => (await dialog().count()) === 0,
  );
  await closeQuickInput();
}

/** Brings the window back to how it opened: no prompts, notifications, editors or unsaved text. */
export async function resetWindow() {
  const { executeCommand } = vscode.commands;
  await dismissPrompts();
  await eventually(async () => {
    for (const document of vscode.workspace.textDocuments.filter(({ isDirty }) => isDirty)) {
      await vscode.window.showTextDocument(document);
      await executeCommand("workbench.action.revertAndCloseActiveEditor");
    }
    await executeCommand("workbench.action.closeAllEditors");
    assert.deepEqual(
      vscode.window.tabGroups.all.flatMap(({ tabs }) => tabs.map(({ label }) => label)),
      [],
    );
  });
  await executeCommand("notifications.clearAll");
}

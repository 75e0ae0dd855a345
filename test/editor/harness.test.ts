// Other suites rely on these helpers, and a new editor release can break them. This suite shows which one broke.
import assert from "node:assert/strict";
import { existsSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as delay } from "node:timers/promises";
import * as vscode from "vscode";
import { CLI_PATH } from "../support/cli";
import * as editor from "./support";
import { replaceText } from "./support/squiggles";

describe("the editor harness", () => {
  // Trust cannot be taken back, so it is granted once for all tests.
  let trustedAtFirst;
  before(async () => {
    trustedAtFirst = vscode.workspace.isTrusted;
    await editor.grantTrust();
  });

  afterEach(editor.resetWindow);

  it("runs the installed package, which has no node_modules", async () => {
    await editor.activateExtension();
    const { extensionPath } = vscode.extensions.getExtension("premerge.premerge");
    assert.ok(!CLI_PATH.startsWith(extensionPath));
    assert.ok(!existsSync(join(extensionPath, "node_modules")));
  });

  it("applies the workspace file and the isolated environment", () => {
    assert.equal(editor.workspaceRepository(1).git("branch", "--show-current"), "feature");
    assert.equal(vscode.workspace.getConfiguration("editor").get("tabSize"), 7);
    assert.equal(process.env.FROM_WORKSPACE_FILE, "yes");
    assert.equal(process.env.GIT_ALLOW_PROTOCOL, "file");
    assert.ok(existsSync(CLI_PATH));
  });

  it("opens in Restricted Mode until trust is granted", () => {
    assert.deepEqual([trustedAtFirst, vscode.workspace.isTrusted], [false, true]);
  });

  it("reads and clicks tree rows", async () => {
    await editor.showSidebar("Explorer");
    await editor.treeRow("notes.txt", "Workspace").click();
    await editor.waitUntil(() => vscode.window.activeTextEditor?.document.fileName.endsWith("notes.txt"));
    await editor.showsRows(/^split-bill\nsrc\ntest\n/);
  });

  it("runs a command from the palette", async () => {
    await editor.openFile("README.md");
    await editor.runFromPalette("View: Close All Editors");
    await editor.eventually(() => assert.deepEqual(vscode.window.visibleTextEditors, []));
  });

  it("answers quick picks, input boxes, notifications and dialogs", async () => {
    const picked = vscode.window.showQuickPick(["first", "second"]);
    await editor.pick("second");
    assert.equal(await picked, "second");

    const typed = vscode.window.showInputBox();
    await editor.answerInput("an answer");
    assert.equal(await typed, "an answer");

    const notified = vscode.window.showInformationMessage("Go on?", "Yes", "No");
    await editor.clickNotification("Go on?", "No");
    assert.equal(await notified, "No");

    const confirmed = vscode.window.showWarningMessage("Really?", { modal: true }, "Do it");
    assert.match(await editor.clickDialog("Do it"), /Really\?/);
    assert.equal(await confirmed, "Do it");
  });

  it("gives each of a row of slow questions its own answer", async () => {
    const asked = (async () => {
      await vscode.window.showQuickPick(["go on"]);
      await delay(300);
      const first = await vscode.window.showInputBox({ validateInput: () => delay(300) });
      return [first, await vscode.window.showInputBox()];
    })();
    await editor.pick("go on");
    await editor.answerInput("first");
    await editor.answerInput("second");
    assert.deepEqual(await asked, ["first", "second"]);
  });

  it("resets a window that a test left in disorder", async () => {
    const { document } = await editor.openFile("README.md");
    await replaceText(document, "split-bill", "unsaved");
    const typed = vscode.window.showInputBox({ ignoreFocusOut: true });
    const confirmed = vscode.window.showWarningMessage("Really?", { modal: true }, "Do it");
    await editor.dialog().waitFor();
    await editor.resetWindow();
    assert.deepEqual([await typed, await confirmed], [undefined, undefined]);
    await editor.eventually(() => assert.equal(document.isDirty, false));
  });

  it("finds a notification that came too fast for a toast", async () => {
    for (const number of [1, 2, 3, 4]) void vscode.window.showInformationMessage(`Notice ${number}`);
    const last = vscode.window.showInformationMessage("The last notice", "Seen");
    await editor.clickNotification("The last notice", "Seen");
    assert.equal(await last, "Seen");
  });

  it("finds a webview by title, and checks it with axe in each theme", async () => {
    const policy = `<meta http-equiv="Content-Security-Policy" content="default-src 'none'">`;
    for (const [index, title] of ["Left", "Right"].entries()) {
      const panel = vscode.window.createWebviewPanel("probe", title, index + 1, { enableScripts: true });
      const body = `<main><h1>${title}</h1>${title === "Right" ? "<button></button>" : ""}</main>`;
      panel.webview.html = `<!doctype html><html lang="en"><head>${policy}<title>Probe</title></head>${body}</html>`;
    }
    const [left, right] = [await editor.webview("Left"), await editor.webview(/^Right/)];
    assert.equal(await left.getByRole("heading").innerText(), "Left");
    await editor.eventually(async () =>
      assert.match((await editor.accessibilityViolations(right)).join(), /^button-name/),
    );
    for (const theme of ["light", "high-contrast", "dark"] as const) {
      await editor.setTheme(theme);
      assert.deepEqual(await editor.accessibilityViolations(left), []);
    }
    assert.ok(existsSync(await editor.screenshot("harness")));
  });
});

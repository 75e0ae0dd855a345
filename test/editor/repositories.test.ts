import assert from "node:assert/strict";
import * as vscode from "vscode";
import { RUNNING_TEST } from "../support/samples";
import * as editor from "./support";
import { replaceText, squiggles } from "./support/squiggles";

const [SHOP, LINKED, TRUNK, SHALLOW, BROKEN] = [0, 1, 2, 3, 4];
const rootOf = (index) => vscode.workspace.workspaceFolders[index].uri;
const inFolder = (name) => squiggles().filter((squiggle) => squiggle.startsWith(`${name}/`));

async function openPanel(index, title) {
  await vscode.commands.executeCommand("premerge.reviewBranch", rootOf(index));
  return editor.webview(title);
}

describe("several repositories in one window", () => {
  afterEach(editor.resetWindow);

  // Trust cannot be taken back in an open window, so this stands outside the group below, which mocha runs after it.
  it("reads nothing and says why until the workspace is trusted", async () => {
    await editor.activateExtension();
    await editor.showSidebar("Premerge");
    await editor.page.locator(".sidebar").getByText("only in a trusted workspace").first().waitFor();
    await editor.runFromPalette("Premerge: Review Current Branch");
    await editor.notified("only in a trusted workspace");
    await editor.screenshot("review-untrusted");
    assert.deepEqual(squiggles(), []);
    await vscode.commands.executeCommand("notifications.clearAll");
    await editor.grantTrust();
    await editor.eventually(() => assert.deepEqual(squiggles(), ["shop/a.test.js test-skipped"]));
  });

  describe("once trusted", () => {
    beforeEach(async () => {
      await editor.activateExtension();
      if (!vscode.workspace.isTrusted) await editor.grantTrust();
      await vscode.commands.executeCommand("git.openRepository", rootOf(SHOP).fsPath);
      // They are found one after another, and a command for one that is not found yet would ask which is meant.
      const git = (await vscode.extensions.getExtension("vscode.git").activate()).getAPI(1);
      await editor.waitUntil(() => git.repositories.length === vscode.workspace.workspaceFolders.length);
      await editor.waitUntil(() => inFolder("shop").length > 0);
    });

    it("follows the repository in view with the status bar and commands, and names it", async () => {
      const status = editor.page.locator(".statusbar").getByText("Premerge:");
      const tabs = () => vscode.window.tabGroups.activeTabGroup.tabs.map(({ label }) => label);
      await openPanel(SHOP, "Review: feature (shop)");
      await status.getByText("(shop)").waitFor();
      await editor.openFile("notes.md", LINKED);
      await status.getByText("(linked)").click();
      await editor.webview("(linked)");
      await editor.page.getByRole("tab", { name: "Review: feature (shop)" }).click();
      await status.getByText("(shop)").waitFor();
      await vscode.env.clipboard.writeText("");
      await vscode.commands.executeCommand("premerge.copyReview");
      await editor.eventually(async () => assert.match(await vscode.env.clipboard.readText(), /a\.test\.js/));
      await editor.eventually(() => assert.equal(tabs().length, 3));
    });

    it("keeps a linked worktree's review apart from its repository's", async () => {
      const { document } = await editor.openFile("a.test.js", LINKED);
      await replaceText(document, ".toBe(3)", ".toBeDefined()");
      await editor.eventually(() =>
        assert.deepEqual(
          [...inFolder("linked"), ...inFolder("shop")],
          ["linked/a.test.js assertion-relaxed", "shop/a.test.js test-skipped"],
        ),
      );
      await vscode.commands.executeCommand("workbench.action.files.revert");
      await editor.eventually(() => assert.deepEqual(inFolder("linked"), []));
      await editor.eventually(() => assert.equal(document.getText(), RUNNING_TEST));
    });

    it("asks which repository is meant, and shows hostile names as text", async () => {
      await editor.runFromPalette("Premerge: Review Current Branch");
      await editor.pick("linked");
      const panel = await editor.webview("Review: $(zap)");
      await panel.getByRole("heading", { name: "<img src=x> [run](command:workbench.action.reloadWindow)" }).waitFor();
      assert.equal(await panel.locator("img, b, a").count(), 0);
    });

    it("explains a missing base, and reviews once one is chosen", async () => {
      const panel = await openPanel(TRUNK, "Review: feature");
      await panel.getByText("No base branch was found").waitFor();
      await editor.screenshot("review-no-base");
      assert.deepEqual(await editor.accessibilityViolations(panel), []);
      await panel.getByRole("status").getByRole("button", { name: "Choose Base…" }).click();
      await editor.pick("develop");
      await editor.eventually(() => assert.deepEqual(inFolder("trunk"), ["trunk/a.test.js test-skipped"]));
    });

    it("offers to deepen a shallow clone", async () => {
      const panel = await openPanel(SHALLOW, "Review: feature");
      await panel.getByText("The clone is shallow").waitFor();
      await panel.getByRole("status").getByRole("button", { name: "Choose Base…" }).click();
      await editor.pick("Fetch full history");
      await editor.eventually(() => assert.deepEqual(inFolder("shallow"), ["shallow/a.test.js test-skipped"]));
    });

    it("stops at a broken configuration on the base, and marks its line", async () => {
      const panel = await openPanel(BROKEN, "Review: feature");
      await panel.getByText(/\.premerge\.yml on main, line 2: review\.treshold/).waitFor();
      assert.deepEqual(inFolder("broken"), []);
      await panel.getByRole("button", { name: "Open Configuration" }).click();
      const uri = vscode.Uri.joinPath(rootOf(BROKEN), ".premerge.yml");
      await editor.eventually(() => assert.equal(vscode.languages.getDiagnostics(uri)[0].range.start.line, 1));
    });

    it("closes a repository's panel and squiggles with it", async () => {
      await openPanel(SHOP, "Review: feature");
      await vscode.commands.executeCommand("git.close", rootOf(SHOP));
      await editor.eventually(() => assert.deepEqual(inFolder("shop"), []));
      await editor.eventually(() => assert.deepEqual(vscode.window.tabGroups.activeTabGroup.tabs, []));
    });
  });
});

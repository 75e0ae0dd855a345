import assert from "node:assert/strict";
import { existsSync, rmSync } from "node:fs";
import { join } from "node:path";
import * as vscode from "vscode";
import { marksFilledIn, row } from "./pull-requests-view";
import * as editor from "./support";

describe("Prove Tests on someone else's pull request", () => {
  before(async () => {
    await editor.activateExtension();
    await editor.showSidebar("Premerge");
    await row("Discount three items").waitFor();
    await marksFilledIn();
  });

  afterEach(async () => {
    await editor.resetWindow();
    rmSync(join(editor.workspaceRepository().root, ".git/premerge/proofs"), { recursive: true, force: true });
  });

  it("asks first from the row's menu, and runs nothing when declined", async () => {
    await row("Discount three items").click({ button: "right" });
    await editor.page.getByRole("menuitem", { name: "Prove Tests" }).click({ delay: 200 });
    await editor.dialog().waitFor();
    await editor.screenshot("prove-consent");
    assert.match(
      await editor.clickDialog("Cancel"),
      /#1 by contributor[^]*run on this machine[^]*files and credentials/,
    );
    await editor.notificationGone("Proving #1");
    assert.equal(existsSync(join(editor.workspaceRepository().root, ".git/premerge/proofs")), false);
  });

  // The control run holds a test that fails if it is given a token.
  it("runs from the review panel with no token, and shows the failure there", async () => {
    await row("Discount three items").click();
    const panel = await editor.webview("Review: #1");
    await panel.getByRole("button", { name: "Prove Tests" }).click();
    await editor.clickDialog("Run Tests");
    await panel.locator('[data-signal="test-weakening"] pre', { hasText: "25 !== 30" }).waitFor({ timeout: 60_000 });
    await editor.notified("Failure hidden");
    assert.equal(editor.workspaceRepository().git("status", "--porcelain", "--branch"), "## main...origin/main");
    await editor.screenshot("prove-pull-request");
  });

  describe("that moves while it is being proved", () => {
    let local;
    beforeEach(async () => {
      local = editor.workspaceRepository();
      local.git("fetch", "--quiet", "origin");
      local.git("checkout", "--quiet", "-B", "change-1", "origin/change-1");
      await vscode.commands.executeCommand("git.refresh");
    });
    afterEach(() => local.git("checkout", "--quiet", "main"));

    const pullRequest = { repository: { host: "github.com", owner: "acme", name: "shop" }, number: 1 };
    for (const command of ["proveTests", "provePullRequest"]) {
      it(`has the result of ${command} announced as stale`, async () => {
        const tested = local.git("rev-parse", "--short=7", "HEAD");
        void vscode.commands.executeCommand(`premerge.${command}`, {
          pullRequest,
          rootUri: vscode.Uri.file(local.root),
        });
        await editor.dialog().waitFor();
        local.commit({ "notes.md": command });
        local.git("push", "--quiet", "origin", "change-1");
        await editor.clickDialog("Run Tests");
        await editor.notified(`Stale: the head moved from ${tested}`, { timeout: 60_000 });
      });
    }
  });
});

import assert from "node:assert/strict";
import * as vscode from "vscode";
import { marksFilledIn, row, showViewAlone, VIEW } from "./pull-requests-view";
import * as editor from "./support";

describe("the demo's pull requests", () => {
  it("show each verdict and three rivals, labelled as a demo", async () => {
    await showViewAlone();
    await row("Accept the yen sign").locator(".codicon-pass-filled").waitFor();
    await editor.page.getByText("Demo: these pull requests are made up").waitFor();
    await editor.screenshot("pull-requests-first");
    await vscode.commands.executeCommand("premerge.refreshPullRequests");
    await editor.eventually(async () => {
      const rows = (await editor.treeRows(VIEW)).join("\n");
      for (const verdict of ["CLEAN", "CONFLICTS", "CI-FAILED", "NEEDS-RESPONSE", "MERGED", "CLOSED"]) {
        assert.ok(rows.includes(` ${verdict} · `), verdict);
      }
    });
    assert.equal(await editor.page.getByRole("treeitem", { name: /Competes with .* for issue #7/ }).count(), 3);
  });

  it("open to a review, in a light and a dark theme", async () => {
    await marksFilledIn();
    await editor.expandRow(row("Fix thousands separators"));
    await row("Test weakening").waitFor();
    await editor.actUntil(
      () => row("Fix thousands separators").click(),
      () => vscode.window.tabGroups.activeTabGroup.activeTab,
    );
    const panel = await editor.webview(/^Review: #/);
    await panel.getByText("accepts a decimal comma").first().waitFor();
    for (const theme of ["light", "dark"] as const) {
      await editor.setTheme(theme);
      assert.deepEqual(await editor.accessibilityViolations(panel), []);
      await editor.screenshot(`pull-requests-${theme}`);
    }
    await editor.hoverOver(row("Simplify the error tests"), "changes requested by reviewer");
    await editor.screenshot("pull-requests-hover");
  });
});

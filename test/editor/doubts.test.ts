import assert from "node:assert/strict";
import * as vscode from "vscode";
import * as editor from "./support";
import { applyQuickFix, squiggles } from "./support/squiggles";

describe("many removals beside an unconfirmed loss", () => {
  it("get one squiggle, whose fix restores them all and leaves the card inconclusive", async () => {
    await editor.activateExtension();
    await editor.showSidebar("Premerge");
    await editor.eventually(() => assert.deepEqual(squiggles(), ["cart.test.js test-removed"]));
    await vscode.commands.executeCommand("premerge.reviewBranch");
    const card = (await editor.webview("Review: feature")).locator("[data-signal=test-weakening]");
    await card.getByText('"discount", "weight", "volume"').waitFor();
    assert.equal(await card.getByRole("region", { name: "Not judged" }).getByRole("listitem").count(), 1);
    for (const theme of ["light", "dark"]) {
      await editor.setTheme(theme);
      await editor.screenshot(`doubts-${theme}`);
    }

    const { document } = await editor.openFile("cart.test.js");
    await applyQuickFix(document.uri, "Restore the base version");
    await editor.treeRow(/Test weakening.*Inconclusive/, "Current Branch").waitFor();
    await editor.eventually(() => assert.deepEqual(squiggles(), []));
    assert.equal(document.getText().trim(), editor.workspaceRepository().git("show", "main:cart.test.js"));
    await document.save();
  });
});

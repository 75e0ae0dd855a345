import assert from "node:assert/strict";
import * as vscode from "vscode";
import * as editor from "./support";
import { applyQuickFix, squiggles } from "./support/squiggles";

describe("one skip in many files", () => {
  it("is one row of the review, and has a squiggle and a fix in each file", async () => {
    const skipped = (...names) => names.map((name) => `test_${name}.py test-skipped`);
    await editor.activateExtension();
    await editor.showSidebar("Premerge");
    await editor.eventually(() =>
      assert.deepEqual(squiggles(), skipped("deposit", "discount", "shipping", "tax", "total")),
    );
    await vscode.commands.executeCommand("premerge.reviewBranch");
    const card = (await editor.webview("Review: feature")).locator("[data-signal=test-weakening]");
    await card.getByText("the same in 4 more files").waitFor();
    await card.getByText("may only concern cases that are new").waitFor();
    assert.equal(await card.getByText("no longer runs").count(), 1);
    assert.equal(await card.getByText("def test_deposit").count(), 0);
    for (const theme of ["light", "dark"]) {
      await editor.setTheme(theme);
      await editor.screenshot(`repeats-${theme}`);
    }

    const { document } = await editor.openFile("test_tax.py");
    await applyQuickFix(document.uri, "Restore the base version");
    await editor.eventually(() => assert.deepEqual(squiggles(), skipped("deposit", "discount", "shipping", "total")));
    await document.save();
  });
});

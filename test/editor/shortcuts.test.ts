import assert from "node:assert/strict";
import * as vscode from "vscode";
import * as editor from "./support";
import { applyQuickFix, squiggles } from "./support/squiggles";

describe("production code that answers an unchanged test", () => {
  it("gets a squiggle that shows the test, and a fix that takes the branch out", async () => {
    await editor.activateExtension();
    await editor.showSidebar("Premerge");
    await editor.eventually(() => assert.deepEqual(squiggles(), ["tax.js test-special-cased"]));
    const { document } = await editor.openFile("tax.js");
    const [{ message }] = vscode.languages.getDiagnostics(document.uri);
    assert.match(message, /"rounds" expects \(tax\.test\.js:2/);
    await editor.screenshot("shortcuts");

    await applyQuickFix(document.uri, "Restore the base version");
    await editor.eventually(() => assert.deepEqual(squiggles(), []));
    assert.equal(document.getText().trim(), editor.workspaceRepository().git("show", "main:tax.js"));
    await document.save();
  });
});

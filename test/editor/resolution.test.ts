import assert from "node:assert/strict";
import * as vscode from "vscode";
import * as editor from "./support";
import { squiggles } from "./support/squiggles";

describe("an alias of skip from an unchanged file", () => {
  it("gets a squiggle while it is typed, which follows unsaved edits to the alias", async () => {
    const replace = async (path, old, text) => {
      const opened = await editor.openFile(path);
      const start = opened.document.positionAt(opened.document.getText().indexOf(old));
      await opened.edit((edit) => edit.replace(new vscode.Range(start, start.translate(0, old.length)), text));
    };
    await editor.activateExtension();
    await replace("test/cart.test.js", "it(", "later(");
    await editor.eventually(() => assert.deepEqual(squiggles(), ["cart.test.js test-skipped"]));
    await replace("test/support.js", "it.skip", "it.concurrent");
    await editor.eventually(() => assert.deepEqual(squiggles(), []));
    await vscode.workspace.saveAll();
  });
});

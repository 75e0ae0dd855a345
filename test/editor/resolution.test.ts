import assert from "node:assert/strict";
import * as vscode from "vscode";
import * as editor from "./support";
import { replaceText, squiggles } from "./support/squiggles";

describe("an alias of skip from an unchanged file", () => {
  it("gets a squiggle while it is typed, which follows unsaved edits to the alias", async () => {
    const replace = async (path, old, text) => replaceText((await editor.openFile(path)).document, old, text);
    await editor.activateExtension();
    await replace("test/cart.test.js", "it(", "later(");
    await editor.eventually(() => assert.deepEqual(squiggles(), ["test/cart.test.js test-skipped"]));
    await replace("test/support.js", "it.skip", "it.concurrent");
    await editor.eventually(() => assert.deepEqual(squiggles(), []));
    await vscode.workspace.saveAll();
  });
});

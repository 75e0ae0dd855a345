import assert from "node:assert/strict";
import * as vscode from "vscode";
import { SHORTCUTS } from "./shortcuts.workspace";
import * as editor from "./support";
import { applyQuickFix, squiggles } from "./support/squiggles";

const expectSquiggles = (shortcuts) =>
  editor.eventually(() => assert.deepEqual(squiggles(), shortcuts.map(({ path, rule }) => `${path} ${rule}`).sort()));

const squiggleIn = ({ uri }) => vscode.languages.getDiagnostics(uri).find(({ source }) => source === "Premerge");

describe("shortcuts that leave the assertions alone", () => {
  before(async () => {
    await editor.page.setViewportSize({ width: 1280, height: 800 });
    await editor.activateExtension();
    await editor.showSidebar("Premerge");
  });
  afterEach(editor.resetWindow);

  for (const theme of ["light", "dark"]) {
    it(`are each explained beside their line in the ${theme} theme`, async () => {
      await editor.setTheme(theme);
      await expectSquiggles(SHORTCUTS);
      for (const { rule, path, message } of SHORTCUTS) {
        await editor.openFile(path);
        await editor.eventually(async () => {
          await vscode.commands.executeCommand("editor.action.marker.next");
          await editor.page.locator(".marker-widget").getByText(message).waitFor({ timeout: 5000 });
        });
        await editor.screenshot(`${rule}-${theme}`);
      }
    });
  }

  for (const shortcut of SHORTCUTS) {
    const { rule, path, base, marked } = shortcut;
    const others = SHORTCUTS.filter((each) => each !== shortcut);

    describe(rule, () => {
      let document;

      beforeEach(async () => {
        ({ document } = await editor.openFile(path));
        await expectSquiggles(SHORTCUTS);
      });

      it("gets a squiggle, and a fix that takes it out", async () => {
        assert.equal(document.getText(squiggleIn(document).range), marked);
        await applyQuickFix(document.uri, "Restore the base version");
        await editor.eventually(() => assert.equal(document.getText(), base));
        await expectSquiggles(others);
      });

      it("is acknowledged with a comment", async () => {
        await applyQuickFix(document.uri, "Acknowledge");
        await editor.answerInput("on purpose");
        await expectSquiggles(others);
        assert.ok(document.getText().includes(`premerge-ignore ${rule}: on purpose`));
      });
    });
  }
});

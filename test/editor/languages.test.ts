import assert from "node:assert/strict";
import * as vscode from "vscode";
import { WEAKENED_FILES } from "./languages.workspace";
import * as editor from "./support";
import { applyQuickFix, squiggles } from "./support/squiggles";

const REASON = "agreed with the team";

const expectSquiggles = (files) =>
  editor.eventually(() => assert.deepEqual(squiggles(), files.map(({ path, rule }) => `${path} ${rule}`).sort()));

const squiggleIn = ({ uri }) => vscode.languages.getDiagnostics(uri).find(({ source }) => source === "Premerge");

describe("findings in every language", () => {
  before(() => editor.activateExtension());
  afterEach(editor.resetWindow);

  for (const file of WEAKENED_FILES) {
    const { path, base, rule, marked, comment } = file;
    const others = WEAKENED_FILES.filter((each) => each !== file);

    describe(path, () => {
      let document;

      beforeEach(async () => {
        ({ document } = await editor.openFile(path));
        await expectSquiggles(WEAKENED_FILES);
      });

      it("marks the weakening, and restores the base text", async () => {
        assert.equal(document.getText(squiggleIn(document).range), marked);
        await applyQuickFix(document.uri, "Restore the base version");
        await editor.eventually(() => assert.equal(document.getText(), base.replace("\uFEFF", "")));
        await expectSquiggles(others);
      });

      it("clears the squiggle with a comment above it", async () => {
        const eol = document.eol === vscode.EndOfLine.CRLF ? "\r\n" : "\n";
        const acknowledgement = comment.replace("…", `premerge-ignore ${rule}: ${REASON}`);
        const expected = document
          .getText()
          .split(eol)
          .toSpliced(squiggleIn(document).range.start.line, 0, acknowledgement);
        await applyQuickFix(document.uri, "Acknowledge");
        await editor.answerInput(REASON);
        await editor.eventually(() => assert.equal(document.getText(), expected.join(eol)));
        await expectSquiggles(others);
      });
    });
  }
});

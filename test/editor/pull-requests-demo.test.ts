import assert from "node:assert/strict";
import * as vscode from "vscode";
import { marksFilledIn, pane, refresh, row, showsOutline, showViewAlone, VIEW } from "./pull-requests-view";
import * as editor from "./support";

const { executeCommand } = vscode.commands;

describe("the demo's pull requests", () => {
  before(async () => {
    await editor.page.setViewportSize({ width: 1280, height: 800 });
    await editor.showSidebar("Premerge");
    await row("Fix thousands separators").waitFor();
    await marksFilledIn();
    await editor.screenshot("sidebar-first");
    await refresh();
  });
  afterEach(() => executeCommand("workbench.action.closeAllEditors"));

  it("say why each is there, in words that fit the side bar", async () => {
    await showViewAlone();
    await editor.page.getByText("Demo: these pull requests are made up").waitFor();
    await showsOutline(
      [
        "New comments for you 1, #12",
        "Your review is requested 2, #20, May weaken tests, #19",
        "Yours: fix failed checks 1, #15",
        "Ready to merge 1, #13",
        "Waiting for a review 1, #16",
        "Author to resolve conflicts 1, #10",
        "Author to fix failed checks 1, #18",
        "Author to respond 1, #11, May weaken tests",
        "Approved, waiting to merge 1, #14",
        "Drafts 1, #17",
        "Recently closed 2, #9, #8",
      ].join(", "),
    );
    const cutOff = await pane()
      .locator(".label-name")
      .filter({ hasNotText: /^#/ })
      .evaluateAll((labels) =>
        labels
          .filter(
            (it) => it.getBoundingClientRect().right > it.closest(".monaco-icon-label").getBoundingClientRect().right,
          )
          .map((it) => it.textContent),
      );
    assert.deepEqual(cutOff, []);
    await editor.eventually(async () => {
      assert.equal(await editor.page.getByRole("treeitem", { name: /Competes with .* for issue #7/ }).count(), 3);
      assert.doesNotMatch((await editor.treeRows(VIEW)).join(), /`|‼|⇄/);
    });
  });

  it("open to a review, in a light and a dark theme", async () => {
    await showViewAlone();
    await editor.actUntil(
      () => row("Fix thousands separators").click(),
      () => vscode.window.tabGroups.activeTabGroup.activeTab,
    );
    const panel = await editor.webview(/^Review: #/);
    await panel.getByText("accepts a decimal comma").first().waitFor();
    await editor.page.mouse.move(0, 0);
    for (const theme of ["light", "dark"] as const) {
      await editor.setTheme(theme);
      assert.deepEqual(await editor.accessibilityViolations(panel), []);
      await editor.screenshot(`pull-requests-${theme}`);
    }
    await editor.hoverOver(row("Simplify the error tests"), "Changes requested by reviewer");
    await editor.screenshot("pull-requests-hover");
  });

  // A suite ends with its own window, so the reload happens in a second one. Only a browser gives us that.
  if (vscode.env.uiKind === vscode.UIKind.Web) {
    it("keep their panels and an unsaved note over a reload", async function () {
      // It starts two more windows.
      this.timeout(300_000);
      await editor.inSecondWindow(async (page) => {
        const input = page.locator(".quick-input-box input");
        const run = (title, answer?) =>
          editor.eventually(async () => {
            await page.keyboard.press("Escape");
            await page.locator(".command-center-center").click({ timeout: 5000 });
            await input.fill(`>${title}`, { timeout: 5000 });
            await page.locator(".quick-input-list").getByText(title, { exact: true }).click({ timeout: 5000 });
            if (answer === undefined) return;
            await page.getByPlaceholder(/number/).fill(answer, { timeout: 5000 });
            await page.waitForTimeout(500);
            await input.press("Enter");
          });
        const shown = (locate) =>
          editor.waitUntil(async () => {
            for (const frame of page.frames()) if (await locate(frame).isVisible()) return locate(frame);
          });
        const turnTo = (name) => page.getByRole("tab", { name }).click();
        await run("Premerge: Review Current Branch");
        await shown((frame) => frame.getByRole("button", { name: "Choose Base…" }));
        await run("Premerge: Compare Pull Requests for an Issue…", "7");
        await shown((frame) => frame.getByRole("heading", { name: "MERGE PR #19" }));
        await run("Premerge: Review Pull Request…", "16");
        await (await shown((frame) => frame.getByLabel("Note"))).fill("Half a thought");
        await Promise.all([page.waitForEvent("load"), run("Developer: Reload Window")]);

        const note = await shown((frame) => frame.getByLabel("Note"));
        await editor.eventually(async () => assert.equal(await note.inputValue(), "Half a thought"));
        await turnTo("Compare: Issue #7");
        await shown((frame) => frame.getByRole("heading", { name: "MERGE PR #19" }));
        await turnTo("Review: fix/thousands-separators");
        await shown((frame) => frame.getByRole("button", { name: "Choose Base…" }));
      });
    });
  }
});

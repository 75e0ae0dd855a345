import assert from "node:assert/strict";
import * as vscode from "vscode";
import { HONEST, openFix, openShop, ROUNDABOUT, SKIPPING } from "../compare/shop";
import { FAULTS, StandInGitHub } from "../support/github";
import { COMPARE } from "../support/github/compare";
import { marksFilledIn, pollEvery, refresh, row, showViewAlone } from "./pull-requests-view";
import * as editor from "./support";

const { executeCommand } = vscode.commands;
const HOSTILE = "MERGE PR #2 <img src=x> Format the total as text";
const cell = (panel, id, number) => panel.locator(`#${id}-${number}`);
const verdictIs = (panel, name) => panel.getByRole("heading", { name, exact: true }).waitFor({ timeout: 40_000 });
const cellsOf = async (panel, id) => panel.locator(`[data-row="${id}"] button`).allTextContents();

async function assertAccessible(panel, name, themes = ["light", "high-contrast", "dark"]) {
  for (const theme of themes) {
    await editor.setTheme(theme);
    assert.deepEqual(await editor.accessibilityViolations(panel), []);
    await editor.screenshot(`compare-${name}-${theme}`);
  }
}

async function fromIssue(number = "1") {
  await editor.runFromPalette("Premerge: Compare Pull Requests for an Issue…");
  await editor.answerInput(number);
  return editor.webview(`Compare: Issue #${number}`);
}

async function fromSelectedRows() {
  await marksFilledIn();
  for (const title of ["Format the total", "Count in cents", "Round totals"]) {
    const isSelected = async () => (await row(title).getAttribute("aria-selected")) === "true";
    const click = () => row(title).click({ modifiers: ["ControlOrMeta"], position: { x: 90, y: 10 } });
    await editor.actUntil(async () => (await isSelected()) || click(), isSelected);
  }
  await row("Round totals").click({ button: "right", position: { x: 90, y: 10 } });
  await editor.page.getByRole("menuitem", { name: "Compare Pull Requests…" }).click({ delay: 200 });
  return editor.webview("Compare: #2, #3, #4");
}

async function fromRivalsMark() {
  await marksFilledIn();
  await editor.clickInRow(row("Count in cents"), "Compare with Rivals");
  return editor.webview("Compare: Issue #1");
}

const STARTS = { "an issue number": fromIssue, "selected rows": fromSelectedRows, "the rivals mark": fromRivalsMark };

describe("Compare", () => {
  let github, repo, skipping, roundabout, honest;

  before(async () => {
    github = await StandInGitHub.start(COMPARE);
    Object.assign(process.env, github.env);
    ({ repo } = openShop(github));
    skipping = openFix(repo, { title: HOSTILE, files: SKIPPING, author: "agent[bot]" });
    roundabout = openFix(repo, { title: "Count in cents, so that sums of prices are exact", files: ROUNDABOUT });
    honest = openFix(repo, { fork: "contributor/shop" });
    repo.attach(editor.workspaceRepository());
    await editor.activateExtension();
    // A poll would redraw the list and the panels at a moment of its own.
    await pollEvery(0);
    await editor.showSidebar("Premerge");
    await refresh();
    await row("Round totals").waitFor();
    await showViewAlone();
  });
  after(() => github.stop());
  beforeEach(() => executeCommand("workbench.action.closeAllEditors"));
  afterEach(() => assert.deepEqual(github.writes, []));

  it("shows its progress, says when there are no candidates, and lets a mere mention be included", async () => {
    const issue = repo.openIssue({ title: "Translate the checkout" });
    let release;
    const held = new Promise((resolve) => (release = resolve));
    github.beforeRequest = () => held;
    const panel = await fromIssue(String(issue.number));
    await panel.getByText("Finding the candidates…").waitFor();
    await assertAccessible(panel, "loading", ["dark"]);
    release();
    await verdictIs(panel, "No candidates");
    await assertAccessible(panel, "empty", ["dark"]);

    const { number } = openFix(repo, { title: "Add French", body: `See #${issue.number}`, closes: [] });
    await panel.getByRole("button", { name: "Refresh" }).click();
    await verdictIs(panel, "No winner");
    await editor.screenshot("compare-mention");
    await panel.getByRole("button", { name: `Include #${number}` }).click();
    await verdictIs(panel, `MERGE PR #${number}`);
  });

  it("asks which pull requests when started from the palette", async () => {
    await editor.runFromPalette("Premerge: Compare Pull Requests…");
    await editor.pick("Count in cents");
    await editor.pick("Round totals");
    await editor.page.locator(".quick-input-widget").getByRole("button", { name: "OK" }).click();
    await verdictIs(await editor.webview("Compare: #3, #4"), "MERGE PR #4");
  });

  it("follows the list: stale while GitHub is down, and no winner once its check has failed", async () => {
    const issue = repo.openIssue({ title: "Show the currency" });
    const pull = openFix(repo, { title: "Show euros", body: "", closes: [issue.number] });
    await refresh();
    const panel = await fromIssue(String(issue.number));
    await verdictIs(panel, `MERGE PR #${pull.number}`);
    github.fail({ times: Infinity });
    await refresh();
    await verdictIs(panel, "Stale").finally(() => github.heal());
    assert.doesNotMatch(await panel.locator("main").innerText(), /MERGE PR|Winner/);
    pull.check("test", "FAILURE");
    await refresh();
    await verdictIs(panel, `No winner. Closest to ready: #${pull.number}`);
  });

  it("says in the banner that the winner has a medium finding", async () => {
    const issue = repo.openIssue({ title: "Name the shop" });
    const path = "test/total.test.js";
    const files = {
      ...HONEST,
      [path]: HONEST[path].replace("assert.equal(total([1, 2]), 3)", "assert.ok(total([1, 2]))"),
    };
    const { number } = openFix(repo, { title: "Name it", body: "", closes: [issue.number], files });
    const panel = await fromIssue(String(issue.number));
    await verdictIs(panel, `MERGE PR #${number}`);
    await panel.locator(".verdict.edge-medium").getByText(`#${number} may weaken tests in 1 place`).waitFor();
    await editor.screenshot("compare-medium");
  });

  describe("in happy mode", () => {
    for (const [name, start] of Object.entries(STARTS)) {
      it(`names the winner of three, started from ${name}`, async () => {
        const panel = await start();
        await verdictIs(panel, "MERGE PR #4");
        await panel.getByText("Decided by the smaller diff").waitFor();
        await panel.getByText("Totals are rounded to cents").waitFor();
        await editor.eventually(async () => {
          const headers = await panel.getByRole("columnheader").allInnerTexts();
          [honest, roundabout, skipping].forEach((pull, at) =>
            assert.ok(headers[at].includes(pull.headRefOid.slice(0, 7))),
          );
          const advice = ["Pass: No weakening", "Pass: No weakening", "Fail: Tests weakened"];
          assert.deepEqual(await cellsOf(panel, "advisor_merge_as_is"), advice);
          assert.deepEqual(await cellsOf(panel, "distinct"), ["Nothing", "1 file, 1 test", "Nothing"]);
          assert.equal(await panel.locator("img").count(), 0);
        });
      });
    }

    it("is worked by keyboard, copies Markdown, and opens evidence in its own candidate's diff", async () => {
      const panel = await fromIssue();
      await verdictIs(panel, "MERGE PR #4");
      await assertAccessible(panel, "happy");
      await panel.getByRole("button", { name: "Copy as Markdown" }).click();
      await editor.eventually(async () => assert.match(await vscode.env.clipboard.readText(), /\nMERGE PR #4\n$/));

      await panel.getByRole("button", { name: "#2", exact: true }).focus();
      for (const key of ["Tab", "End", ...Array(6).fill("ArrowDown"), "Enter"]) await editor.page.keyboard.press(key);
      const evidence = panel.getByRole("region", { name: "Advisor of #2" });
      await evidence.getByText("it.skip").first().waitFor();
      await assertAccessible(panel, "evidence");
      await editor.page.keyboard.press("Escape");
      await evidence.waitFor({ state: "hidden" });
      await editor.page.keyboard.press("Enter");
      await evidence.getByRole("button", { name: "test/total.test.js:5", exact: true }).click();
      await editor.waitUntil(() => vscode.window.activeTextEditor?.document.getText().includes("it.skip("));
    });

    it("shows what Prove Tests finds as soon as it has run", async () => {
      const panel = await fromIssue();
      await cell(panel, "test-weakening", 2).click();
      await panel.getByRole("button", { name: "Prove the tests of #2" }).click();
      await editor.clickDialog("Run Tests");
      await editor.notified("Failure hidden", { timeout: 60_000 });
      await executeCommand("notifications.clearAll");
      await editor.page.getByRole("tab", { name: "Compare: Issue #1" }).click();
      const evidence = (await editor.webview("Compare: Issue #1")).getByRole("region", {
        name: "Test weakening of #2",
      });
      await evidence.getByText("Measurements and thresholds").click();
      await evidence.getByText(`Old tests failing on ${skipping.headRefOid.slice(0, 7)}`).waitFor();
      await evidence.locator("pre", { hasText: "3.00" }).scrollIntoViewIfNeeded();
      await editor.screenshot("compare-proof");
    });

    it("withdraws the recommendation while it reads again, and when that fails", async () => {
      const panel = await fromIssue();
      await verdictIs(panel, "MERGE PR #4");
      let release;
      const held = new Promise((resolve) => (release = resolve));
      github.beforeRequest = () => held;
      github.fail({ when: ({ operation }) => operation === "IssueText", with: FAULTS.expiredToken });
      await panel.getByRole("button", { name: "Refresh" }).click();
      await verdictIs(panel, "Comparing again…");
      assert.doesNotMatch(await panel.locator("main").innerText(), /MERGE PR|Winner/);
      release();
      await panel.getByRole("button", { name: "Sign In Again" }).waitFor();
      assert.doesNotMatch(await panel.locator("main").innerText(), /MERGE PR/);
      await assertAccessible(panel, "error", ["dark"]);
      await panel.getByRole("button", { name: "Retry" }).click();
      await verdictIs(panel, "MERGE PR #4");
    });
  });

  describe("in degraded mode", () => {
    before(() => {
      skipping.check("lint", "FAILURE");
      roundabout.update({ isDraft: true });
      honest.review("reviewer[bot]", "COMMENTED", { inline: 2 });
    });

    for (const [name, start] of Object.entries(STARTS)) {
      it(`names the closest of three and what each must do, started from ${name}`, async () => {
        const panel = await start();
        await verdictIs(panel, "No winner. Closest to ready: #3");
        await editor.eventually(async () => {
          assert.deepEqual(await panel.getByRole("definition").allInnerTexts(), [
            "Mark it ready for review.",
            "Resolve 2 threads from reviewer.",
            "Fix: lint. Restore what the tests checked.",
          ]);
        });
        assert.doesNotMatch(await panel.locator("main").innerText(), /MERGE PR/);
      });
    }

    it("fits a narrow panel, where only the table scrolls sideways", async () => {
      const panel = await fromIssue();
      await cell(panel, "automated_threads_resolved", 4).click();
      await assertAccessible(panel, "degraded");
      await executeCommand("vscode.setEditorLayout", { orientation: 0, groups: [{ size: 0.36 }, { size: 0.64 }] });
      const root = panel.locator(":root");
      await editor.waitUntil(() => root.evaluate((it) => it.clientWidth < 450));
      await editor.eventually(async () => assert.ok(await root.evaluate((it) => it.scrollWidth <= it.clientWidth)));
      await assertAccessible(panel, "narrow", ["light"]);
    });
  });
});

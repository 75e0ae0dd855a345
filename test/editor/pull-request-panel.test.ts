import assert from "node:assert/strict";
import * as vscode from "vscode";
import * as view from "./pull-requests-view";
import * as editor from "./support";

const { marksFilledIn, pollEvery, refresh, row, showsOutline, showsRow, SKIPPED, storedFile, TEST } = view;
const { executeCommand } = vscode.commands;
const short = (sha) => sha.slice(0, 7);
const tabs = () => vscode.window.tabGroups.all.flatMap((group) => group.tabs);

describe("a pull request's review panel", () => {
  const hosted = view.useHostedRepository();
  let github, repository, pull;
  beforeEach(async () => {
    ({ github, repository } = hosted);
    pull = repository.openPullRequest({ title: "Fix totals", author: "maintainer", files: SKIPPED });
    pull.check("test");
    await refresh();
    await showsRow(/May weaken tests/);
  });

  async function openPanel() {
    await marksFilledIn();
    await editor.actUntil(
      () => row("#1").click(),
      () => tabs().some(({ label }) => label === "Review: #1"),
    );
    return editor.webview("Review: #1");
  }
  const isUnread = async () => /new comment/.test(await row("#1").getAttribute("aria-label"));
  const becomesUnread = (expected) => editor.eventually(async () => assert.equal(await isUnread(), expected));
  /** Rows are drawn a moment after a refresh. A new title shows that this row is as recent as the call. */
  async function isUnreadNow() {
    const title = `${pull.title}!`;
    pull.update({ title });
    await refresh();
    await row(title).waitFor();
    return isUnread();
  }
  const decisions = () => storedFile("decisions", repository, 1)?.decisions;

  it("starts with the verdict and why, and counts comments as read once it has shown them", async () => {
    repository.commit("main", { "test/add.test.js": TEST.replace("it(", "test(") });
    pull.check("lint", "FAILURE");
    pull.comment("reviewer", "Why the <b>skip</b>?");
    pull.review("owner", "CHANGES_REQUESTED", { body: "Not like this.", inline: [{ path: "test/add.test.js" }] });
    await refresh();
    await becomesUnread(true);
    const panel = await openPanel();
    const verdict = panel.locator("main > section").first();
    await becomesUnread(false);
    await verdict.getByRole("heading", { name: "Yours: resolve conflicts" }).waitFor();
    for (const text of [
      ...["May weaken tests", "Conflicts with main", "1 check failed: lint", "Changes requested by owner"],
      ...["Why the <b>skip</b>?", "Not like this.", "test/add.test.js:1", "An inline comment."],
    ]) {
      await verdict.getByText(text).waitFor();
    }
    assert.deepEqual(await editor.accessibilityViolations(panel), []);
    await editor.screenshot("panel-comments");

    await verdict.getByRole("button", { name: "Mark as unread" }).click();
    await showsRow(/^New comments for you 1\n#1 .*3 new comments from reviewer, owner/);
    await verdict.getByRole("button", { name: "Mark as read" }).click();
    await becomesUnread(false);
  });

  it("leaves a comment unread that is off screen or behind another tab", async () => {
    pull.comment("reviewer", `${"A line.\n".repeat(100)}The end.`);
    await refresh();
    const panel = await openPanel();
    await panel.getByRole("button", { name: "Save for" }).waitFor();
    assert.equal(await isUnreadNow(), true);
    await panel.getByRole("button", { name: "Mark as read" }).scrollIntoViewIfNeeded();
    await becomesUnread(false);

    await editor.openFile("README.md");
    pull.comment("reviewer", "One more thing.");
    await refresh();
    await panel.getByText("One more thing.").waitFor({ state: "attached" });
    assert.equal(await isUnreadNow(), true);
    await openPanel();
    await panel.getByRole("button", { name: /^Mark as/ }).scrollIntoViewIfNeeded();
    await becomesUnread(false);
  });

  it("marks nothing read while GitHub is down, and recovers with the list", async () => {
    pull.comment("reviewer", "Are you there?");
    await refresh();
    await becomesUnread(true);
    github.fail({ times: Infinity });
    const panel = await openPanel();
    await panel.getByText("none was marked as read").waitFor();
    await panel.getByRole("heading", { name: "This change could not be reviewed" }).waitFor();
    // The row would show a wrong mark only a moment later, so the record is asked too.
    assert.deepEqual([await isUnread(), storedFile("cursors", repository, 1).last_invoked_at], [true, null]);
    github.heal();
    await pollEvery(1);
    await panel.getByText("Are you there?").waitFor();
    await panel.locator("[data-signal=test-weakening]").getByText("test/add.test.js:1").waitFor();
  });

  it("says that it may be out of date while the list cannot be read", async () => {
    const panel = await openPanel();
    await panel.getByText("1 check passed").waitFor();
    github.fail({ times: Infinity });
    await refresh();
    await panel.getByText("This may be out of date").waitFor();
    github.heal();
    await refresh();
    await panel.getByText("This may be out of date").waitFor({ state: "detached" });
  });

  it("keeps an unsaved note when its tab is closed, and saves once on a double click", async () => {
    let panel = await openPanel();
    await panel.getByLabel("Accepted risk").check();
    await panel.getByLabel("Note").fill("Flaky anyway.");
    await editor.waitUntil(() => storedFile("decision-drafts", repository, 1)?.note);
    await executeCommand("workbench.action.closeAllEditors");
    panel = await openPanel();
    await editor.eventually(async () => assert.equal(await panel.getByLabel("Note").inputValue(), "Flaky anyway."));
    await panel.getByRole("button", { name: "Save for" }).evaluate((button) => [button.click(), button.click()]);
    await showsRow(/You decided: Accepted risk/);
    await panel.getByText(/^Saved /).waitFor();
    await executeCommand("workbench.action.closeAllEditors");
    await (await openPanel()).getByText(/^Saved /).waitFor();
    await editor.eventually(() =>
      assert.deepEqual([decisions().length, storedFile("decision-drafts", repository, 1)], [1, undefined]),
    );
  });

  it("saves a decision typed during a push on the commit that was seen", async () => {
    const panel = await openPanel();
    await panel.getByLabel("Ready for focused review").check();
    const [seen, pushed] = [pull.headRefOid, pull.push({ "a.txt": "a" })];
    await refresh();
    await panel
      .locator("form")
      .getByText(`the head moved from ${short(seen)} to ${short(pushed)}`)
      .waitFor();
    await panel.getByRole("button", { name: `Save for ${short(seen)}` }).click();
    await showsRow(/^Updated since your review 1\n#1 .*Stale decision/);
    await panel.getByRole("button", { name: "Decide on the current change" }).click();
    await panel.getByRole("button", { name: `Save for ${short(pushed)}` }).click();
    await showsRow(/You decided: Ready/);
    assert.deepEqual(
      decisions().map(({ head }) => head),
      [seen, pushed],
    );
  });

  it("shows a decision as stale after a change of base", async () => {
    let panel = await openPanel();
    await panel.getByLabel("Changes requested").check();
    await panel.getByLabel("Note").fill("Why the skip?");
    await panel.getByRole("button", { name: "Save for" }).click();
    await showsRow(/You decided: Changes requested/);
    await executeCommand("workbench.action.closeAllEditors");
    repository.commit("release", { VERSION: "1\n" });
    pull.update({ base: "release" });
    await refresh();
    await showsOutline("Updated since your review 1, #1, May weaken tests");
    panel = await openPanel();
    await panel.getByText("since you decided, the base changed from main to release").waitFor();
    await editor.eventually(async () => assert.equal(await panel.getByLabel("Note").inputValue(), "Why the skip?"));
  });

  it("renews an open diff after a push, even with the panel closed", async () => {
    const panel = await openPanel();
    await panel.getByRole("button", { name: "test/add.test.js:1", exact: true }).click();
    await editor.waitUntil(() => tabs().length === 2 && vscode.window.activeTextEditor);
    await vscode.window.tabGroups.close(tabs()[0]);
    const pushed = pull.push({ "test/add.test.js": `${TEST}// Restored\n` });
    await refresh();
    await editor.notified("The open diffs of #1 were stale");
    await editor.eventually(() =>
      assert.deepEqual(
        tabs().map(({ label }) => label),
        [`add.test.js (main ↔ #1 at ${short(pushed)})`],
      ),
    );
    assert.match((await vscode.workspace.openTextDocument(tabs()[0].input.modified)).getText(), /Restored/);
  });

  it("reviews by URL a repository that has no clone, retrying a denied stage alone", async () => {
    const other = github.addRepository("other/tools", { "test/add.test.js": TEST });
    const foreign = other.openPullRequest({ number: 55, files: { "test/add.test.js": null } });
    foreign.check("unit tests");
    foreign.comment("reviewer", "Where did the test go?");
    github.deniedFields.add("Commit.statusCheckRollup");
    await editor.runFromPalette("Premerge: Review Pull Request…");
    await editor.answerInput(`${foreign.url}/files`);
    const panel = await editor.webview("Review: #55");
    await panel.getByText("test/add.test.js").first().waitFor();
    await panel.getByText("Where did the test go?").waitFor();
    await panel.getByRole("button", { name: /^Retry/ }).waitFor();
    github.deniedFields.clear();
    github.requests.length = 0;
    await panel.getByRole("button", { name: /^Retry/ }).click();
    await panel.getByText("1 check passed").waitFor();
    assert.deepEqual(
      github.requests.map(({ operation }) => operation),
      ["PullRequestRollup"],
    );
  });

  it("explains an unknown number and a malformed URL", async () => {
    await editor.runFromPalette("Premerge: Review Pull Request…");
    await editor.answerInput("999");
    await (await editor.webview("Review: #999")).getByText(/#999 of acme\/shop\d+ was not found/).waitFor();
    await executeCommand("premerge.reviewPullRequest", "https://github.com/acme/shop/pulls");
    await editor.notified("does not name a pull request");
  });
});

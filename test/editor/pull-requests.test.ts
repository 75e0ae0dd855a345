import assert from "node:assert/strict";
import { basename } from "node:path";
import { setTimeout as delay } from "node:timers/promises";
import * as vscode from "vscode";
import { FAULTS } from "../support/github";
import { CAN_LOSE_FOCUS, whileUnfocused } from "./focus";
import * as view from "./pull-requests-view";
import * as editor from "./support";

const { marksFilledIn, pane, pollEvery, refresh, row, showsOutline, showsRow, SKIPPED, TEST, VIEW } = view;
const HOSTILE = "[Run](command:workbench.action.files.newUntitledFile) <b>$(bug)</b>";

const { executeCommand } = vscode.commands;
const green = () => pane().locator(".codicon-pass-filled");

describe("the Pull Requests view", () => {
  const hosted = view.useHostedRepository();
  let github, repository, local;
  beforeEach(() => ({ github, repository, local } = hosted));

  function open(fields = {}, result = "SUCCESS") {
    const pull = repository.openPullRequest(fields);
    pull.check("test", result);
    return pull;
  }
  async function openFour() {
    const asked = { requested: ["maintainer"], closes: [90] };
    open({ title: "Fix totals", fork: "contributor/shop", files: SKIPPED, ...asked });
    open({ title: "Fix totals too", ...asked });
    open({ title: HOSTILE, author: null, fork: null }, "FAILURE");
    open({ title: "Document totals", author: "maintainer" });
    await refresh();
    await showsOutline(
      "Your review is requested 2, #1, May weaken tests, #2, Waiting for a review 1, #4, Author to fix failed checks 1, #3",
    );
    await marksFilledIn();
  }
  const checkOut = () =>
    Promise.all([executeCommand("premerge.checkOutPullRequest", "1"), editor.pick(basename(local.root))]);
  async function openReady() {
    const pull = open();
    pull.review("reviewer", "APPROVED", { body: "LGTM" });
    await refresh();
    await showsOutline("Ready to merge 1, #1");
    await executeCommand("premerge.markAllRead");
    await green().waitFor();
    return pull;
  }

  it("says what is missing, a remote or a token, and takes no space without a remote", async () => {
    local.git("remote", "remove", "origin");
    await refresh();
    await pane().locator('.pane-header[aria-expanded="false"]').click();
    await pane().getByText("No remote of this repository is on GitHub").waitFor();
    delete process.env.GH_TOKEN;
    github.requests.length = 0;
    github.addRepository("acme/private").attach(local);
    await refresh();
    await pane().getByRole("button", { name: "Sign In to GitHub" }).waitFor();
    assert.deepEqual(github.requests, []);
  });

  it("groups by the next step, spells out weakened tests, and counts those that need the user", async () => {
    const refsBefore = local.git("for-each-ref", "refs/premerge");
    await openFour();
    await showsRow(/#3 .* 1 check failed: test · ghost · 1m/);
    await editor.eventually(async () => {
      assert.match(await row("#1").getAttribute("aria-label"), /May weaken tests.*Competes with #2 for issue #90/);
      assert.equal(await editor.page.locator('.activitybar [aria-label^="Premerge"] .badge-content').innerText(), "2");
      assert.equal(await green().count(), 0);
    });
    assert.equal(local.git("for-each-ref", "refs/premerge"), refsBefore);
  });

  it("calls an approval that says LGTM ready to merge, unless the tests are weakened", async () => {
    await openReady();
    open({ files: SKIPPED }).review("reviewer", "APPROVED");
    await refresh();
    await showsOutline("Approved: look, then merge 1, #2, May weaken tests, Ready to merge 1, #1");
    await editor.eventually(async () => assert.equal(await green().count(), 1));
  });

  it("needs the user for a mention from before the first refresh and before a push", async () => {
    const pull = open();
    pull.review("reviewer", "COMMENTED", { inline: [{ body: "What does @maintainer think?" }] });
    pull.push({ "a.txt": "a" });
    await refresh();
    await showsRow(/^New comments for you 1\n#1 .*Mentions you: 1 new comment from reviewer/);
  });

  it("hands a request for changes back to the reviewer once the author has pushed", async () => {
    const pull = open();
    pull.review("maintainer", "CHANGES_REQUESTED", { body: "Round it." });
    await refresh();
    await showsOutline("Author to respond 1, #1");
    pull.push({ "a.txt": "a" });
    await refresh();
    await showsOutline("Updated since your review 1, #1");
  });

  it("reads checks with a token that may not read workflow runs", async () => {
    github.deniedFields.add("CheckSuite.workflowRun");
    open().review("reviewer", "APPROVED");
    open({}, "FAILURE");
    await refresh();
    await showsOutline("Ready to merge 1, #1, Author to fix failed checks 1, #2");
    await executeCommand("premerge.reviewPullRequest", 2);
    const panel = await editor.webview("Review: #2");
    await panel.locator("[data-signal=validation-evidence]").getByText("1 check failed: test").waitFor();
    assert.equal(await panel.getByRole("button", { name: /^Retry/ }).count(), 0);
  });

  it("lets a maintainer's request for changes hold a pull request, but not a stranger's", async () => {
    repository.strangers.add("passer-by");
    for (const objector of ["passer-by", "owner"]) {
      const pull = open();
      pull.review(objector, "CHANGES_REQUESTED");
      pull.review("reviewer", "APPROVED");
    }
    await refresh();
    await showsOutline("Ready to merge 1, #1, Author to respond 1, #2");
    await showsRow(/#2 .*Changes requested by owner/);
  });

  it("names a missing required check to an admin, whom the rule does not bind", async () => {
    repository.viewerPermission = "ADMIN";
    repository.requiredChecks.main = ["test", "lint"];
    open().review("reviewer", "APPROVED");
    await refresh();
    await showsRow(/^Approved: look, then merge 1\n#1 .*required but missing: lint/);
  });

  it("lists a repository on which large pages time out, and asks for small ones from then on", async () => {
    const sizeOf = ({ body }) => body?.variables?.size;
    github.fail({ when: (request) => sizeOf(request) > 5, with: FAULTS.timeout, times: Infinity });
    open();
    await refresh();
    await showsOutline("Waiting for a review 1, #1");
    github.requests.length = 0;
    // This refresh connects anew, so the size comes from the disk.
    await refresh();
    assert.deepEqual(
      github.requests.flatMap((request) => sizeOf(request) ?? []),
      [5],
    );
  });

  it("keeps a title as text, in its row and its hover", async () => {
    await openFour();
    await editor.eventually(async () => {
      const hover = await editor.hoverOver(row("#3"), "1 check failed");
      assert.ok((await hover.innerText()).includes(HOSTILE));
      assert.equal(await hover.locator(".hover-contents").locator("a, b, .codicon-bug").count(), 0);
      assert.ok((await row("#3").innerText()).includes(HOSTILE));
    });
  });

  it("filters by scope and by what rows and groups say, and groups by verdict", async () => {
    await openFour();
    const type = (text) => editor.page.locator(".quick-input-box input").fill(text);
    await editor.runFromPalette("Premerge: Filter Pull Requests…");
    await type("weaken");
    await showsOutline("Your review is requested 1, #1, May weaken tests");
    await type("author to fix ghost");
    await showsOutline("Author to fix failed checks 1, #3");
    await type("");
    await editor.pick("Mine");
    await showsOutline("Waiting for a review 1, #4");
    await editor.runFromPalette("Premerge: Filter Pull Requests…");
    await type("TOO");
    await showsRow(/No pull request matches/);
    await editor.pick("Review requested");
    await showsOutline("Your review is requested 1, #2");
    await executeCommand("premerge.clearPullRequestFilter");
    await executeCommand("premerge.groupByVerdict");
    await showsOutline("CI failed 1, #3, Clean 3, #1, May weaken tests, #4, #2").finally(() =>
      executeCommand("premerge.groupByMove"),
    );
  });

  it("expands to findings that lead with what happened, and opens one in a read-only diff", async () => {
    await openFour();
    await editor.expandRow(row(/^\s*May weaken tests/));
    await showsRow(/\nTest skipped: [^`]* add\.test\.js:1\n/);
    const { document } = await editor.actUntil(
      () => row("add.test.js:1").click(),
      () => vscode.window.activeTextEditor,
    );
    await editor.eventually(async () => {
      assert.ok(vscode.window.tabGroups.activeTabGroup.activeTab.input instanceof vscode.TabInputTextDiff);
      assert.deepEqual([document.uri.scheme, document.lineAt(0).text], ["premerge", 'it.skip("adds", () => {']);
      assert.deepEqual(
        vscode.languages.getDiagnostics(document.uri).map(({ code }) => code.value),
        ["test-skipped"],
      );
    });
    assert.equal(local.git("branch", "--show-current"), "main");
  });

  it("keeps a comment new through background refreshes, until it is marked read, and marks it unread", async () => {
    const pull = open({ author: "maintainer" });
    await refresh();
    pull.comment("reviewer", "Is this still true?");
    await pollEvery(1);
    await showsRow(/^New comments for you 1\n#1 Change 1 1 new comment from reviewer/);
    pull.push({ "docs/more.md": "More\n" });
    pull.update({ title: "Document sums" });
    await showsRow(/^New comments for you 1\n#1 Document sums 1 new comment from reviewer/);
    await pollEvery(0);
    await refresh();
    await marksFilledIn();
    await editor.clickInRow(row("#1"), "Mark as Read");
    await showsOutline("Waiting for a review 1, #1");
    await row("#1").click({ button: "right" });
    await editor.page.getByRole("menuitem", { name: "Mark as Unread" }).hover();
    await editor.page.keyboard.press("Enter");
    await showsOutline("New comments for you 1, #1");
  });

  if (CAN_LOSE_FOCUS) {
    it("pauses polling while the window is unfocused", async () => {
      const polls = () => github.requests.filter(({ operation }) => operation === "Pulses").length;
      let before;
      await whileUnfocused(async () => {
        await refresh();
        before = polls();
        await pollEvery(1);
        await delay(5000);
        assert.equal(polls(), before);
      });
      await editor.waitUntil(() => polls() > before);
    });
  }

  for (const [fault, message, action] of [
    ["expiredToken", /rejected the token/, "Sign In Again"],
    ["saml", /requires single sign-on/, "Authorize Single Sign-On"],
    ["rateLimit", /rate limit.*Retry after/, "Retry"],
  ]) {
    it(`keeps the last list through ${fault}, not green, with one row to act on and no prompt`, async () => {
      await openReady();
      github.fail({ with: FAULTS[fault], times: Infinity });
      await refresh();
      await showsOutline(`${action}, Ready to merge 1 · stale, #1`);
      await editor.eventually(async () => {
        assert.match(await pane().locator(".message").innerText(), message);
        assert.deepEqual([await green().count(), await editor.dialog().count()], [0, 0]);
      });
      github.heal();
      await refresh();
      await showsOutline("Ready to merge 1, #1");
    });
  }

  it("shows nothing green while GitHub hangs", async () => {
    await openReady();
    let answer;
    const held = new Promise((resolve) => (answer = resolve));
    github.beforeRequest = () => held;
    const refreshed = refresh();
    try {
      await showsOutline("Ready to merge 1 · stale, #1");
      await pane().getByText("GitHub is slow to answer").waitFor();
      await green().waitFor({ state: "detached" });
    } finally {
      answer();
    }
    await refreshed;
    await green().waitFor();
  });

  it("fills in a mark that a server error kept out, with the next background refresh", async () => {
    open({ files: SKIPPED });
    github.fail({ when: ({ path }) => path.includes("/compare/"), times: Infinity });
    await refresh();
    await showsRow(/#1 .*Tests not fully judged/);
    github.heal();
    await pollEvery(1);
    await showsOutline("Waiting for a review 1, #1, May weaken tests");
  });

  it("copies the verdicts of the selected rows", async () => {
    await openFour();
    await row("Fix totals too").click();
    await editor.webview("Review: #2");
    await row("#3").click({ modifiers: ["ControlOrMeta"] });
    await row("#3").click({ button: "right" });
    await editor.page.getByRole("menuitem", { name: "Copy Verdict" }).hover();
    await editor.page.keyboard.press("Enter");
    const expected = '#2 CLEAN reason="awaiting review"\n#3 CI-FAILED reason="1 check failed: test"';
    await editor.eventually(async () => assert.equal(await vscode.env.clipboard.readText(), expected));
  });

  it("checks out only over a clean tree, and the branch then finds its pull request and gets its view", async () => {
    const pull = open({ title: "Document sums", branch: "docs" }, "FAILURE");
    await refresh();
    const branchView = editor.page.locator(".sidebar .pane-header", { hasText: "Current Branch" });
    await branchView.waitFor({ state: "detached" });
    local.write({ "README.md": "Unsaved work\n" });
    await checkOut();
    await editor.notified("uncommitted changes in README.md");
    assert.equal(local.git("branch", "--show-current"), "main");
    local.git("checkout", "--", "README.md");
    await checkOut();
    assert.deepEqual(
      [local.git("branch", "--show-current"), local.git("rev-parse", "HEAD")],
      ["docs", pull.headRefOid],
    );
    await executeCommand("premerge.reviewBranch", vscode.Uri.file(local.root));
    const panel = await editor.webview(/^Review: /);
    await panel.getByRole("heading", { name: "Document sums" }).waitFor();
    await panel.getByText("1 check failed: test").waitFor();
    await branchView.waitFor();
  });

  it("follows a force-push at the next checkout, and says where the old commits are", async () => {
    const pull = open({ branch: "rewritten" });
    await refresh();
    await checkOut();
    const old = pull.headRefOid;
    pull.headRefOid = repository.tip("main");
    const pushed = pull.push({ "a.txt": "again\n" });
    await checkOut();
    const notice = await editor.notified("#1 was force-pushed, and rewritten follows it");
    const [, backup] = /The old commits are at (\S+)\./.exec(notice);
    assert.deepEqual(
      [local.git("branch", "--show-current"), local.git("rev-parse", "HEAD"), local.git("rev-parse", backup)],
      ["rewritten", pushed, old],
    );
  });

  it("keeps one that the user opened under Recently closed", async () => {
    const [opened, other] = [open(), open()];
    await refresh();
    await executeCommand("premerge.reviewPullRequest", 1);
    await (await editor.webview("Review: #1")).getByRole("heading", { name: "Waiting for a review" }).waitFor();
    await editor.waitUntil(() => view.storedFile("cursors", repository, 1)?.last_invoked_at);
    opened.merge();
    other.close();
    await refresh();
    await showsRow(/^Recently closed 1\n#1 Change 1 Merged[^\n]*$/);
  });

  it("has one list for the clones and worktrees of a repository, and one each for two repositories", async () => {
    open();
    const second = editor.workspaceRepository(2);
    try {
      repository.attach(second);
      await refresh();
      await showsOutline("Waiting for a review 1, #1");
      const tools = github.addRepository("other/tools", { "test/add.test.js": TEST });
      tools.openPullRequest({ number: 55 });
      tools.attach(second);
      await refresh();
      await showsRow(/^acme\/shop\d+ 1 open\n[^]*other\/tools 1 open\nWaiting for a review 1\n#55/);
    } finally {
      second.git("remote", "remove", "origin");
    }
  });

  it("keeps the rest of a long group behind one row", async () => {
    const head = open().headRefOid;
    for (let made = 0; made < 51; made++) repository.openPullRequest({ head });
    await refresh();
    const endsWith = (pattern) =>
      editor.actUntil(
        () => pane().getByRole("tree").press("End"),
        async () => pattern.test((await editor.treeRows(VIEW)).join("\n")),
      );
    await endsWith(/\n2 more$/);
    await editor.expandRow(row("2 more"));
    await endsWith(/\n2 more\n#\d+ .*\n#\d+ .*$/);
  });
});

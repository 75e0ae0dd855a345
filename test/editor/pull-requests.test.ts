import assert from "node:assert/strict";
import { basename } from "node:path";
import { setTimeout as delay } from "node:timers/promises";
import * as vscode from "vscode";
import { FAULTS, StandInGitHub } from "../support/github";
import { marksFilledIn, row, showViewAlone, VIEW } from "./pull-requests-view";
import * as editor from "./support";

const TEST = 'it("adds", () => {\n  expect(add(1, 2)).toBe(3);\n});\n';
const HOSTILE = "[Run](command:workbench.action.files.newUntitledFile) <b>$(bug)</b>";

const { executeCommand } = vscode.commands;
const refresh = () => executeCommand("premerge.refreshPullRequests");
const pane = () => editor.page.locator(".sidebar .pane", { has: editor.page.locator(".title", { hasText: VIEW }) });
const settings = () => vscode.workspace.getConfiguration("premerge.pullRequests");

async function pollEvery(seconds) {
  await settings().update("refreshSeconds", seconds, vscode.ConfigurationTarget.Global);
  await editor.eventually(() => assert.equal(settings().get("refreshSeconds"), seconds));
}

const showsRow = (pattern) =>
  editor.eventually(async () => assert.match((await editor.treeRows(VIEW)).join("\n"), pattern));
const showsOutline = (expected) =>
  editor.eventually(async () => {
    const labels = (await editor.treeRows(VIEW)).map((text) => /^#\d+/.exec(text)?.[0] ?? text);
    assert.equal(labels.join(", "), expected);
  });

describe("the Pull Requests view", () => {
  let github, repository, local, weakening, quiet;

  before(async () => {
    github = await StandInGitHub.start();
    process.env.PREMERGE_GITHUB_API_URL = github.url;
    repository = github.addRepository("acme/shop");
    local = editor.workspaceRepository();
    local.git("checkout", "--quiet", "main");
    local.commit({ "test/add.test.js": TEST });
    await editor.activateExtension();
    await pollEvery(0);
    await showViewAlone();
  });
  after(() => github.stop());
  afterEach(() => assert.deepEqual(github.writes, []));

  it("says what is missing: a remote, then a token, then pull requests", async () => {
    await pane().getByText("No remote of this repository is on GitHub").waitFor();
    repository.attach(local);
    local.git("push", "--quiet", "origin", "main");
    await refresh();
    await pane().getByRole("button", { name: "Sign In to GitHub" }).waitFor();
    assert.deepEqual(github.requests, []);
    Object.assign(process.env, github.env);
    await refresh();
    await pane().getByText("No pull request is open").waitFor();
  });

  it("groups by whose move it is, weakened tests first, and counts those that need the user", async () => {
    const files = { "test/add.test.js": TEST.replace("it(", "it.skip(") };
    const asked = { requested: ["maintainer"], closes: [90] };
    weakening = repository.openPullRequest({ title: "Fix totals", fork: "contributor/shop", files, ...asked });
    repository.openPullRequest({ title: "Fix totals too", ...asked }).check("test");
    repository.openPullRequest({ title: HOSTILE, author: null, fork: null }).check("lint", "FAILURE");
    quiet = repository.openPullRequest({ title: "Document totals", branch: "docs", author: "maintainer" });
    quiet.check("test");
    await refresh();
    await showsOutline("Needs you 2, #1, #2, Waiting on author 1, #3, Other 1, #4");
    await showsRow(/#3 .* CI-FAILED · 1 check failed: lint · ghost · 1m/);
    await row("#4").locator(".codicon-pass-filled").waitFor();
    await marksFilledIn();
    assert.match(
      await row("#1").getAttribute("aria-label"),
      /May weaken tests \(high\).*Competes with #2 for issue #90/,
    );
    assert.equal(await editor.page.locator('.activitybar [aria-label^="Premerge"] .badge-content').innerText(), "2");
    assert.equal(local.git("for-each-ref", "refs/premerge"), "");
  });

  it("keeps a title as text, in its row and its hover", async () => {
    const hover = await editor.hoverOver(row("#3"), "CI-FAILED");
    assert.ok((await hover.innerText()).includes(HOSTILE));
    assert.equal(await hover.locator(".hover-contents").locator("a, b, .codicon-bug").count(), 0);
    assert.ok((await row("#3").innerText()).includes(HOSTILE));
  });

  it("filters by scope and text, and groups by verdict", async () => {
    await editor.runFromPalette("Premerge: Filter Pull Requests…");
    await editor.pick("Mine");
    await showsOutline("Other 1, #4");
    await editor.runFromPalette("Premerge: Filter Pull Requests…");
    await editor.page.locator(".quick-input-box input").fill("TOO");
    await showsRow(/No pull request matches/);
    await editor.pick("Review requested");
    await showsOutline("Needs you 1, #2");
    await executeCommand("premerge.clearPullRequestFilter");
    await executeCommand("premerge.groupByVerdict");
    await showsOutline("CI failed 1, #3, Clean 3, #1, #4, #2");
    await executeCommand("premerge.groupByMove");
  });

  it("expands a row to its findings, and opens one as a diagnostic in a read-only diff", async () => {
    await showsRow(/Needs you/);
    await editor.expandRow(row("#1"));
    await showsRow(/Test weakening High/);
    const { document } = await editor.actUntil(
      () => row("add.test.js:1").click(),
      () => vscode.window.activeTextEditor,
    );
    assert.ok(vscode.window.tabGroups.activeTabGroup.activeTab.input instanceof vscode.TabInputTextDiff);
    assert.deepEqual([document.uri.scheme, document.lineAt(0).text], ["premerge", 'it.skip("adds", () => {']);
    assert.deepEqual(
      vscode.languages.getDiagnostics(document.uri).map(({ code }) => code.value),
      ["test-skipped"],
    );
    assert.equal(local.git("branch", "--show-current"), "main");
    await row("#1").locator(".monaco-tl-twistie").click();
    await executeCommand("workbench.action.closeAllEditors");
  });

  it("saves a decision, and shows it stale after a push", async () => {
    await row("#1").click();
    const panel = await editor.webview("Review: #1");
    await panel.getByLabel("Changes requested").check();
    await panel.getByLabel("Note").fill("Why the skip?");
    await panel.getByRole("button", { name: "Save" }).click();
    await showsRow(/#1 Fix totals Changes requested · May weaken tests \(high\) · CLEAN/);

    const [before, after] = [weakening.headRefOid, weakening.push({ "test/add.test.js": `${TEST}// Restored\n` })];
    await refresh();
    await showsRow(/#1 Fix totals Stale decision/);
    await panel.getByText(`you decided on ${before.slice(0, 7)}, and the head is now ${after.slice(0, 7)}`).waitFor();
    assert.equal(await panel.getByLabel("Note").inputValue(), "Why the skip?");
    await executeCommand("workbench.action.closeAllEditors");
  });

  it("flips the verdict on a new comment, and no background refresh flips it back", async () => {
    quiet.comment("reviewer", "Is this still true?");
    await pollEvery(1);
    await showsRow(/#4 Document totals NEEDS-RESPONSE · 1 new comment from reviewer/);
    quiet.push({ "docs/more.md": "More\n" });
    quiet.update({ title: "Document sums" });
    await showsRow(/#4 Document sums NEEDS-RESPONSE · 1 new comment from reviewer/);
    await pollEvery(0);
    await refresh();
    await marksFilledIn();
    await editor.clickInRow(row("#4"), "Mark as Read");
    await showsRow(/#4 Document sums CLEAN/);
  });

  // Only a page can be made to lose the focus; a desktop window hears of it from the system.
  if (vscode.env.uiKind === vscode.UIKind.Web) {
    it("pauses polling while the window is unfocused", async () => {
      const setFocus = async (focused) => {
        const event = focused ? "focus" : "blur";
        await editor.page.evaluate(`document.hasFocus = () => ${focused}; window.dispatchEvent(new Event("${event}"))`);
        await editor.waitUntil(() => vscode.window.state.focused === focused);
      };
      const polls = () => github.requests.filter(({ operation }) => operation === "Pulses").length;
      // The page ignores a blur while it thinks that a webview has the focus.
      await setFocus(true);
      await setFocus(false);
      await refresh();
      const before = polls();
      await pollEvery(1);
      await delay(5000);
      assert.equal(polls(), before);
      await setFocus(true);
      await editor.waitUntil(() => polls() > before);
      await pollEvery(0);
      await refresh();
    });
  }

  for (const [fault, message, action] of [
    ["expiredToken", /rejected the token/, "Sign In Again"],
    ["saml", /requires single sign-on/, "Authorize Single Sign-On"],
    ["rateLimit", /rate limit.*Retry after/, "Retry"],
  ]) {
    it(`keeps the last list through ${fault}, with one row to act on and no prompt`, async () => {
      github.fail({ with: FAULTS[fault], times: Infinity });
      await refresh();
      await showsRow(new RegExp(`^${action}\nNeeds you`));
      assert.match(await pane().locator(".message").innerText(), message);
      assert.match(await pane().locator(".pane-header .description").innerText(), /stale/);
      assert.equal(await editor.dialog().count(), 0);
      github.heal();
      await refresh();
      await showsRow(/^Needs you/);
    });
  }

  it("reviews by URL a repository that has no clone, retrying a denied stage alone", async () => {
    const other = github.addRepository("other/tools", { "test/add.test.js": TEST });
    const pull = other.openPullRequest({ number: 55, files: { "test/add.test.js": null } });
    pull.check("unit tests");
    github.deniedFields.add("Commit.statusCheckRollup");
    await editor.runFromPalette("Premerge: Review Pull Request…");
    await editor.answerInput(`${pull.url}/files`);
    const panel = await editor.webview("Review: #55");
    await panel.getByText("test/add.test.js").first().waitFor();
    await panel.getByRole("button", { name: /^Retry/ }).waitFor();
    github.deniedFields.clear();
    github.requests.length = 0;
    await panel.getByRole("button", { name: /^Retry/ }).click();
    await panel.getByText("1 check passed").waitFor();
    assert.deepEqual(
      github.requests.map(({ operation }) => operation),
      ["PullRequestRollup"],
    );
    await executeCommand("workbench.action.closeAllEditors");
  });

  it("explains an unknown number and a malformed URL", async () => {
    await editor.runFromPalette("Premerge: Review Pull Request…");
    await editor.answerInput("999");
    await (await editor.webview("Review: #999")).getByText("#999 of acme/shop was not found").waitFor();
    await executeCommand("premerge.reviewPullRequest", "https://github.com/acme/shop/pulls");
    await editor.notified("does not name a pull request");
    await executeCommand("workbench.action.closeAllEditors");
  });

  it("copies the verdicts of the selected rows", async () => {
    await row("#2").click();
    await row("#3").click({ modifiers: ["ControlOrMeta"] });
    await row("#3").click({ button: "right" });
    const item = editor.page.getByRole("menuitem", { name: "Copy Verdict" });
    await item.hover();
    await editor.page.keyboard.press("Enter");
    const expected = '#2 CLEAN reason="awaiting review"\n#3 CI-FAILED reason="1 check failed: lint"';
    await editor.eventually(async () => assert.equal(await vscode.env.clipboard.readText(), expected));
    await executeCommand("workbench.action.closeAllEditors");
  });

  it("checks out only over a clean tree, and the branch then finds its pull request", async () => {
    quiet.check("test", "FAILURE");
    await refresh();
    const checkOut = () =>
      Promise.all([executeCommand("premerge.checkOutPullRequest", "4"), editor.pick(basename(local.root))]);
    local.write({ "README.md": "Unsaved work\n" });
    await checkOut();
    await editor.notified("uncommitted changes in README.md");
    assert.equal(local.git("branch", "--show-current"), "main");
    local.git("checkout", "--", "README.md");
    await checkOut();
    assert.deepEqual(
      [local.git("branch", "--show-current"), local.git("rev-parse", "HEAD")],
      ["docs", quiet.headRefOid],
    );
    await executeCommand("premerge.reviewBranch", vscode.Uri.file(local.root));
    const panel = await editor.webview(/^Review: /);
    await panel.getByRole("heading", { name: "Document sums" }).waitFor();
    await panel.getByText("1 check failed: test").waitFor();
    await executeCommand("workbench.action.closeAllEditors");
  });

  it("keeps one that the user opened under Recently closed", async () => {
    weakening.merge();
    await refresh();
    await showsRow(/Recently closed 1\n#1 Fix totals .*MERGED/);
  });

  it("has one list for the clones and worktrees of a repository, and one each for two repositories", async () => {
    const second = editor.workspaceRepository(2);
    repository.attach(second);
    await refresh();
    await showsRow(/^Needs you/);
    github.repository("other/tools").attach(second);
    await refresh();
    await showsRow(/^acme\/shop \d open\n[^]*other\/tools 1 open\nOther 1\n#55/);
  });

  it("keeps the rest of a long group behind one row", async () => {
    const tools = github.repository("other/tools");
    const head = tools.pullRequests[0].headRefOid;
    for (let made = 0; made < 101; made++) tools.openPullRequest({ head });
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

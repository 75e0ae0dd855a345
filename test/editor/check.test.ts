import assert from "node:assert/strict";
import { rmSync } from "node:fs";
import { join } from "node:path";
import * as vscode from "vscode";
import { TestRepository } from "../support/repository";
import { showViewAlone } from "./pull-requests-view";
import * as editor from "./support";

const VIEW = "Check";
const BRANCH = "SHOP-12-rounding";
const shows = (pattern) => editor.showsRows(pattern, VIEW);
const statusBarShows = (text) =>
  editor.eventually(async () => assert.match(await editor.page.locator(".statusbar").innerText(), text));
const execute = (id) => void vscode.commands.executeCommand(`premerge.${id}`);

// The title shows before the list is filled, and until then the editor ignores an answer.
async function acceptPlan() {
  const picker = editor.page.locator(".quick-input-widget");
  await picker.getByText("6 Selected").first().waitFor();
  await picker.getByRole("button", { name: "OK" }).locator("visible=true").click();
}

describe("the check in the editor", () => {
  let repository, base, start;
  const commitOnBase = (files, message) => {
    const other = new TestRepository(repository.git("remote", "get-url", "origin").replace("file://", "")).clone();
    other.commit(files, message);
    other.git("push", "--quiet");
  };

  before(async () => {
    repository = editor.workspaceRepository();
    [base, start] = ["main", "HEAD"].map((name) => repository.git("rev-parse", name));
    await editor.activateExtension();
    await showViewAlone(VIEW);
  });
  afterEach(editor.resetWindow);

  // Trust cannot be taken back in an open window, so this stands outside the group below, which mocha runs after it.
  it("runs nothing in an untrusted workspace, and says why", async () => {
    await editor.page.getByText("A check runs this repository's own commands").waitFor();
    await editor.runFromPalette("Premerge: Run Premerge Check");
    await editor.notified("only in a trusted workspace");
    assert.equal(repository.read("packages/api/src/total.ts"), "unformatted\n");
    await editor.grantTrust();
    await editor.page.getByText("Is this branch fit to send?").waitFor();
  });

  describe("once trusted", () => {
    // Each test starts from the first commit of the branch, here and on GitHub, with no check on record.
    beforeEach(async () => {
      if (!vscode.workspace.isTrusted) await editor.grantTrust();
      await vscode.commands.executeCommand("premerge.cancelCheck");
      await editor.eventually(async () => {
        const leftovers = ["hold", "broken", "rebase-merge", "premerge/runs"];
        for (const name of leftovers) rmSync(join(repository.root, ".git", name), { recursive: true, force: true });
        repository.git("checkout", "--quiet", "--force", "-B", BRANCH, start);
        repository.git("clean", "--quiet", "--force", "-d");
        await vscode.commands.executeCommand("git.refresh");
        await editor.page.getByText("Is this branch fit to send?").waitFor({ timeout: 5000 });
      });
      repository.git("branch", "--force", "main", base);
      repository.git("push", "--quiet", "--force", "origin", "main", BRANCH);
      await vscode.commands.executeCommand("notifications.clearAll");
    });

    /** Returns once the command has ended, so that the next one is not refused. */
    async function checked(verdict) {
      await vscode.commands.executeCommand("premerge.runCheck");
      await statusBarShows(verdict);
    }
    function failedCheck() {
      repository.write({ ".git/broken": "" });
      return checked(/Check: FAIL/);
    }
    /** Brings in a slow validation, and holds the run at the one before it. */
    async function makeLong() {
      repository.commit({ "index.html": "" });
      repository.write({ ".git/hold": "" });
      await vscode.commands.executeCommand("git.refresh");
    }

    it("offers to save, and then lists what makes the tree dirty", async () => {
      await editor.openFile("README.md");
      await vscode.window.activeTextEditor.edit((edit) => edit.insert(new vscode.Position(0, 0), "The "));
      await editor.runFromPalette("Premerge: Check Clean Tree");
      assert.match(await editor.clickDialog("Save"), /Save 1 file first/);
      await shows(/README\.md.*modified/);
      await editor.screenshot("check-dirty");
    });

    it("goes from the palette through live progress to the copied summary", async () => {
      repository.write({ ".git/hold": "", ".git/broken": "" });
      await editor.runFromPalette("Premerge: Run Premerge Check");
      await shows(/Format.*PASS[^]*Types.*running\nUnit tests \(api\).*waiting/);
      const output = editor.page.locator(".part.panel").getByText("compiling");
      await editor.actUntil(
        () => editor.treeRow("Types", VIEW).click(),
        () => output.isVisible(),
      );
      await editor.screenshot("check-running");
      repository.write({ ".git/hold": null });
      await vscode.commands.executeCommand("workbench.action.closePanel");

      await statusBarShows(/Check: FAIL/);
      await shows(/^FAIL tested on.*\nUnit tests \(api\) FAIL/);
      await vscode.env.clipboard.writeText("");
      await editor.runFromPalette("Premerge: Copy Summary");
      const summary = await editor.waitUntil(() => vscode.env.clipboard.readText());
      assert.equal(repository.git("show", "--no-patch", "--format=%s"), "SHOP-12 Format");
      assert.ok(summary.startsWith(`**pr-check: FAIL** — tested on \`${repository.git("rev-parse", "HEAD")}\``));
      assert.match(summary, /\| Unit tests \(api\) \| FAIL \|\n\| Migrations \| NO COVERAGE \|/);
    });

    it("opens a failure's log at its decisive line", async () => {
      await failedCheck();
      await editor.notified("Premerge check: FAIL in Unit tests (api).");
      await vscode.commands.executeCommand("notifications.clearAll");
      await editor.actUntil(
        () => editor.treeRow("AssertionError", VIEW).click(),
        () => vscode.window.activeTextEditor,
      );
      await editor.eventually(() => {
        const { document, selection } = vscode.window.activeTextEditor;
        assert.equal(document.lineAt(selection.start).text, "1 failing");
      });
      for (const theme of ["light", "dark"]) {
        await editor.setTheme(theme);
        await editor.screenshot(`check-failed-${theme}`);
      }
    });

    it("re-runs only what failed, and publishes once the commit is pushed", async () => {
      await failedCheck();
      repository.write({ ".git/broken": null, ".git/hold": "" });
      await editor.runFromPalette("Premerge: Re-run Failed Validations");
      await statusBarShows(/Check: PASS(?! \()/);
      await editor.runFromPalette("Premerge: Publish Summary");
      await editor.notified("Push the tested commit");
      repository.git("push", "--quiet", "origin", "HEAD");
      await shows(/^PASS tested on/);
      await editor.clickInRow(editor.treeRow("tested on", VIEW), "Publish Summary");
      await editor.notified("with the commit status success");
    });

    it("shows the result as stale once HEAD moves", async () => {
      await checked(/Check: PASS/);
      repository.commit({ "index.html": "" });
      await vscode.commands.executeCommand("git.refresh");
      await statusBarShows(/Check: Stale/);
    });

    it("closes the plan when the check is cancelled", async () => {
      await checked(/Check: PASS/);
      await makeLong();
      const ended = vscode.commands.executeCommand("premerge.runCheck");
      const plan = editor.page.getByText("About 27 minutes");
      await plan.waitFor();
      execute("cancelCheck");
      await plan.waitFor({ state: "hidden" });
      await ended;
      await statusBarShows(/Check: Stale/);
    });

    it("shows the plan before a long run, and can be cancelled", async () => {
      await makeLong();
      execute("runCheck");
      await editor.page.getByText("About 27 minutes").waitFor();
      await editor.screenshot("check-plan");
      await acceptPlan();
      await shows(/Types.*running/);
      await editor.runFromPalette("Premerge: Cancel Check");
      await shows(/FAIL \(unfinished\)[^]*Types.*NOT RUN/);
    });

    it("skips a waiting validation with a reason, and keeps a file saved during the run", async () => {
      await makeLong();
      execute("runCheck");
      await editor.page.getByText("About 27 minutes").waitFor();
      await acceptPlan();
      await shows(/Types.*running/);
      await editor.clickInRow(editor.treeRow("Browser tests", VIEW), "Skip with a Reason");
      await editor.answerInput("no browser here");
      await shows(/Browser tests.*will be skipped/);
      execute("skipValidation");
      await editor.pick("Migrations");
      await editor.page.getByText("Skip Migrations").waitFor();
      await editor.answerInput("no database here");
      await editor.openFile("schema.sql");
      await vscode.window.activeTextEditor.edit((edit) => edit.insert(new vscode.Position(0, 0), "-- mine"));
      await vscode.window.activeTextEditor.document.save();
      repository.write({ ".git/hold": null });
      await editor.notified("PASS (incomplete: 2 skipped, the tree changed during the run)");
      assert.equal(repository.read("schema.sql"), "-- mine");
      await shows(/PASS \(incomplete\)[^]*Skipped by the user: no database here/);
      await editor.screenshot("check-incomplete");
    });

    it("finds the branch behind, and rebases it on confirmation", async () => {
      commitOnBase({ "NEWS.md": "" }, "Add news");
      await editor.runFromPalette("Premerge: Check Rebase");
      await editor.clickNotification("1 commit behind origin/main", "Rebase");
      await editor.clickDialog("Rebase");
      await editor.notified("Rebased SHOP-12-rounding onto origin/main");
      assert.equal(repository.git("merge-base", "HEAD", "main"), repository.git("rev-parse", "origin/main"));
    });

    it("opens a rebase conflict for resolving", async () => {
      repository.commit({ "README.md": "The Shop\n" }, "Name the shop");
      commitOnBase({ "README.md": "Store\n" }, "Rename the shop");
      await editor.runFromPalette("Premerge: Rebase onto Base");
      await editor.clickDialog("Rebase");
      await editor.clickDialog("Resolve Conflicts");
      await editor.eventually(() => assert.match(vscode.window.activeTextEditor.document.getText(), /^<<<<<<< /));
      await shows(/README\.md.*Rename the shop/);
      await editor.screenshot("check-conflict");
    });

    it("creates a configuration from the repository's scripts", async () => {
      repository.write({ ".premerge.yml": null, "package.json": '{ "scripts": { "test": "node --test" } }' });
      await editor.runFromPalette("Premerge: Create Configuration");
      await editor.eventually(() => assert.match(vscode.window.activeTextEditor.document.getText(), /run: npm test/));
    });
  });
});

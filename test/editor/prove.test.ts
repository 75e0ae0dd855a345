import assert from "node:assert/strict";
import { existsSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import * as vscode from "vscode";
import { hasEnded } from "../support/processes";
import * as editor from "./support";

const diagnosticsOf = (path) =>
  vscode.languages
    .getDiagnostics(vscode.Uri.file(join(editor.workspaceRepository().root, path)))
    .filter(({ source }) => source === "Premerge")
    .map(({ message }) => message)
    .join("\n");

describe("Prove Tests in the demo", () => {
  before(async () => {
    await editor.activateExtension();
    await editor.showSidebar("Premerge");
  });

  it("shows the failure behind the skipped test, on the card and in the diagnostic", async () => {
    await editor.waitUntil(() => diagnosticsOf("test/amount.test.js"));
    assert.doesNotMatch(diagnosticsOf("test/amount.test.js"), /125000/);
    await editor.runFromPalette("Premerge: Prove Tests");
    await editor.notified("Failure hidden: 2 tests", { timeout: 60_000 });

    const panel = await editor.webview("Review: fix/thousands-separators");
    const skipped = panel.locator('[data-signal="test-weakening"] li', { hasText: "accepts a decimal comma" });
    await skipped.locator("pre", { hasText: "125000 !== 1250" }).waitFor();
    assert.match(await skipped.innerText(), /absorbed a real change in behaviour/);
    assert.match(
      await panel.locator('[data-signal="test-coverage-balance"]').innerText(),
      /1 new or changed test fails without/,
    );
    await editor.eventually(() => assert.match(diagnosticsOf("test/amount.test.js"), /125000 !== 1250/));
    assert.equal(editor.workspaceRepository().git("status", "--porcelain"), "");
    assert.deepEqual(await editor.accessibilityViolations(panel), []);
    for (const theme of ["light", "dark"]) {
      await editor.setTheme(theme);
      await editor.screenshot(`prove-${theme}`);
    }
  });

  it("opens the output of the run", async () => {
    await editor.clickNotification("Failure hidden", "Show Output");
    await editor.eventually(() => assert.match(vscode.window.activeTextEditor.document.getText(), /\$ node --test/));
    await vscode.commands.executeCommand("notifications.clearAll");
  });

  it("drops the result as soon as the code is edited", async () => {
    const source = await editor.openFile("src/amount.js");
    await source.edit((edit) => edit.insert(new vscode.Position(0, 0), "\n"));
    await editor.eventually(() => assert.doesNotMatch(diagnosticsOf("test/amount.test.js"), /125000/));
    await vscode.commands.executeCommand("workbench.action.revertAndCloseActiveEditor");
    await editor.eventually(() => assert.match(diagnosticsOf("test/amount.test.js"), /125000/));
  });

  it("shows progress, and leaves nothing behind when cancelled", async () => {
    const repository = editor.workspaceRepository();
    const started = join(repository.root, ".git", "started");
    const wait = "fs.writeFileSync(process.argv[1], process.pid + ' ' + process.cwd()); setInterval(() => {}, 1000)";
    repository.git("checkout", "--quiet", "main");
    repository.commit({ ".premerge.yml": JSON.stringify({ prove: { setup: `node -e "${wait}" ${started}` } }) });
    repository.git("checkout", "--quiet", "-");

    const finished = vscode.commands.executeCommand("premerge.proveTests");
    await editor.notified("Setting up the base");
    const [pid, worktree] = (await editor.waitUntil(() => existsSync(started) && readFileSync(started, "utf8"))).split(
      " ",
    );
    await editor.clickNotification("Setting up the base", "Cancel");
    await finished;
    assert.ok(hasEnded(pid));
    assert.equal(existsSync(worktree), false);
    assert.deepEqual(readdirSync(join(repository.root, ".git/premerge/worktrees")), []);
  });
});

import assert from "node:assert/strict";
import { existsSync, readFileSync, rmSync } from "node:fs";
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

  afterEach(async () => {
    const repository = editor.workspaceRepository();
    repository.git("branch", "--force", "main", repository.git("merge-base", "main", "HEAD"));
    await editor.resetWindow();
    repository.git("reset", "--quiet", "--hard");
    for (const kind of ["proofs", "mutations"]) {
      rmSync(join(repository.root, ".git/premerge", kind), { recursive: true, force: true });
    }
    await vscode.commands.executeCommand("git.refresh");
    await editor.eventually(() => assert.doesNotMatch(diagnosticsOf("test/amount.test.js"), /125000/));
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
    await vscode.commands.executeCommand("premerge.proveTests");
    await editor.clickNotification("Failure hidden", "Show Output");
    await editor.eventually(() => assert.match(vscode.window.activeTextEditor.document.getText(), /\$ node --test/));
  });

  it("drops the result as soon as the code is edited", async () => {
    await vscode.commands.executeCommand("premerge.proveTests");
    await editor.eventually(() => assert.match(diagnosticsOf("test/amount.test.js"), /125000/));
    const source = await editor.openFile("src/amount.js");
    await source.edit((edit) => edit.insert(new vscode.Position(0, 0), "\n"));
    await editor.eventually(() => assert.doesNotMatch(diagnosticsOf("test/amount.test.js"), /125000/));
    await vscode.commands.executeCommand("workbench.action.revertAndCloseActiveEditor");
    await editor.eventually(() => assert.match(diagnosticsOf("test/amount.test.js"), /125000/));
  });

  it("marks a planted bug that no test notices, until the code is edited", async () => {
    const survivor = "No test fails if replaceAll becomes replace";
    await editor.runFromPalette("Premerge: Plant Bugs in Changed Lines");
    await editor.notified("1 survived", { timeout: 90_000 });
    await editor.eventually(() => assert.equal(diagnosticsOf("src/amount.js"), survivor));
    const panel = await editor.webview("Review: fix/thousands-separators");
    await panel.locator('[data-signal="test-coverage-balance"]').getByText("1 survived").waitFor();
    assert.equal(editor.workspaceRepository().git("status", "--porcelain"), "");

    const source = await editor.openFile("src/amount.js");
    for (const theme of ["light", "dark"]) {
      await editor.setTheme(theme);
      await editor.screenshot(`plant-bugs-${theme}`);
    }
    await source.edit((edit) => edit.insert(new vscode.Position(0, 0), "\n"));
    await editor.eventually(() => assert.equal(diagnosticsOf("src/amount.js"), ""));
    await vscode.commands.executeCommand("workbench.action.revertAndCloseActiveEditor");
    await editor.eventually(() => assert.equal(diagnosticsOf("src/amount.js"), survivor));
  });

  it("offers to save, proves the work tree, and asks for attention where behaviour changed", async () => {
    const repository = editor.workspaceRepository();
    repository.git("checkout", "main", "--", "test", ".c8rc.json");
    repository.write({ "test/split.test.js": repository.read("test/split.test.js").replaceAll("22.00", "2200.00") });
    const test = await editor.openFile("test/amount.test.js");
    await editor.eventually(() => assert.doesNotMatch(test.document.getText(), /skip/));
    await test.edit((edit) =>
      edit.insert(test.document.positionAt(test.document.getText().lastIndexOf("1250") + 4), "00"),
    );

    const finished = vscode.commands.executeCommand("premerge.proveTests");
    assert.match(await editor.clickDialog("Save"), /The tests run on what is saved/);
    await finished;
    await editor.notified("Behaviour changed: 2 tests");
    await editor.notified("with uncommitted work");
    const panel = await editor.webview("Review: fix/thousands-separators");
    await panel.locator('[data-signal="test-weakening"]').getByText("1250 → 125000").first().waitFor();
    await editor.screenshot("prove-behaviour-changed");
  });

  it("shows progress, and ends its command when cancelled", async () => {
    const repository = editor.workspaceRepository();
    const started = join(repository.root, ".git", "started");
    const wait = "fs.writeFileSync(process.argv[1], String(process.pid)); setInterval(() => {}, 1000)";
    repository.git("checkout", "--quiet", "main");
    repository.commit({ ".premerge.yml": JSON.stringify({ prove: { setup: `node -e "${wait}" ${started}` } }) });
    repository.git("checkout", "--quiet", "-");

    const finished = vscode.commands.executeCommand("premerge.proveTests");
    await editor.notified("Setting up the base");
    const pid = await editor.waitUntil(() => existsSync(started) && readFileSync(started, "utf8"));
    await editor.clickNotification("Setting up the base", "Cancel");
    await finished;
    assert.ok(hasEnded(pid));
    assert.equal(repository.git("status", "--porcelain"), "");
  });
});

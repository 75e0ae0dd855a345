import assert from "node:assert/strict";
import { existsSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import * as vscode from "vscode";
import { hasEnded } from "../support/processes";
import { marksFilledIn, row } from "./pull-requests-view";
import * as editor from "./support";

const SURVIVOR = "No test fails if > becomes >=";
const LOSS = /The old test caught a bug that the new one misses: \/ becomes \* at tax\.js:1/;

const { executeCommand } = vscode.commands;
const gate = process.env.TEST_GATE;
const records = () => join(editor.workspaceRepository().root, ".git/premerge/mutations");

/** The work tree's files have the scheme `file`, and a pull request's `premerge`. */
const diagnosticsOf = (name, scheme = "file") =>
  vscode.languages
    .getDiagnostics()
    .flatMap(([uri, found]) => (uri.scheme === scheme && uri.path.endsWith(`/${name}`) ? found : []))
    .flatMap(({ source, message }) => (source === "Premerge" ? message : []))
    .join("\n");
const showsSurvivor = (expected, scheme = "file") =>
  editor.eventually(() => assert.equal(diagnosticsOf("bulk.js", scheme), expected));

/** Starts a run that finds its survivor and then waits at the gate. */
async function startHeld(start = () => executeCommand("premerge.plantBugs"), scheme = "file") {
  writeFileSync(gate, "");
  const finished = start();
  const pid = await editor.waitUntil(() => readFileSync(gate, "utf8"));
  await showsSurvivor(SURVIVOR, scheme);
  const finish = () => {
    rmSync(gate);
    return finished;
  };
  return { pid, finished, finish };
}

describe("Plant Bugs", () => {
  before(async () => {
    await editor.activateExtension();
    await editor.showSidebar("Premerge");
    await row("Lower the bulk limit").waitFor();
    await marksFilledIn();
  });

  afterEach(async () => {
    rmSync(gate, { force: true });
    await editor.resetWindow();
    rmSync(records(), { recursive: true, force: true });
    editor.workspaceRepository().git("reset", "--quiet", "--hard");
    await executeCommand("git.refresh");
    await showsSurvivor("");
  });

  it("marks a survivor while the run goes on, and then shows a proven loss on its finding", async () => {
    const { finish } = await startHeld();
    await editor.notified("Planting bugs in work: Tried 1 of 2 bugs");
    await finish();
    await editor.notified("1 caught, 1 survived. 1 edited test misses a bug");
    assert.equal(diagnosticsOf("bulk.js"), SURVIVOR);
    assert.match(diagnosticsOf("tax.test.js"), LOSS);
    const panel = await editor.webview("Review: work");
    await panel.locator('[data-signal="test-weakening"]').getByText(LOSS).waitFor();
    for (const theme of ["light", "dark"]) {
      await editor.setTheme(theme);
      await editor.screenshot(`plant-bugs-loss-${theme}`);
    }
  });

  it("ends its tests, takes its marks back and keeps no result when cancelled", async () => {
    const { pid, finished } = await startHeld();
    await executeCommand("premerge.plantBugs");
    await editor.notified("Already under way");
    await editor.clickNotification("Tried 1 of 2 bugs", "Cancel");
    await finished;
    assert.ok(hasEnded(pid));
    await showsSurvivor("");
    const [base, head] = ["origin/main", "HEAD"].map((it) => editor.workspaceRepository().git("rev-parse", it));
    assert.deepEqual(
      ["log", "json"].map((ending) => existsSync(join(records(), `${base}-${head}.${ending}`))),
      [true, false],
    );
  });

  it("hides what has arrived while the code is being edited", async () => {
    const { finish } = await startHeld();
    const source = await editor.openFile("bulk.js");
    await source.edit((edit) => edit.insert(new vscode.Position(0, 0), "\n"));
    await showsSurvivor("");
    await executeCommand("workbench.action.revertAndCloseActiveEditor");
    await showsSurvivor(SURVIVOR);
    await finish();
  });

  it("goes stale when another program writes a file during the run", async () => {
    const { finish } = await startHeld();
    const repository = editor.workspaceRepository();
    repository.write({ "fee.js": `\n${repository.read("fee.js")}` });
    await showsSurvivor("");
    await finish();
    await editor.notified("Stale: files have changed since. Plant the bugs again.");
    assert.equal(diagnosticsOf("bulk.js"), "");
    assert.doesNotMatch(diagnosticsOf("tax.test.js"), LOSS);
  });

  it("asks before it runs someone else's pull request from its row", async () => {
    await row("Lower the bulk limit").click({ button: "right" });
    await editor.page.getByRole("menuitem", { name: "Plant Bugs in Changed Lines" }).click({ delay: 200 });
    assert.match(await editor.clickDialog("Cancel"), /#1 by contributor[^]*run on this machine/);
    await editor.notificationGone("Planting bugs in #1");
    assert.equal(existsSync(records()), false);
  });

  it("shows a pull request's survivor and loss in its review, and not in the work tree", async () => {
    await row("Lower the bulk limit").click();
    const panel = await editor.webview("Review: #1");
    const start = async () => {
      await panel.getByRole("button", { name: "Plant Bugs" }).click();
      await editor.clickDialog("Run Tests");
    };
    await (await startHeld(start, "premerge")).finish();
    await editor.notified("1 caught, 1 survived", { timeout: 90_000 });
    await panel.locator('[data-signal="test-weakening"]').getByText(LOSS).waitFor();
    await panel.locator('[data-signal="test-coverage-balance"]').getByText("No test fails if").waitFor();
    await showsSurvivor(SURVIVOR, "premerge");
    assert.match(diagnosticsOf("tax.test.js", "premerge"), LOSS);
    assert.equal(diagnosticsOf("bulk.js"), "");
    await editor.screenshot("plant-bugs-pull-request");
  });
});

import assert from "node:assert/strict";
import * as vscode from "vscode";
import { CAN_LOSE_FOCUS, whileUnfocused } from "./focus";
import * as editor from "./support";
import { applyQuickFix, quickFixes, replaceText, squiggles } from "./support/squiggles";

const AMOUNT = "test/amount.test.js";
const SPLIT = "test/split.test.js";
const DEMO_SQUIGGLES = [".c8rc.json threshold-lowered", `${AMOUNT} test-skipped`, `${SPLIT} assertion-relaxed`];

const expectSquiggles = (expected) => editor.eventually(() => assert.deepEqual(squiggles(), expected.toSorted()));
const without = (path) => DEMO_SQUIGGLES.filter((squiggle) => !squiggle.startsWith(path));
const activeTab = () => vscode.window.tabGroups.activeTabGroup.activeTab;

async function openPanel() {
  await editor.runFromPalette("Premerge: Review Current Branch");
  const panel = await editor.webview("Review: fix/thousands-separators");
  await panel.locator(".card").first().waitFor();
  return panel;
}

describe("reviewing the demo branch", () => {
  let repository, start;

  before(async () => {
    await editor.activateExtension();
    await vscode.workspace.getConfiguration("files").update("autoSave", "off", vscode.ConfigurationTarget.Global);
    repository = editor.workspaceRepository();
    start = repository.git("rev-parse", "HEAD");
  });

  beforeEach(async () => {
    await vscode.workspace.saveAll();
    await vscode.commands.executeCommand("workbench.action.closeAllEditors");
    repository.git("checkout", "--quiet", "--force", "-B", "fix/thousands-separators", start);
    await vscode.commands.executeCommand("git.refresh");
    await expectSquiggles(DEMO_SQUIGGLES);
  });

  it("marks the exact range, links the rule and points at the base version", async () => {
    const { document } = await editor.openFile(AMOUNT);
    const [skip] = vscode.languages.getDiagnostics(document.uri).filter(({ source }) => source === "Premerge");
    assert.match(document.getText(skip.range), /skip/);
    assert.equal(skip.severity, vscode.DiagnosticSeverity.Warning);
    assert.match(skip.message, /accepts a decimal comma/);
    assert.ok((await vscode.workspace.fs.stat(skip.code.target)).size > 0);
    const { uri, range } = skip.relatedInformation[0].location;
    const base = await vscode.workspace.openTextDocument(uri);
    assert.match(base.lineAt(range.start.line).text, /it\("accepts a decimal comma"/);
  });

  it("shows six cards in order, with no accessibility violation in any theme", async () => {
    await editor.showSidebar("Premerge");
    const panel = await openPanel();
    await editor.eventually(async () => {
      const cards = await panel.locator(".card-heading").allInnerTexts();
      assert.deepEqual(
        cards.map((text) => text.trim().split("\n").at(-1)),
        ["High", "High", "Inconclusive", "Clear", "Clear", "Clear"],
      );
      assert.match(await panel.locator(".summary").innerText(), /All changed files were read/);
      assert.doesNotMatch(await panel.locator("main").innerText(), /confidence|attention from/i);
    });
    assert.equal(await panel.getByText("assert.ok(shares)").count(), 1);
    await panel.getByText("Measurements and thresholds").click();
    await panel.getByText("attention from").first().waitFor();
    await panel.getByText("Measurements and thresholds").click();
    for (const theme of ["light", "high-contrast", "dark"] as const) {
      await editor.setTheme(theme);
      await editor.screenshot(`review-${theme}`);
      assert.deepEqual(await editor.accessibilityViolations(panel), []);
    }
  });

  it("fits a narrow panel with every card expanded", async () => {
    const panel = await openPanel();
    const collapsed = panel.getByRole("button", { expanded: false });
    while ((await collapsed.count()) > 0) await collapsed.first().click();
    await editor.page.setViewportSize({ width: 720, height: 1500 });
    try {
      await editor.waitUntil(() => panel.locator(":root").evaluate((root) => root.clientWidth < 400));
      await editor.screenshot("review-narrow");
      await editor.eventually(async () =>
        assert.equal(await panel.locator(":root").evaluate((root) => root.scrollWidth - root.clientWidth), 0),
      );
      assert.deepEqual(await editor.accessibilityViolations(panel), []);
    } finally {
      await editor.page.setViewportSize(editor.VIEWPORT);
    }
  });

  it("expands evidence by keyboard, and opens a row's line or diff", async () => {
    const panel = await openPanel();
    const dependencies = panel.locator("[data-signal=dependency-surface]");
    await dependencies.getByRole("button", { expanded: false }).press("Enter");
    await dependencies.locator(".evidence").getByText("currency.js").waitFor();

    await panel.getByRole("button", { name: /^test\/amount\.test\.js:\d+$/ }).click();
    const opened = await editor.waitUntil(() => vscode.window.activeTextEditor);
    await editor.eventually(() => assert.match(opened.document.lineAt(opened.selection.start.line).text, /it\.skip/));
    await editor.eventually(async () => {
      await vscode.commands.executeCommand("editor.action.hideHover");
      await vscode.commands.executeCommand("editor.action.showHover");
      await editor.page.locator(".monaco-hover").getByText("Quick Fix").waitFor({ timeout: 5000 });
    });
    await editor.screenshot("review-beside-squiggle");

    await panel.getByRole("button", { name: /^Show the diff of test\/split/ }).click();
    await editor.waitUntil(() => activeTab()?.input instanceof vscode.TabInputTextDiff);
    await panel.getByRole("button", { name: /^\.c8rc\.json:\d+$/ }).click();
    await editor.waitUntil(() => activeTab()?.label === ".c8rc.json");
    assert.equal(vscode.window.tabGroups.all.length, 2);
  });

  it("lists changed expectations on a line each, apart from what weakens", async () => {
    const amount = repository.read(AMOUNT);
    repository.write({ [AMOUNT]: amount.replace('"$7.25"), 725', '"$7.25"), 726').replace('"5.00"', '"5,00"') });
    await vscode.commands.executeCommand("git.refresh");
    const panel = await openPanel();
    const changes = panel.getByRole("region", { name: "Changed expectations" }).getByRole("listitem");
    await editor.eventually(async () => {
      assert.equal(await changes.count(), 2);
      assert.match(await changes.first().innerText(), /725.* → .*726/);
      assert.equal(await changes.locator("pre").count(), 0);
      assert.equal(await panel.getByRole("region", { name: "Weakened" }).getByRole("listitem").count(), 3);
    });
    for (const theme of ["light", "dark"] as const) {
      await editor.setTheme(theme);
      assert.deepEqual(await editor.accessibilityViolations(panel), []);
      await editor.screenshot(`review-expectations-${theme}`);
    }
  });

  it("lists signals and findings in the side bar, and sums them up in the status bar", async () => {
    await editor.showSidebar("Premerge");
    await editor.treeRow("accepts a decimal comma", "Current Branch").click();
    await editor.waitUntil(() => vscode.window.activeTextEditor?.document.uri.path.endsWith(AMOUNT));
    await editor.showsRows(/^fix\/thousands-separators → main/, "Current Branch");
    await editor.page.locator(".statusbar").getByText("Premerge: 2 need attention").click();
    await editor.eventually(async () => {
      const rows = (await editor.treeRows("Current Branch")).join("\n");
      assert.match(rows, /^Threshold lowered: [^]*^Test skipped: [^]*^\d signals are clear$/m);
      assert.doesNotMatch(rows, /`/);
    });
    await editor.webview("Review: fix/thousands-separators");
  });

  for (const path of [AMOUNT, SPLIT, ".c8rc.json"]) {
    it(`restores the base version in ${path}, and the squiggle goes before saving`, async () => {
      const { document } = await editor.openFile(path);
      await applyQuickFix(document.uri, "Restore the base version");
      await expectSquiggles(without(path));
      assert.ok(document.isDirty);
    });
  }

  it("offers restore, diff and acknowledge, each naming its test", async () => {
    const { document } = await editor.openFile(AMOUNT);
    assert.deepEqual(
      (await quickFixes(document.uri)).map(({ title }) => title),
      [
        'Restore the base version of "accepts a decimal comma"',
        'Show the diff of "accepts a decimal comma"',
        'Acknowledge "accepts a decimal comma" with a reason…',
      ],
    );
    await applyQuickFix(document.uri, "Show the diff");
    await editor.waitUntil(() => activeTab()?.input instanceof vscode.TabInputTextDiff);
  });

  it("clears an acknowledged squiggle, and still shows the reviewer the finding and its reason", async () => {
    const { document } = await editor.openFile(AMOUNT);
    await applyQuickFix(document.uri, "Acknowledge");
    await editor.answerInput("commas are no longer supported");
    await expectSquiggles(without(AMOUNT));
    assert.match(document.getText(), /\/\/ premerge-ignore test-skipped: commas are no longer supported/);
    await (await openPanel()).locator(".evidence-note").getByText("commas are no longer supported").waitFor();
  });

  it("acknowledges a committed finding in JSON with an empty commit, and leaves staged work out of it", async () => {
    repository.write({ "README.md": "Staged\n" });
    repository.git("add", "README.md");
    await applyQuickFix((await editor.openFile(".c8rc.json")).document.uri, "Acknowledge");
    await editor.answerInput("agreed with the team");
    await expectSquiggles(without(".c8rc.json"));
    assert.deepEqual(
      [repository.git("diff", start, "HEAD"), repository.git("diff", "--cached", "--name-only")],
      ["", "README.md"],
    );
  });

  it("acknowledges an uncommitted finding in JSON with a trailer in the next commit", async () => {
    repository.write({ ".c8rc.json": repository.read(".c8rc.json").replace("80", "70") });
    await vscode.commands.executeCommand("git.refresh");
    const { uri } = (await editor.openFile(".c8rc.json")).document;
    await editor.waitUntil(() => vscode.languages.getDiagnostics(uri).some(({ message }) => /\b70\b/.test(message)));
    await applyQuickFix(uri, "Acknowledge");
    await editor.answerInput("agreed with the team");
    const [{ inputBox }] = vscode.extensions.getExtension("vscode.git").exports.getAPI(1).repositories;
    const message = await editor.waitUntil(() => inputBox.value);
    repository.commit({}, message);
    await vscode.commands.executeCommand("git.refresh");
    await expectSquiggles(without(".c8rc.json"));
  });

  it("follows unsaved typing, and keeps the last result while the buffer does not parse", async () => {
    const { document } = await editor.openFile(AMOUNT);
    await replaceText(document, 'it("rejects what', 'it.only("rejects what');
    await expectSquiggles([...DEMO_SQUIGGLES, `${AMOUNT} test-focused`]);
    await replaceText(document, 'it.only("rejects what', 'it(((`"rejects what');
    await editor.showSidebar("Premerge");
    await editor.treeRow(`Not read: ${AMOUNT}`, "Current Branch").waitFor();
    await expectSquiggles([...DEMO_SQUIGGLES, `${AMOUNT} test-focused`]);
    await replaceText(document, 'it(((`"rejects what', 'it("rejects what');
    await expectSquiggles(DEMO_SQUIGGLES);
  });

  it("reports a removed test on save, not while it is cut", async () => {
    const { document } = await editor.openFile(AMOUNT);
    await replaceText(document, /^ {2}it\("rejects what[^]*?^ {2}}\);\n/m, "");
    await editor.showSidebar("Premerge");
    await editor.treeRow("rejects what", "Current Branch").waitFor();
    assert.deepEqual(squiggles(), DEMO_SQUIGGLES);
    await document.save();
    await expectSquiggles([...DEMO_SQUIGGLES, `${AMOUNT} test-removed`]);
  });

  it("marks a commented-out check at once", async () => {
    const { document } = await editor.openFile(AMOUNT);
    await replaceText(document, "assert.throws(", "// assert.throws(");
    await editor.waitUntil(() => squiggles().length === DEMO_SQUIGGLES.length + 1);
    assert.ok(document.isDirty);
  });

  it("drops the squiggles of a file that is rewritten on disk and no longer parses", async () => {
    await editor.openFile(AMOUNT);
    repository.write({ [AMOUNT]: repository.read(AMOUNT).replace("it.skip(", "it(((`") });
    await expectSquiggles(without(AMOUNT));
  });

  if (CAN_LOSE_FOCUS) {
    it("sees a checkout, a commit and an edit from outside while the window has no focus", async () => {
      await whileUnfocused(async () => {
        repository.git("checkout", "--quiet", "-B", "outside", "main");
        await expectSquiggles([]);
        repository.commit({ [AMOUNT]: repository.read(AMOUNT).replace('it("rejects', 'it.skip("rejects') });
        await expectSquiggles([`${AMOUNT} test-skipped`]);
        repository.write({ [SPLIT]: null });
        await expectSquiggles([`${AMOUNT} test-skipped`, `${SPLIT} test-removed`]);
      });
    });
  }

  it("drops a stashed file from the Check view", async () => {
    const shows = (pattern) => editor.showsRows(pattern, "Check");
    await vscode.commands.executeCommand("premerge.check.focus");
    try {
      repository.write({ "README.md": "Work\n" });
      await vscode.commands.executeCommand("premerge.checkCleanTree");
      await shows(/README\.md/);
      repository.git("stash", "--quiet");
      await vscode.commands.executeCommand("git.refresh");
      await shows(/^$/);
    } finally {
      await editor.page.locator(".sidebar .pane-header", { hasText: "Check" }).press("Enter");
    }
  });

  it("marks a deleted test file on its base side, and restores it from there", async () => {
    repository.write({ [SPLIT]: null });
    await vscode.commands.executeCommand("git.refresh");
    await editor.waitUntil(() => squiggles().includes(`${SPLIT} test-removed`));
    const [uri] = vscode.languages.getDiagnostics().find(([it, found]) => it.scheme === "premerge" && found.length > 0);
    await vscode.window.showTextDocument(uri);
    await editor.page.locator(".codelens-decoration").getByText("Restore the base version of split.test.js").click();
    await expectSquiggles(without(SPLIT));
    assert.equal(repository.git("diff", "main", "--", SPLIT), "");
  });

  it("follows a checkout, and says when there is nothing to review", async () => {
    const panel = await openPanel();
    repository.git("checkout", "--quiet", "main");
    await vscode.commands.executeCommand("git.refresh");
    await expectSquiggles([]);
    await panel.getByRole("heading", { name: "No changes against main" }).waitFor();
    await editor.screenshot("review-empty");
  });

  it("opens the review by its keys", async () => {
    await editor.openFile("README.md");
    await editor.page.keyboard.press("ControlOrMeta+K");
    await editor.page.keyboard.press("Shift+R");
    await editor.webview("Review: fix/thousands-separators");
  });

  it("leaves Ctrl+K alone in an editor where it starts no chord", () => {
    const { keybindings } = vscode.extensions.getExtension("premerge.premerge").packageJSON.contributes;
    assert.deepEqual(
      keybindings.filter(({ when }) => !when.startsWith("premerge.chords && ")),
      [],
    );
  });

  it("has a walkthrough whose pictures are in the package", async () => {
    const { extensionUri, packageJSON } = vscode.extensions.getExtension("premerge.premerge");
    const [{ steps }] = packageJSON.contributes.walkthroughs;
    for (const { media } of steps) await vscode.workspace.fs.stat(vscode.Uri.joinPath(extensionUri, media.image));
    const button = editor.page.locator(".getting-started-step").getByText("Review Current Branch");
    // The editor reads extensions' walkthroughs only after its first one has opened.
    await editor.eventually(async () => {
      await vscode.commands.executeCommand("workbench.action.closeAllEditors");
      await vscode.commands.executeCommand("workbench.action.openWalkthrough", {
        category: "premerge.premerge#start",
        step: "review",
      });
      await button.waitFor({ timeout: 5000 });
    });
    await editor.screenshot("walkthrough");
    await button.click();
    await editor.webview("Review: fix/thousands-separators");
  });

  it("implements every command that it contributes", async () => {
    const { commands } = vscode.extensions.getExtension("premerge.premerge").packageJSON.contributes;
    const registered = await vscode.commands.getCommands();
    assert.deepEqual(
      commands.filter(({ command }) => !registered.includes(command)),
      [],
    );
  });

  it("copies the review as Markdown", async () => {
    await vscode.env.clipboard.writeText("");
    await editor.runFromPalette("Premerge: Copy Review as Markdown");
    await editor.eventually(async () => assert.match(await vscode.env.clipboard.readText(), /decimal comma/));
  });
});

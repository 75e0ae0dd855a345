import assert from "node:assert/strict";
import { readFileSync, writeFileSync } from "node:fs";
import * as vscode from "vscode";
import { LINEAR_KEY, StandInLinear } from "../support/linear";
import * as editor from "./support";

const draft = () => vscode.window.activeTextEditor.document;
const prompts = () => vscode.languages.getDiagnostics(draft().uri).filter(({ source }) => source === "Premerge");
const clickTitle = (name) => editor.page.locator(".editor-actions").getByRole("button", { name }).click();

async function screenshots(name) {
  for (const theme of ["light", "dark"] as const) {
    await editor.setTheme(theme);
    await editor.screenshot(`handoff-${name}-${theme}`);
  }
}

async function post() {
  await clickTitle("Post Handoff Comment");
  await editor.clickDialog("Run");
}

async function replaceInDraft(pattern, text) {
  const { index, 0: found } = pattern.exec(draft().getText());
  const range = new vscode.Range(draft().positionAt(index), draft().positionAt(index + found.length));
  await vscode.window.activeTextEditor.edit((edit) => edit.replace(range, text));
}

describe("the handoff", () => {
  let linear, issue, repository, start, branch;

  async function generate(choice?) {
    await editor.runFromPalette("Premerge: Generate Handoff Comment");
    if (choice) await editor.pick(choice);
    await editor.waitUntil(() => vscode.window.activeTextEditor && draft().fileName.endsWith(`${branch}.handoff.md`));
  }

  async function completeDraft() {
    await generate();
    await replaceInDraft(/\[Fill in.*/, "Try negative totals.");
    await draft().save();
  }

  const report = (...findings) => repository.write({ ".git/findings.json": JSON.stringify(findings) });

  before(async () => {
    await editor.activateExtension();
    repository = editor.workspaceRepository();
    start = repository.git("rev-parse", "HEAD");
    linear = await StandInLinear.start();
    process.env.PREMERGE_LINEAR_API_URL = linear.url;
  });
  after(() => linear.stop());

  // Each test has an issue and a branch of its own, and so its own draft.
  beforeEach(async () => {
    await vscode.workspace.saveAll();
    for (const command of ["workbench.action.closeAllEditors", "notifications.clearAll"]) {
      await vscode.commands.executeCommand(command);
    }
    const description = "## Acceptance criteria\n- A cart of 1.005 shows 1.01\n- The receipt shows the same total";
    issue = linear.addIssue({ title: "Totals show fractions of a cent", description });
    branch = `${issue.identifier.toLowerCase()}-totals`;
    repository.git("switch", "--quiet", "--create", branch, start);
    repository.git("branch", "--force", "main", `${start}^`);
    report();
    linear.requests.length = 0;
    linear.beforeRequest = () => undefined;
    process.env.LINEAR_API_KEY = LINEAR_KEY;
  });

  it("drafts with no account, and with the issue once a key is stored", async () => {
    delete process.env.LINEAR_API_KEY;
    await generate();
    await editor.notified("no Linear API key");
    await editor.eventually(() => assert.match(draft().getText(), /Round totals to cents/));

    await editor.runFromPalette("Premerge: Set Linear API Key…");
    await editor.page.locator(".quick-input-box input[type=password]").waitFor();
    await editor.answerInput(LINEAR_KEY);
    await editor.notified("key is stored");
    await generate();
    await editor.eventually(() => assert.match(draft().getText(), /\[ \] A cart of 1\.005 shows 1\.01/));
    await editor.eventually(() => assert.equal(prompts().length, 1));
    await vscode.commands.executeCommand("premerge.removeLinearKey");
    await vscode.commands.executeCommand("notifications.clearAll");
    await screenshots("draft");
    assert.deepEqual(linear.writes, []);
    assert.equal(repository.git("status", "--porcelain"), "");
  });

  it("refuses to post with its one prompt left, and selects it for typing over", async () => {
    await generate();
    await editor.eventually(() => assert.equal(prompts().length, 1));
    await clickTitle("Post Handoff Comment");
    await editor.notified("1 prompt left");
    await editor.page.keyboard.insertText("Buy three items.");
    await editor.eventually(() => assert.deepEqual(prompts(), []));
  });

  it("keeps the edited draft on disk, and offers it again", async () => {
    await generate();
    await replaceInDraft(/\[Fill in.*/, "Try negative totals.");
    const [text, path] = [draft().getText(), draft().fileName];
    await generate("Continue the draft");
    await vscode.commands.executeCommand("workbench.action.closeAllEditors");
    assert.equal(readFileSync(path, "utf8"), text);
    await generate("Continue the draft");
    assert.equal(draft().getText(), text);
  });

  it("refuses by name a draft that is not UTF-8, and leaves its bytes alone", async () => {
    await generate();
    const path = draft().fileName;
    const bytes = Buffer.from(
      draft()
        .getText()
        .replace(/\[Fill in.*/, "Try the café's menu."),
      "latin1",
    );
    writeFileSync(path, bytes);
    await vscode.env.clipboard.writeText("Nothing yet");
    for (const button of ["Copy Handoff Comment", "Post Handoff Comment"]) {
      await vscode.commands.executeCommand("notifications.clearAll");
      await clickTitle(button);
      await editor.notified(`${branch}.handoff.md is not UTF-8 text. Save it as UTF-8.`);
    }
    assert.deepEqual([readFileSync(path), linear.writes], [bytes, []]);
    assert.equal(await vscode.env.clipboard.readText(), "Nothing yet");
  });

  it("copies the comment, without its empty parts and with the text below the footer", async () => {
    await completeDraft();
    await replaceInDraft(/$/, "\nThanks for looking.\n");
    await clickTitle("Copy Handoff Comment");
    await editor.clickDialog("Run");
    await editor.notified("ready to paste");
    const copied = await vscode.env.clipboard.readText();
    assert.match(copied, /Try negative totals[^]*Thanks for looking[^]*Posted by Premerge/);
    assert.doesNotMatch(copied, /Deviations|Surprises|Optional/);
    assert.deepEqual(linear.writes, []);
  });

  it("says where it will write, what will change and that HEAD moved, then posts and moves the issue", async () => {
    await completeDraft();
    const head = repository.commit({ "docs/receipts.md": "Receipts round too.\n" }, "Document receipts");
    await post();
    await editor.dialog().getByText("Post the handoff comment").waitFor();
    await screenshots("confirm");
    assert.deepEqual(linear.writes, []);
    assert.match(await editor.clickDialog("Post"), /Linear issue ENG-\d[^]*In Progress → In Review[^]*HEAD moved/);
    await editor.notified("Handed off");
    assert.equal(issue.state, "In Review");
    assert.equal(issue.comments.length, 1);
    assert.match(issue.comments[0].body, new RegExp(`Try negative totals[^]*Document receipts[^]*${head}\`$`));

    await post();
    await editor.notified("Already handed off");
    assert.equal(issue.comments.length, 1);
  });

  it("updates the comment when a corrected draft is posted", async () => {
    await completeDraft();
    await post();
    await editor.clickDialog("Post");
    await editor.notified("Handed off");
    await replaceInDraft(/negative/, "empty");
    await post();
    await editor.clickDialog("Update");
    await editor.notified("has the updated comment");
    assert.deepEqual(
      issue.comments.map(({ body }) => /Try \w+/.exec(body)[0]),
      ["Try empty"],
    );
  });

  it("says what went out when it is cancelled half-way", async () => {
    await completeDraft();
    const cancelled = new Promise((done) => {
      linear.beforeRequest = async ({ isWrite }) => {
        if (isWrite && issue.comments.length > 0) await editor.clickNotification("Handing off", "Cancel").then(done);
      };
    });
    await post();
    await editor.clickDialog("Post");
    await cancelled;
    await editor.notified("Before it stopped, it posted the handoff comment.");
  });

  it("lists what stops it, and halts on confirmation", async () => {
    await completeDraft();
    issue.state = "In Review";
    report({ file: "src/cart.js", line: 2, title: "round is not defined", fixFiles: ["src/cart.js"] });
    await post();
    await editor.dialog().getByText("src/cart.js:2 round is not defined").waitFor();
    await editor.screenshot("handoff-stopped");
    await editor.page.keyboard.press("Escape");

    report({ file: "src/receipt.js", line: 10, title: "Receipts add up unrounded prices", breaksAcceptance: true });
    await post();
    await editor.dialog().getByText("Halt for 1 finding").waitFor();
    await screenshots("halt");
    await editor.clickDialog("Halt");
    await editor.notified("Halted");
    assert.deepEqual([issue.state, issue.comments.length, linear.relations.length], ["In Progress", 1, 1]);
  });

  it("asks where to post when nothing is configured, and refuses another branch's draft", async () => {
    await completeDraft();
    repository.git("switch", "--quiet", "main");
    repository.commit({ ".premerge.yml": null });
    await clickTitle("Post Handoff Comment");
    await editor.notified(`This draft is for ${branch}`);

    repository.git("switch", "--quiet", "-");
    await clickTitle("Post Handoff Comment");
    await editor.pick("Linear issue");
    await editor.clickDialog("Post");
    await editor.notified("Handed off");
    assert.deepEqual([issue.state, issue.comments.length], ["In Review", 1]);
  });

  it("keeps a copy of the edited draft when a new one is started", async () => {
    await completeDraft();
    await generate("Start a new draft");
    await editor.eventually(() => assert.match(draft().getText(), /^\[Fill in:/m));
    assert.doesNotMatch(draft().getText(), /Try negative totals/);
    await editor.clickNotification("earlier draft is kept", "Open Earlier Draft");
    await editor.eventually(() => assert.match(draft().getText(), /Try negative totals/));
  });
});

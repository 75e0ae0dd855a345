import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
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

async function generate(choice?) {
  await editor.runFromPalette("Premerge: Generate Handoff Comment");
  if (choice) await editor.pick(choice);
  await editor.waitUntil(() => draft().fileName.endsWith("eng-1-round-totals.handoff.md"));
}

async function post() {
  await clickTitle("Post Handoff Comment");
  await editor.clickDialog("Run");
}

describe("the handoff", () => {
  let linear, issue, repository;

  before(async () => {
    await editor.activateExtension();
    repository = editor.workspaceRepository();
    linear = await StandInLinear.start();
    const description = "## Acceptance criteria\n- A cart of 1.005 shows 1.01\n- The receipt shows the same total";
    issue = linear.addIssue({ title: "Totals show fractions of a cent", description });
    process.env.PREMERGE_LINEAR_API_URL = linear.url;
  });
  beforeEach(() => vscode.commands.executeCommand("notifications.clearAll"));
  after(() => linear.stop());

  it("drafts with no account, and with the issue once a key is stored", async () => {
    await generate();
    await editor.notified("no Linear API key");
    assert.match(draft().getText(), /Round totals to cents/);

    await editor.runFromPalette("Premerge: Set Linear API Key…");
    await editor.page.locator(".quick-input-box input[type=password]").waitFor();
    await editor.answerInput(LINEAR_KEY);
    await editor.notified("key is stored");
    await generate();
    await editor.eventually(() => assert.match(draft().getText(), /\[ \] A cart of 1\.005 shows 1\.01/));
    await editor.eventually(() => assert.equal(prompts().length, 4));
    await vscode.commands.executeCommand("notifications.clearAll");
    await screenshots("draft");
    assert.deepEqual(linear.writes, []);
    assert.equal(repository.git("status", "--porcelain"), "");
  });

  it("refuses to post with a prompt left, and selects it for typing over", async () => {
    await clickTitle("Post Handoff Comment");
    await editor.notified("4 prompts left");
    await editor.page.keyboard.insertText("None.");
    await editor.eventually(() => assert.equal(prompts().length, 3));
    await vscode.window.activeTextEditor.edit((edit) => {
      for (const { range } of prompts()) edit.replace(range, "Nothing but negative totals.");
    });
    await editor.eventually(() => assert.deepEqual(prompts(), []));
  });

  it("keeps the edited draft on disk, and offers it again", async () => {
    const [text, path] = [draft().getText(), draft().fileName];
    await generate("Continue the draft");
    await vscode.commands.executeCommand("workbench.action.closeAllEditors");
    assert.equal(readFileSync(path, "utf8"), text);
    await generate("Continue the draft");
    assert.equal(draft().getText(), text);
  });

  it("copies the comment without writing to the tracker", async () => {
    await clickTitle("Copy Handoff Comment");
    await editor.clickDialog("Run");
    await editor.notified("ready to paste");
    assert.match(await vscode.env.clipboard.readText(), /Nothing but negative totals[^]*Posted by Premerge/);
    assert.deepEqual(linear.writes, []);
  });

  it("says where it will write, what will change and that HEAD moved, then posts and moves the issue", async () => {
    const head = repository.commit({ "docs/receipts.md": "Receipts round too.\n" }, "Document receipts");
    await post();
    await editor.dialog().getByText("Post the handoff comment").waitFor();
    await screenshots("confirm");
    assert.deepEqual(linear.writes, []);
    assert.match(await editor.clickDialog("Post"), /Linear issue ENG-1[^]*In Progress → In Review[^]*HEAD moved/);
    await editor.notified("Handed off");
    assert.equal(issue.state, "In Review");
    assert.equal(issue.comments.length, 1);
    assert.match(issue.comments[0].body, new RegExp(`Nothing but negative totals[^]*Document receipts[^]*${head}\`$`));

    await post();
    await editor.notified("Already handed off");
    assert.equal(issue.comments.length, 1);
  });

  it("lists what stops it, and halts on confirmation", async () => {
    const report = (finding) => repository.write({ ".git/findings.json": JSON.stringify([finding]) });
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
    assert.deepEqual([issue.state, issue.comments.length, linear.relations.length], ["In Progress", 2, 1]);
  });

  it("asks where to post when nothing is configured, and refuses another branch's draft", async () => {
    repository.git("switch", "--quiet", "main");
    repository.commit({ ".premerge.yml": null });
    await clickTitle("Post Handoff Comment");
    await editor.notified("This draft is for eng-1-round-totals");

    repository.git("switch", "--quiet", "-");
    await clickTitle("Post Handoff Comment");
    await editor.pick("Linear issue");
    await editor.clickDialog("Move");
    await editor.notified("Handed off");
    assert.deepEqual([issue.state, issue.comments.length], ["In Review", 2]);
  });

  it("keeps a copy of the edited draft when a new one is started", async () => {
    await generate("Start a new draft");
    await editor.eventually(() => assert.match(draft().getText(), /^\[Fill in:/m));
    assert.doesNotMatch(draft().getText(), /Nothing but negative totals/);
    await editor.clickNotification("earlier draft is kept", "Open Earlier Draft");
    await editor.eventually(() => assert.match(draft().getText(), /Nothing but negative totals/));
  });
});

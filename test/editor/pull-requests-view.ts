import assert from "node:assert/strict";
import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import * as vscode from "vscode";
import { StandInGitHub } from "../support/github";
import * as editor from "./support";

export const VIEW = "Pull Requests";
export const TEST = 'it("adds", () => {\n  expect(add(1, 2)).toBe(3);\n});\n';
export const SKIPPED = { "test/add.test.js": TEST.replace("it(", "it.skip(") };

const { executeCommand } = vscode.commands;

export const row = (text) => editor.treeRow(text, VIEW);
export const refresh = () => executeCommand("premerge.refreshPullRequests");
export const pane = () =>
  editor.page.locator(".sidebar .pane", { has: editor.page.locator(".title", { hasText: VIEW }) });

export const showsRow = (pattern) => editor.showsRows(pattern, VIEW);

/** The rows from top to bottom, each pull request by its number alone. */
export const showsOutline = (expected) =>
  editor.eventually(async () => {
    const short = (text) => /^#\d+|^May weaken tests/.exec(text)?.[0] ?? text;
    assert.equal((await editor.treeRows(VIEW)).map(short).join(", "), expected);
  });

/** Only rows that are on screen exist in the page, so the view gets the whole side bar. */
export async function showViewAlone(title = VIEW) {
  await editor.showSidebar("Premerge");
  const headers = editor.page.locator(".sidebar .pane-header");
  await headers.filter({ hasText: title }).waitFor();
  // Views come and go with the branch, so each is found anew.
  const named = { has: editor.page.locator(".title").getByText(title, { exact: true }) };
  const expanded = (state) => headers.and(editor.page.locator(`[aria-expanded="${state}"]`));
  const wrong = expanded(false)
    .filter(named)
    .or(expanded(true).filter({ hasNot: named.has }));
  await editor.eventually(async () => {
    if ((await wrong.count()) > 0) await wrong.first().press("Enter", { timeout: 5000 });
    assert.equal(await wrong.count(), 0);
  });
}

/** Integrity marks fill in behind the list, and each redraws it. After the last one the rows hold still. */
export function marksFilledIn() {
  return editor.page.getByRole("treeitem", { name: "not checked yet" }).first().waitFor({ state: "detached" });
}

export async function pollEvery(seconds) {
  const settings = () => vscode.workspace.getConfiguration("premerge.pullRequests");
  await settings().update("refreshSeconds", seconds, vscode.ConfigurationTarget.Global);
  await editor.eventually(() => assert.equal(settings().get("refreshSeconds"), seconds));
}

/** A record that the extension keeps of a pull request, as it is on disk. */
export function storedFile(kind, { nameWithOwner }, number) {
  const storage = join(process.env.PREMERGE_USER_DATA, "User", "globalStorage", "premerge.premerge");
  const path = join(storage, kind, "github.com", nameWithOwner, `${number}.json`);
  return existsSync(path) ? JSON.parse(readFileSync(path, "utf8")) : undefined;
}

/** Call in a `describe`: each test finds a new, empty repository on GitHub as the origin of the first folder. */
export function useHostedRepository() {
  const current = {};
  let made = 0;
  before(async () => {
    current.github = await StandInGitHub.start();
    current.local = editor.workspaceRepository();
    current.local.git("checkout", "--quiet", "main");
    current.local.commit({ "test/add.test.js": TEST });
    await editor.activateExtension();
    await editor.showSidebar("Premerge");
  });
  beforeEach(async () => {
    const { github, local } = current;
    Object.assign(process.env, github.env);
    local.git("checkout", "--quiet", "--force", "main");
    current.repository = github.addRepository(`acme/shop${++made}`);
    current.repository.attach(local);
    local.git("push", "--quiet", "origin", "main");
    await pollEvery(0);
    await refresh();
    await pane().getByText("No pull request is open").waitFor();
    await showViewAlone();
  });
  afterEach(async () => {
    const { github } = current;
    github.heal();
    github.deniedFields.clear();
    github.beforeRequest = () => undefined;
    await executeCommand("workbench.action.closeAllEditors");
    await executeCommand("premerge.clearPullRequestFilter");
    assert.deepEqual(github.writes, []);
  });
  after(() => current.github.stop());
  return current;
}

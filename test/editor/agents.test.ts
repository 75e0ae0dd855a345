import assert from "node:assert/strict";
import { existsSync } from "node:fs";
import { join } from "node:path";
import * as vscode from "vscode";
import { attempt, skipped, sound } from "../hooks/support";
import * as editor from "./support";

async function listedServers() {
  void vscode.commands.executeCommand("workbench.mcp.listServer");
  const list = editor.page.locator(".quick-input-widget");
  await list.getByText("Add Server").waitFor();
  const text = await list.innerText();
  await editor.resetWindow();
  return text;
}

async function setUpHook(target, action, notice) {
  await editor.runFromPalette("Premerge: Set Up Agent or Git Hook");
  await editor.pick(target);
  await editor.pick(action);
  await editor.notified(notice);
}

describe("coding agents", () => {
  let untrustedServers;
  before(async () => {
    await editor.activateExtension();
    untrustedServers = await listedServers();
    await editor.grantTrust();
    await editor.eventually(async () => assert.match(await listedServers(), /Premerge/));
  });

  afterEach(async () => {
    editor.workspaceRepository().write(sound("cart"));
    await editor.resetWindow();
  });

  it("get an MCP server that starts, in a trusted workspace only", async () => {
    assert.doesNotMatch(untrustedServers, /Premerge/);
    void vscode.commands.executeCommand("workbench.mcp.listServer");
    await editor.pick("Premerge");
    await editor.pick("Start Server");
    await editor.eventually(() => assert.equal(vscode.lm.tools.filter(({ name }) => /premerge/.test(name)).length, 4));
  });

  it("get a hook that runs outside the extension's folder, with no Node on the PATH", async () => {
    const repository = editor.workspaceRepository();
    await setUpHook("Claude Code", "Install for me", "Claude Code hook is now in .claude/settings.local.json");
    await editor.screenshot("hook-installed");
    const { hooks } = JSON.parse(repository.read(".claude/settings.local.json"));
    const fire = (event) => {
      const { command } = hooks[event][0].hooks[0];
      assert.ok(!command.includes(vscode.extensions.getExtension("premerge.premerge").extensionPath));
      const input = JSON.stringify({ hook_event_name: event, session_id: "one", cwd: repository.root });
      const env = { ...process.env, PATH: attempt(".", "git", ["--exec-path"]).stdout.trim() };
      return JSON.parse(attempt(repository.root, "/bin/sh", ["-c", command], { input, env }).stdout);
    };
    fire("UserPromptSubmit");
    repository.write(skipped("cart"));
    assert.equal(fire("Stop").decision, "block");
    await setUpHook("Claude Code", "Remove mine", "is removed");
    assert.ok(!existsSync(join(repository.root, ".claude/settings.local.json")));
  });

  it("cannot commit a skipped test past the git hook", async () => {
    const repository = editor.workspaceRepository();
    await setUpHook("git", "Install for me", "git hook is now in");
    repository.write(skipped("cart"));
    assert.throws(() => repository.git("commit", "--all", "--message", "Skip"), /test-skipped/);
  });
});

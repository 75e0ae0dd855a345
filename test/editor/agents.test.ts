import assert from "node:assert/strict";
import { existsSync, readFileSync } from "node:fs";
import { homedir, userInfo } from "node:os";
import { join, resolve } from "node:path";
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

  for (const [agent, file, prompt, stop, blockIn] of [
    ["Claude Code", ".claude/settings.local.json", "UserPromptSubmit", "Stop", (reply) => reply.reason],
    [
      "VS Code",
      ".github/hooks/premerge.local.json",
      "UserPromptSubmit",
      "Stop",
      (reply) => reply.hookSpecificOutput.reason,
    ],
    ["Cursor", join(homedir(), ".cursor/hooks.json"), "beforeSubmitPrompt", "stop", (reply) => reply.followup_message],
  ]) {
    it(`get a ${agent} hook that runs outside the extension's folder, with no Node on the PATH`, async () => {
      const repository = editor.workspaceRepository();
      assert.notEqual(homedir(), userInfo().homedir, "The hook must not go in the developer's own settings");
      await setUpHook(agent, "Install for me", `${agent} hook is now in ${file}`);
      await editor.screenshot(`hook-${agent.replace(" ", "-").toLowerCase()}`);
      const path = resolve(repository.root, file);
      const { hooks } = JSON.parse(readFileSync(path, "utf8"));
      const fire = (event) => {
        const [entry] = hooks[event];
        const { command } = entry.hooks?.[0] ?? entry;
        assert.ok(!command.includes(vscode.extensions.getExtension("premerge.premerge").extensionPath));
        const place =
          agent === "Cursor"
            ? { conversation_id: "one", workspace_roots: [repository.root] }
            : { session_id: "one", cwd: repository.root };
        const input = JSON.stringify({ hook_event_name: event, ...place });
        const env = { ...process.env, PATH: attempt(".", "git", ["--exec-path"]).stdout.trim() };
        return JSON.parse(attempt(repository.root, "/bin/sh", ["-c", command], { input, env }).stdout);
      };
      fire(prompt);
      repository.write(skipped("cart"));
      assert.match(blockIn(fire(stop)), /test-skipped/);
      await setUpHook(agent, "Remove mine", "is removed");
      assert.ok(!existsSync(path));
    });
  }

  it("cannot commit a skipped test past the git hook", async () => {
    const repository = editor.workspaceRepository();
    await setUpHook("git", "Install for me", "git hook is now in");
    repository.write(skipped("cart"));
    assert.throws(() => repository.git("commit", "--all", "--message", "Skip"), /test-skipped/);
  });
});

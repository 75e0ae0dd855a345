import assert from "node:assert/strict";
import * as vscode from "vscode";
import { CREDENTIALS } from "./git.workspace";
import * as editor from "./support";

describe("git in the editor", () => {
  let api;
  before(async () => {
    await editor.activateExtension();
    api = (await vscode.extensions.getExtension("vscode.git").activate()).getAPI(1);
    await editor.waitUntil(() => api.repositories[0]?.state.HEAD);
  });

  afterEach(editor.resetWindow);

  it("fetches the base with VS Code's credentials", async () => {
    const provider = api.registerCredentialsProvider({ getCredentials: () => CREDENTIALS });
    await editor.runFromPalette("Premerge: Check Rebase");
    await editor.notified("The branch is 1 commit behind origin/main and merges cleanly");
    provider.dispose();
  });

  it("keeps a chosen base through a rename of the branch, until Automatic is chosen", async () => {
    const repository = editor.workspaceRepository();
    const choose = async (label) => {
      await editor.runFromPalette("Premerge: Choose Base…");
      await editor.pick(label);
    };
    const reviewedAgainst = async (branch, base) => {
      await vscode.commands.executeCommand("premerge.reviewBranch");
      await (await editor.webview(`Review: ${branch}`)).getByText(base).first().waitFor();
    };
    await choose("origin/release");
    await reviewedAgainst("feature", "origin/release");
    repository.git("branch", "--move", "renamed");
    await api.repositories[0].status();
    await reviewedAgainst("renamed", "origin/release");
    await choose("Automatic");
    await reviewedAgainst("renamed", "origin/main");
    assert.doesNotMatch(repository.git("config", "--list"), /premergebase/);
  });
});

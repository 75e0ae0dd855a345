import assert from "node:assert/strict";
import * as vscode from "vscode";
import * as editor from "./support";

async function cardOf(signal) {
  await editor.activateExtension();
  await vscode.commands.executeCommand("premerge.reviewBranch");
  return (await editor.webview("Review: feature")).locator(`[data-signal=${signal}]`);
}

describe("the signals of an ordinary change", () => {
  for (const signal of ["task-context", "scope-spread", "test-coverage-balance"]) {
    it(`leave ${signal} clear`, async () => {
      await (await cardOf(signal)).getByText("Clear", { exact: true }).waitFor();
    });
  }

  it("say which one the base's configuration turns off", async () => {
    const card = await cardOf("dependency-surface");
    await card.getByText("Off", { exact: true }).waitFor();
    assert.match(await card.innerText(), /Turned off by review\.disabledSignals/);
    await editor.screenshot("signal-off");
  });
});

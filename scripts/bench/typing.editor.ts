import { setTimeout as delay } from "node:timers/promises";
import * as vscode from "vscode";
import { TYPING_PAUSE_MS } from "../../src/editor/review/branch-session";
import * as editor from "../../test/editor/support";
import { quickFixes, replaceText, squiggles } from "../../test/editor/support/squiggles";
import { median } from "./support";

export default async function measureTyping() {
  await editor.activateExtension();
  await editor.waitUntil(() => squiggles().length === 1);
  const activation = await activationTime();
  const { document } = await editor.openFile("a.test.ts");
  const toggleSkip = (round) => {
    const [running, skipped] = ['it("totals order orders-200"', 'it.skip("totals order orders-200"'];
    return round % 2 === 0 ? replaceText(document, running, skipped) : replaceText(document, skipped, running);
  };

  const latencies = [];
  for (let round = 0; round < 20; round++) {
    await delay(300);
    const shown = timeOfSquiggles(round % 2 === 0 ? 2 : 1);
    const typed = timeOfEdit();
    await toggleSkip(round);
    latencies.push((await shown) - (await typed) - TYPING_PAUSE_MS);
  }

  const memoryAfterEdits = async (first, last) => {
    const samples = [];
    for (let round = first; round < last; round++) {
      await replaceText(document, /id: "orders-300[^"]*"/, `id: "orders-300-${round}"`);
      // Asking for fixes analyses the buffer at once, so every edit counts without waiting out the pause.
      await quickFixes(document.uri);
      samples.push(process.memoryUsage.rss() / 2 ** 20);
    }
    return median(samples.slice(-100));
  };
  const memoryBefore = await memoryAfterEdits(0, 200);
  return { activation, latency: median(latencies), memoryBefore, memoryAfter: await memoryAfterEdits(200, 1200) };
}

/** The editor's own figure: loading the code plus calling `activate`. */
async function activationTime() {
  await vscode.commands.executeCommand("workbench.action.showRuntimeExtensions");
  const row = editor.page.locator(".runtime-extensions-editor .monaco-list-row", { hasText: /^Premerge\s*\d/ });
  const text = await row.locator(".activation-time").innerText();
  await vscode.commands.executeCommand("workbench.action.closeActiveEditor");
  return Number(/(\d+)\s*ms/.exec(text)[1]);
}

// The editor shows diagnostics at once, but delays its own event about them by 50 ms.
async function timeOfSquiggles(amount) {
  while (squiggles().length !== amount) await delay(2);
  return performance.now();
}

function timeOfEdit() {
  return new Promise((resolve) => {
    const subscription = vscode.workspace.onDidChangeTextDocument(() => {
      subscription.dispose();
      resolve(performance.now());
    });
  });
}

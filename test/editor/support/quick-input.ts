import assert from "node:assert/strict";
import * as vscode from "vscode";
import { page } from "./page";
import { actUntil, eventually, waitUntil } from "./wait";

const { executeCommand } = vscode.commands;

// The palette, every quick pick and every input box take turns in one widget.
const widget = () => page.locator(".quick-input-widget:visible");
const labelled = (label, exact) => widget().locator(".label-name:visible").getByText(label, { exact }).first();

/** What the widget holds now. `text` is undefined when it is closed. */
async function state() {
  // Messages keep their order, so after two round trips the extension has seen the last key and the window its answer.
  for (const trip of [1, 2]) await executeCommand("setContext", "premergeTests.roundTrip", trip);
  return widget().evaluateAll(([shown]) => ({
    text: shown?.querySelector<HTMLInputElement>(".quick-input-box input").value,
    refused: Boolean(shown?.querySelector(".monaco-inputbox.error")),
  }));
}

export function closeQuickInput() {
  return actUntil(
    () => executeCommand("workbench.action.closeQuickOpen"),
    async () => (await state()).text === undefined,
  );
}

/** Runs a command as a user does, by its full title, such as "View: Close All Editors". */
export async function runFromPalette(title) {
  // The palette lists the commands that are enabled when it opens, so each try opens it anew.
  await eventually(async () => {
    await closeQuickInput();
    await executeCommand("workbench.action.quickOpen", `>${title}`);
    await labelled(title, true).waitFor({ timeout: 5000 });
  });
  await labelled(title, true).click();
  await waitUntil(async () => (await state()).text !== `>${title}`);
}

/** Chooses the item of the open quick pick whose label contains this text. */
export async function pick(label) {
  await labelled(label, false).click();
  await state();
}

/** Types into the input box once it is ready, and returns when the box has taken or refused the answer. */
export async function answerInput(text) {
  const input = widget().locator(".quick-input-box input");
  await eventually(async () => {
    await input.fill(text, { timeout: 5000 });
    assert.equal((await state()).text, text);
  });
  await actUntil(
    async () => (await state()).text === text && input.press("Enter", { timeout: 5000 }),
    async () => {
      const now = await state();
      return now.text !== text || now.refused;
    },
  );
}

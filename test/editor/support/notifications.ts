import * as vscode from "vscode";
import { page } from "./page";
import { eventually, PATIENCE } from "./wait";

const { executeCommand } = vscode.commands;

const shown = (text) => page.locator(".notification-list-item:visible", { hasText: text }).first();

/** The editor shows at most three toasts in 800 ms, and a fast machine gets there. The rest are only in the list. */
async function bringIntoView(text, timeout) {
  const lookInList = async () => {
    await executeCommand("notifications.showList");
    await shown(text).waitFor({ timeout: 1000 });
  };
  await eventually(
    async () => {
      await executeCommand("notifications.hideList");
      await shown(text).waitFor({ timeout: 3000 }).catch(lookInList);
    },
    { timeout },
  );
}

/** Waits for a notification that contains this text. */
export async function notified(text, { timeout = PATIENCE } = {}) {
  await bringIntoView(text, timeout);
  await executeCommand("notifications.hideList");
}

export const notificationGone = (text) => shown(text).waitFor({ state: "hidden" });

export async function clickNotification(text, button) {
  await bringIntoView(text, PATIENCE);
  await shown(text).getByRole("button", { name: button, exact: true }).click();
  await executeCommand("notifications.hideList");
}

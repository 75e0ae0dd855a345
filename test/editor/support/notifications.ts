import * as vscode from "vscode";
import { page } from "./page";
import { eventually, PATIENCE } from "./wait";

const { executeCommand } = vscode.commands;

const shown = (text) => page.locator(".notification-list-item:visible", { hasText: text }).first();

/** The editor shows at most three toasts in 800 ms, and a fast machine gets there. The rest are only in the list. */
function bringIntoView(text, timeout) {
  const lookInList = async () => {
    await executeCommand("notifications.showList");
    return shown(text).innerText({ timeout: 1000 });
  };
  return eventually(
    async () => {
      await executeCommand("notifications.hideList");
      return shown(text).innerText({ timeout: 3000 }).catch(lookInList);
    },
    { timeout },
  );
}

/** Waits for a notification that contains this text, and returns all that it says. */
export async function notified(text, { timeout = PATIENCE } = {}) {
  const said = await bringIntoView(text, timeout);
  await executeCommand("notifications.hideList");
  return said;
}

export const notificationGone = (text) => shown(text).waitFor({ state: "hidden" });

export async function clickNotification(text, button) {
  await bringIntoView(text, PATIENCE);
  await shown(text).getByRole("button", { name: button, exact: true }).click();
  await executeCommand("notifications.hideList");
}

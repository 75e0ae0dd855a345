import { resolve } from "node:path";
import { chromium, type Locator, type Page } from "playwright-core";
import { PATIENCE, waitUntil } from "./wait";

export const VIEWPORT = { width: 1280, height: 800 };

/** The window that this suite runs in. It is set before the suite loads. */
export let page: Page;

export async function attachToWindow(debuggingAddress) {
  const browser = await chromium.connectOverCDP(debuggingAddress, { timeout: 4 * PATIENCE });
  const [context] = browser.contexts();
  page = await waitUntil(() => context.pages().find((candidate) => /workbench|^http/.test(candidate.url())));
  // Otherwise the browser asks, and reading the clipboard never returns. The desktop editor has no such permission.
  if (page.url().startsWith("http")) await context.grantPermissions(["clipboard-read", "clipboard-write"]);
  page.setDefaultTimeout(PATIENCE);
  await page.setViewportSize(VIEWPORT);
  await page.locator(".monaco-workbench").waitFor();
}

/** Opens the same workspace in a second window, which runs no suite and may be reloaded. Only a browser can. */
export async function inSecondWindow(act: (second: Page) => Promise<unknown>) {
  const url = new URL(page.url());
  url.searchParams.delete("payload");
  const second = await page.context().newPage();
  try {
    await second.goto(url.href);
    await act(second);
  } catch (error) {
    await screenshot("second-window", second);
    throw error;
  } finally {
    await second.close();
    await page.bringToFront();
  }
}

/** Saves the window, or one element, as `out/screenshots/NAME.png` and returns that path. */
export async function screenshot(name, subject: Page | Locator = page) {
  const path = resolve(__dirname, "../../../out/screenshots", `${name}.png`);
  await subject.screenshot({ path });
  return path;
}

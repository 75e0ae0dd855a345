import axe from "axe-core";
import type { FrameLocator } from "playwright-core";
import { page } from "./page";
import { waitUntil } from "./wait";

/** The content of the visible webview whose tab title contains this text or matches this pattern. */
export function webview(title: string | RegExp): Promise<FrameLocator> {
  const matches = (text) => (typeof title === "string" ? text.includes(title) : title.test(text));
  const seen = new Set();
  return waitUntil(async () => {
    for (const host of await page.locator("iframe.webview:visible").all()) {
      const name = await host.getAttribute("name", { timeout: 1000 });
      const content = page.frameLocator(`iframe.webview[name="${name}"]`).locator("#active-frame");
      const text = (await content.count()) > 0 ? await content.getAttribute("title", { timeout: 1000 }) : null;
      if (text !== null && matches(text)) return content.contentFrame();
      if (text !== null) seen.add(text);
    }
    throw new Error(`No webview is titled ${title}. Seen: ${[...seen].join(", ") || "none"}.`);
  });
}

/** What axe finds wrong with a webview in the current theme, one line for each element. */
export async function accessibilityViolations(frame: FrameLocator): Promise<string[]> {
  const root = frame.locator(":root");
  // A webview is transparent over the editor's background, and axe would take that for white.
  await root.evaluate((element) => (element.style.backgroundColor = "var(--vscode-editor-background)"));
  const content = await (await root.elementHandle()).ownerFrame();
  // Evaluating goes through the debugger, so the webview's content security policy can stay as it is.
  await content.evaluate(axe.source);
  const { violations } = await content.evaluate("axe.run(document, { resultTypes: ['violations'] })");
  return violations.flatMap(({ id, nodes }) => nodes.map((node) => `${id}: ${node.html}\n${node.failureSummary}`));
}

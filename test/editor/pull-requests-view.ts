import * as editor from "./support";

export const VIEW = "Pull Requests";

export const row = (text) => editor.treeRow(text, VIEW);

/** Only rows that are on screen exist in the page, so the view gets the whole side bar. */
export async function showViewAlone() {
  await editor.showSidebar("Premerge");
  const headers = editor.page.locator(".sidebar .pane-header");
  await headers.filter({ hasText: VIEW }).waitFor();
  for (const header of await headers.filter({ hasNotText: VIEW }).all()) {
    if ((await header.getAttribute("aria-expanded")) === "true") await header.press("Enter");
  }
}

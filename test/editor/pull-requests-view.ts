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

/** Integrity marks fill in behind the list, and each redraws it. After the last one the rows hold still. */
export function marksFilledIn() {
  return editor.page.getByRole("treeitem", { name: "is not checked yet" }).first().waitFor({ state: "detached" });
}

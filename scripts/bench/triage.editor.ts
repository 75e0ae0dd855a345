import assert from "node:assert/strict";
import { setTimeout as delay } from "node:timers/promises";
import * as vscode from "vscode";
import { showViewAlone, VIEW } from "../../test/editor/pull-requests-view";
import * as editor from "../../test/editor/support";
import { longestBlockDuring } from "./event-loop";

/** The first listing, ten seconds of integrity marks filling in, and a regrouping of every row. */
export default async function measureLongList() {
  await editor.activateExtension();
  await showViewAlone();
  await editor.page.getByText("No remote of this repository is on GitHub").waitFor();
  await delay(3000);
  const idleBlock = await longestBlockDuring(() => delay(3000));

  editor.workspaceRepository().git("remote", "add", "origin", "https://github.com/acme/shop.git");
  const start = performance.now();
  let duration, regrouping;
  const longestBlock = await longestBlockDuring(async () => {
    await vscode.commands.executeCommand("premerge.refreshPullRequests");
    await editor.treeRow(/Your review is requested\s*200/).waitFor({ timeout: 180_000 });
    duration = performance.now() - start;
    await delay(10_000);
    const asked = performance.now();
    await vscode.commands.executeCommand("premerge.groupByVerdict");
    const topRow = async () => (await editor.treeRows(VIEW))[0];
    await editor.eventually(async () => assert.equal(await topRow(), "Clean 1000"));
    regrouping = performance.now() - asked;
  });
  return { idleBlock, longestBlock, duration, regrouping };
}

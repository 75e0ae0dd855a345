import { setTimeout as delay } from "node:timers/promises";
import * as vscode from "vscode";
import * as editor from "../../test/editor/support";
import { squiggles } from "../../test/editor/support/squiggles";
import { longestBlockDuring } from "./event-loop";

export default async function measureLargeReview() {
  await editor.activateExtension();
  await editor.showSidebar("Premerge");
  await editor.treeRow("No changes against main").waitFor();
  await editor.runFromPalette("Premerge: Review Current Branch");
  await delay(5000);
  const idleBlock = await longestBlockDuring(() => delay(3000));

  editor.workspaceRepository().git("branch", "--force", "main", "HEAD^");
  const start = performance.now();
  let duration;
  const longestBlock = await longestBlockDuring(async () => {
    await vscode.commands.executeCommand("premerge.refreshBranch");
    await editor.waitUntil(() => squiggles().length === 300, { timeout: 300_000 });
    duration = performance.now() - start;
    await delay(1000);
  });
  return { idleBlock, longestBlock, duration };
}

import { setTimeout as delay } from "node:timers/promises";
import * as vscode from "vscode";
import * as editor from "../../test/editor/support";
import { longestBlockDuring } from "./event-loop";

const { executeCommand } = vscode.commands;

/** The branch with its view, panel and squiggles, then the same change as a pull request. */
export default async function measureLargeReview() {
  await editor.activateExtension();
  await editor.showSidebar("Premerge");
  await editor.treeRow("No changes against").waitFor();
  await editor.runFromPalette("Premerge: Review Current Branch");
  await delay(5000);
  const idleBlock = await longestBlockDuring(() => delay(3000));

  editor.workspaceRepository().git("update-ref", "refs/remotes/origin/main", "HEAD^");
  const branch = await untilSquiggles("file", () => executeCommand("premerge.refreshBranch"));
  const pullRequest = await untilSquiggles("premerge", () => executeCommand("premerge.reviewPullRequest", 1));
  return { idleBlock, branch, pullRequest };
}

async function untilSquiggles(scheme, startReview) {
  const marked = () => vscode.languages.getDiagnostics().filter(([uri]) => uri.scheme === scheme).length;
  let duration;
  const block = await longestBlockDuring(async () => {
    const start = performance.now();
    await startReview();
    await editor.waitUntil(() => marked() === 300, { timeout: 300_000 });
    duration = performance.now() - start;
    await delay(1000);
  });
  return { block, duration };
}

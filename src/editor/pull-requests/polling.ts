import * as vscode from "vscode";
import { pollSeconds } from "../../triage/allowance";
import type { PullRequestLists } from "./lists";

/** Refreshes the lists in the background while the window has the focus, and catches up when it gets it back. */
export function startPolling(lists: PullRequestLists): vscode.Disposable {
  let timer: NodeJS.Timeout | undefined;
  let lastPollAt = Date.now();
  let polling = false;
  let stopped = false;

  const schedule = () => {
    clearTimeout(timer);
    const wanted = vscode.workspace.getConfiguration("premerge.pullRequests").get<number>("refreshSeconds", 60);
    if (polling || stopped || !(wanted > 0) || !vscode.window.state.focused) return;
    const sizes = lists.all.map(({ list }) => list?.total ?? 0);
    timer = setTimeout(() => void poll(), lastPollAt + pollSeconds(wanted, sizes) * 1000 - Date.now());
  };
  const poll = async () => {
    polling = true;
    await lists.refresh({ thorough: false });
    lastPollAt = Date.now();
    polling = false;
    schedule();
  };
  schedule();
  return vscode.Disposable.from(
    vscode.window.onDidChangeWindowState(schedule),
    vscode.workspace.onDidChangeConfiguration(schedule),
    new vscode.Disposable(() => {
      stopped = true;
      clearTimeout(timer);
    }),
  );
}

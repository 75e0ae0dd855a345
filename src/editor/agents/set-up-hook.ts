import * as vscode from "vscode";
import { HOOK_TARGETS, type HookTarget } from "../../hooks/agents";
import { installHook, uninstallHook } from "../../hooks/install";
import { keepCommandLine } from "../../store/command-line";
import { notify } from "../messages";
import type { WorkspaceRepository } from "../workspace-repository";

const ACTIONS = [
  { label: "Install for me", detail: "In your personal settings. Nothing else need be installed.", shared: false },
  { label: "Install for the team", detail: "In settings that you commit. Needs premerge on the PATH.", shared: true },
  { label: "Remove mine", shared: false, removes: true },
  { label: "Remove the team's", shared: true, removes: true },
];

export async function setUpHook(workspace: WorkspaceRepository, extension: string, copies: string): Promise<void> {
  const title = "Stop at weakened tests";
  const targets = (Object.keys(HOOK_TARGETS) as HookTarget[]).map((target) => ({
    target,
    label: HOOK_TARGETS[target],
    description: target === "git" ? "before each commit" : "at the end of each turn of its agent",
  }));
  const chosen = await vscode.window.showQuickPick(targets, { title, placeHolder: "Choose where the hook runs" });
  const action = chosen && (await vscode.window.showQuickPick(ACTIONS, { title: `${title}: ${chosen.label}` }));
  if (!action) return;
  const repository = await workspace.open();
  const request = { target: chosen.target, shared: action.shared };
  const { summary, file } = await (action.removes
    ? uninstallHook(repository, request)
    : installHook(repository, request, action.shared ? [] : [await keepCommandLine(extension, copies)]));
  const open = { label: "Open File", command: "vscode.open", arguments: [vscode.Uri.file(file)] };
  notify("info", summary, ...(action.removes ? [] : [open]));
}

import * as vscode from "vscode";
import type { BranchContext } from "../../check/context";
import type { Problem } from "../../check/model";
import { preflight } from "../../check/preflight";
import { baseHints } from "../../check/pull-request";
import { rebaseOntoBase } from "../../check/rebase";
import { checkRebase, conflictFiles, describeStatus } from "../../check/rebase-check";
import { listSome } from "../../text/format";
import { githubSettings } from "../github/settings";
import { type Action, notify } from "../messages";
import { confirm, offerToSave } from "./prompts";
import type { Activity, CheckSession } from "./session";
import { CHECK_VIEW } from "./view";

export const warn = (line: string) => notify("warning", line);

export async function branchContext({ repository, changed }: CheckSession, activity: Activity): Promise<BranchContext> {
  const progress = (line: string) => {
    activity.phase = line;
    changed();
  };
  return {
    repository: await repository.open(activity.cancel.signal),
    hints: repository.baseHints,
    progress,
    confirm(question) {
      progress("Waiting for your answer");
      return confirm(question);
    },
  };
}

/** Runs a command that needs the base, asking GitHub for it only if the sidebar has not already. */
function withBase<T>(session: CheckSession, phase: string, work: (context: BranchContext) => Promise<T>): Promise<T> {
  return session.perform(phase, async (activity) => {
    const context = await branchContext(session, activity);
    const { repository, hints } = context;
    if (hints.pullRequestBase !== undefined) return work(context);
    const settings = githubSettings(session.repository.root);
    return work({ ...context, hints: await baseHints(repository, hints.chosen, settings, warn) });
  });
}

/** The view gets the files; the notification names the first few, for when the view is hidden. */
export async function reportProblem(session: CheckSession, problem: Problem): Promise<void> {
  const { root } = session.repository;
  const { code, message, remedy, files } = problem;
  session.showProblem(problem);
  const names = files.length > 0 ? ` (${listSome(files.map(({ path }) => path))})` : "";
  const actions: Action[] = [{ label: "Show Details", command: `${CHECK_VIEW}.focus` }];
  if (code === "dirty-tree" || code === "operation-under-way") {
    actions.unshift({ label: "Open Source Control", command: "workbench.view.scm" });
  }
  notify("warning", `${message.replace(/\.$/, "")}${names}. ${remedy}`, ...actions);
  const [conflicted] = code === "operation-under-way" ? files : [];
  if (conflicted) await vscode.commands.executeCommand("vscode.open", vscode.Uri.joinPath(root, conflicted.path));
}

export async function checkCleanTree(session: CheckSession): Promise<void> {
  if (!(await offerToSave(session.repository))) return;
  const problem = await withBase(session, "Reading the tree", ({ repository, hints }) => preflight(repository, hints));
  if (problem) await reportProblem(session, problem);
  else notify("info", "The tree is clean, on a feature branch, with no source file hidden from git.");
}

export async function checkRebaseCommand(session: CheckSession): Promise<void> {
  const { status } = await withBase(session, "Comparing with the base", (context) => checkRebase(context));
  const text = [describeStatus(status), ...status.warnings].join(" ");
  if (status.state === "conflicts") {
    const files = conflictFiles(status.conflicts);
    session.showProblem({ code: "conflict", message: describeStatus(status), remedy: "", files });
  }
  const rebase = { label: "Rebase", command: "premerge.rebase", arguments: [session.repository.root] };
  const actions = [
    ...(status.behind > 0 ? [rebase] : []),
    ...(status.state === "conflicts" ? [{ label: "Show Files", command: `${CHECK_VIEW}.focus` }] : []),
  ];
  notify(status.state === "up-to-date" && status.warnings.length === 0 ? "info" : "warning", text, ...actions);
}

export async function rebaseCommand(session: CheckSession): Promise<void> {
  if (!(await offerToSave(session.repository))) return;
  const result = await withBase(session, "Comparing with the base", (context) => rebaseOntoBase(context, false));
  if (result.outcome === "stopped") await reportProblem(session, result.problem);
  if (result.outcome === "not-needed") notify("info", result.message);
  if (result.outcome === "rebased") notify("info", [result.message, ...result.warnings].join(" "));
}

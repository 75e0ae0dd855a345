import * as vscode from "vscode";
import type { Question } from "../../check/context";
import type { PlanPreview } from "../../check/preview";
import { TEST_INTEGRITY } from "../../config/check-rules";
import { plainLine } from "../../text/escape";
import { count, listSome } from "../../text/format";
import { notificationText, quickPickText } from "../messages";
import type { WorkspaceRepository } from "../workspace-repository";
import type { Activity } from "./session";

const MOST_DETAILS = 30;

export async function confirm({
  id,
  message,
  details,
  accept,
}: Omit<Question, "id"> & Partial<Question>): Promise<boolean> {
  const more = details.length > MOST_DETAILS ? [`and ${details.length - MOST_DETAILS} more`] : [];
  const detail = [...details.slice(0, MOST_DETAILS).map(plainLine), ...more].join("\n");
  const yes = { title: accept };
  // A check goes on after this no, which "Cancel" would not suggest.
  const no = id === "rebase" ? [{ title: "Do Not Rebase", isCloseAffordance: true }] : [];
  return (
    (await vscode.window.showWarningMessage(notificationText(message), { modal: true, detail }, yes, ...no)) === yes
  );
}

/** Git sees only what is on disk. False if the user would rather not go on. */
export async function offerToSave(
  repository: WorkspaceRepository,
  why = "Premerge checks only what is saved and committed.",
): Promise<boolean> {
  const dirty = [...vscode.workspace.textDocuments, ...vscode.workspace.notebookDocuments].filter(
    ({ isDirty, uri }) => isDirty && repository.pathOf(uri) !== undefined,
  );
  if (dirty.length === 0) return true;
  const names = listSome(dirty.map(({ uri }) => plainLine(repository.pathOf(uri) ?? "")));
  const answer = await vscode.window.showWarningMessage(
    `Save ${count(dirty.length, "file")} first?`,
    { modal: true, detail: `Unsaved: ${names}. ${why}` },
    "Save",
    "Continue Without Saving",
  );
  if (answer !== "Save") return answer !== undefined;
  return (await Promise.all(dirty.map(async (document) => document.save()))).every(Boolean);
}

export async function askSkipReason(name: string): Promise<string | undefined> {
  const reason = await vscode.window.showInputBox({
    title: `Skip ${quickPickText(name)}`,
    prompt: "Why? The reason goes into the summary.",
    ignoreFocusOut: true,
    validateInput: (text) => (text.trim() === "" ? "Give a reason." : undefined),
  });
  return reason?.trim();
}

/** Shows a long or a proposed plan. What the user unticks is added to `skips`, with a reason. */
export async function approvePlan(plan: PlanPreview, { skips, cancel }: Activity): Promise<boolean> {
  const runnable = plan.validations.filter(({ applicable, skipped }) => applicable && skipped === undefined);
  if (!plan.long && !(plan.proposed && runnable.length > 0)) return true;
  const items = [
    ...runnable.map(({ name, run, paths, minutes }) => ({
      name,
      description: [count(paths.length, "changed path"), ...(minutes > 0 ? [count(minutes, "minute")] : [])].join(
        " · ",
      ),
      detail: quickPickText(run),
    })),
    ...(skips.has(TEST_INTEGRITY)
      ? []
      : [{ name: TEST_INTEGRITY, description: "built in", detail: "Fails on a weakened test" }]),
  ].map((item) => ({ ...item, label: quickPickText(item.name), picked: true }));
  const setup = plan.setup.length > 0 ? `, with the setup ${listSome(plan.setup.map(({ name }) => name))}` : "";
  const title = plan.proposed
    ? "Proposed from this repository's scripts"
    : `About ${count(plan.minutes, "minute")}${setup}`;
  const closing = new vscode.CancellationTokenSource();
  cancel.signal.addEventListener("abort", () => closing.cancel());
  const options = {
    title: quickPickText(`Premerge Check: ${title}`),
    placeHolder: "Press Enter to run. Untick a validation to skip it with a reason.",
    canPickMany: true,
    ignoreFocusOut: true,
  } as const;
  const picked = await vscode.window.showQuickPick(items, options, closing.token);
  if (!picked) return false;
  for (const { name } of items.filter((item) => !picked.includes(item))) {
    const reason = await askSkipReason(name);
    if (reason === undefined) return false;
    skips.set(name, reason);
  }
  return true;
}

import * as vscode from "vscode";
import { PremergeError } from "../../errors";
import { parseReference, sameRepository } from "../../github/address";
import { readRecentlyOpen } from "../../github/issue-links";
import { withProgress } from "../commands";
import { accessFor } from "../github/access";
import { quickPickText } from "../messages";
import type { PullRequestRow } from "../pull-requests/rows";
import { isTarget, type PullRequestTarget } from "../pull-requests/target";
import { showComparison } from "./panel";
import { type CompareServices, locate, type StoredSubject } from "./subject";

/** Takes an issue's number or URL, or asks for one. */
export async function compareIssue(services: CompareServices, argument: unknown): Promise<void> {
  const name = typeof argument === "string" || typeof argument === "number" ? String(argument) : await askForIssue();
  if (name === undefined) return;
  const { number, repository } = parseReference(name, "issue");
  const home = await locate(services, repository);
  if (home) showComparison(services, { ...home, request: { issue: number, picked: [] } });
}

export async function restoreComparison(services: CompareServices, stored: StoredSubject, panel: vscode.WebviewPanel) {
  showComparison(services, { ...stored, ...(await locate(services, stored.repository)) }, panel);
}

function askForIssue(): Thenable<string | undefined> {
  return vscode.window.showInputBox({
    title: "Compare the Pull Requests for an Issue",
    placeHolder: "The issue's number or URL",
    ignoreFocusOut: true,
  });
}

/** Takes the selected rows, or asks which of the open pull requests. */
export async function comparePicked(services: CompareServices, row: unknown, selection: unknown[] = []): Promise<void> {
  const targets = (selection.includes(row) ? selection : [row]).filter(isTarget);
  const [first] = targets;
  if (!first) return compareChosen(services, row);
  if (!targets.every(({ pullRequest }) => sameRepository(pullRequest.repository, first.pullRequest.repository))) {
    throw new PremergeError("bad-argument", "The rows are of several repositories.", "Select those of one.");
  }
  const picked = targets.map(({ pullRequest }) => pullRequest.number);
  showComparison(services, { ...homeOf(services, first), request: { picked } });
}

async function compareChosen(services: CompareServices, folder: unknown): Promise<void> {
  const checkout = await services.repositories.pick(folder);
  if (!checkout) return;
  const { reader } = await accessFor(checkout);
  const { pulls } = await withProgress("Listing pull requests", (signal) =>
    readRecentlyOpen(reader.with(signal), false),
  );
  if (pulls.length === 0) throw new PremergeError("nothing-open", "No pull request is open.", "");
  const items = pulls.map(({ number, title }) => ({ label: quickPickText(`#${number} ${title}`), number }));
  const chosen = await vscode.window.showQuickPick(items, { title: "Compare Pull Requests", canPickMany: true });
  const picked = chosen?.map(({ number }) => number) ?? [];
  if (picked.length > 0) showComparison(services, { repository: reader.repository, checkout, request: { picked } });
}

/** Takes a row whose pull request shares an issue with others. */
export async function compareRivals(services: CompareServices, row: unknown): Promise<void> {
  if (!isTarget(row)) return;
  const items = ((row as Partial<PullRequestRow>).entry?.rivals ?? []).map((it) => ({ ...it, label: it.issue }));
  const rivals = items.length > 1 ? await vscode.window.showQuickPick(items, { title: "For Which Issue?" }) : items[0];
  if (!rivals) return;
  const request = rivals.issue.startsWith("#")
    ? { issue: Number(rivals.issue.slice(1)), picked: [] }
    : { picked: [row.pullRequest.number, ...rivals.numbers] };
  showComparison(services, { ...homeOf(services, row), request });
}

function homeOf({ repositories }: CompareServices, { pullRequest, rootUri }: PullRequestTarget) {
  const checkout = repositories.all.find(({ root }) => root.toString() === rootUri?.toString());
  return { repository: pullRequest.repository, checkout };
}

import * as vscode from "vscode";
import { cancelled, PremergeError } from "../../errors";
import { fullName, parseReference, type Reference, type RepositoryAddress } from "../../github/address";
import { displayName } from "../../github/pull-request";
import { STEPS } from "../../triage/steps";
import { quickPickText } from "../messages";
import type { Services } from "../services";
import type { WorkspaceRepository } from "../workspace-repository";
import type { PullRequestLists } from "./lists";
import type { PullRequestTarget } from "./target";

interface Item extends vscode.QuickPickItem {
  /** A listed pull request, or what the user typed. */
  answer: Reference | string;
}

/** The pull request that `input` names as a number or a URL; without one, the user's pick. */
export async function pickPullRequest(
  services: Services,
  lists: PullRequestLists,
  input?: string,
): Promise<PullRequestTarget | undefined> {
  const answer = input ?? (await ask(lists));
  if (answer === undefined) return undefined;
  const { number, repository: named } = typeof answer === "string" ? parseReference(answer) : answer;
  const repository = named ?? (await pickRepository(services, lists));
  return repository && { pullRequest: { repository, number }, rootUri: lists.checkoutsOf(repository)[0]?.root };
}

/** Which work tree to change is never guessed. */
export async function pickCheckout(checkouts: readonly WorkspaceRepository[], number: number) {
  if (checkouts.length <= 1) return checkouts[0];
  const items = checkouts.map((checkout) => ({
    label: quickPickText(checkout.name),
    description: quickPickText(checkout.branch ?? ""),
    checkout,
  }));
  const picked = await vscode.window.showQuickPick(items, { placeHolder: `Choose where to check out #${number}` });
  if (!picked) throw cancelled();
  return picked.checkout;
}

function ask({ all }: PullRequestLists): Promise<Item["answer"] | undefined> {
  const listed = all.flatMap(({ entries, repository }) =>
    entries.map(({ pull, step }): Item => ({
      label: quickPickText(`#${pull.number} ${pull.title}`),
      description: [STEPS[step].label, displayName(pull.author), all.length > 1 && fullName(repository)]
        .filter(Boolean)
        .join(" · "),
      answer: { repository, number: pull.number },
    })),
  );
  const picker = vscode.window.createQuickPick<Item>();
  Object.assign(picker, {
    placeholder: "A pull request's number, URL or title",
    matchOnDescription: true,
    items: listed,
  });
  picker.onDidChangeValue((value) => {
    const typed = value.trim();
    // Typing 12 must open #12, not the first listed one that contains those digits.
    const exact = /^#?\d+$|\/|#\d/.test(typed)
      ? [{ label: quickPickText(typed), alwaysShow: true, answer: typed }]
      : [];
    const isListed = (item: Item) => item.label.startsWith(`#${typed.replace("#", "")} `);
    picker.items = exact.length === 0 ? listed : listed.some(isListed) ? listed.filter(isListed) : exact;
  });
  return new Promise((resolve) => {
    picker.onDidAccept(() => {
      resolve(picker.selectedItems[0]?.answer ?? picker.value);
      picker.hide();
    });
    picker.onDidHide(() => {
      resolve(undefined);
      picker.dispose();
    });
    picker.show();
  });
}

async function pickRepository(services: Services, lists: PullRequestLists): Promise<RepositoryAddress | undefined> {
  await lists.locate();
  if (lists.all.length === 1) return lists.all[0]?.repository;
  const checkout = lists.all.length > 1 ? await services.repositories.pick() : undefined;
  const inbox = checkout && lists.inboxFor(checkout);
  if (inbox || (lists.all.length > 1 && !checkout)) return inbox?.repository;
  const problem = "A number alone needs an open repository with a GitHub remote.";
  throw new PremergeError("no-github-remote", problem, "Paste the pull request's URL instead.");
}

import * as vscode from "vscode";
import { PremergeError } from "../../errors";
import { checkOutPullRequest } from "../../git/pull-checkout";
import { fullName, GITHUB_COM } from "../../github/address";
import { readFacts } from "../../github/pull-request-stages";
import { pullRequestUrl } from "../../review/pull-request-metadata";
import { count } from "../../text/format";
import { verdictLine } from "../../triage/classify";
import { withProgress } from "../commands";
import { signIn } from "../github/sign-in";
import { notify } from "../messages";
import { type Place, sessionsInTabs } from "../review/documents";
import type { Services } from "../services";
import { openWebPage } from "../webview-panel";
import { BranchLink } from "./branch-link";
import { PullRequestLists } from "./lists";
import { pickCheckout, pickPullRequest } from "./pick";
import { startPolling } from "./polling";
import { sessionFor } from "./session";
import { isTarget, parseTargetId, type PullRequestTarget } from "./target";
import { PullRequestView, VIEW_ID } from "./view";

/** Starts the Pull Requests view, and does what its commands ask. */
export class PullRequestActions {
  readonly view: PullRequestView;
  readonly lists: PullRequestLists;

  constructor(private readonly services: Services) {
    const lists = (this.lists = new PullRequestLists(services));
    const reconnect = () => void lists.refresh({ thorough: true });
    this.view = new PullRequestView(services, lists);
    services.repositories.track((repository) => new BranchLink(repository, lists, services));
    services.context.subscriptions.push(
      lists,
      this.view,
      startPolling(lists),
      services.repositories.onDidChange(() => void lists.locate()),
      vscode.authentication.onDidChangeSessions(({ provider }) => provider.id.startsWith("github") && reconnect()),
      vscode.workspace.onDidChangeConfiguration((change) => {
        if (["premerge.github", "github-enterprise"].some((section) => change.affectsConfiguration(section)))
          reconnect();
      }),
    );
    void lists.locate();
    // Diffs from before a reload have no panel to bring their review back.
    for (const id of sessionsInTabs()) void this.restore(id);
  }

  /** Starts the review that a tab from before a reload belongs to. */
  async restore(id: string) {
    const named = parseTargetId(id);
    if (!named) return undefined;
    await this.services.repositories.found();
    await this.lists.locate();
    const repository = this.lists.inboxTo(named.repository).repository;
    const rootUri = this.lists.checkoutsOf(repository)[0]?.root;
    return sessionFor(this.services, this.lists, { pullRequest: { ...named, repository }, rootUri });
  }

  async refresh(): Promise<void> {
    await vscode.window.withProgress({ location: { viewId: VIEW_ID } }, () => this.lists.refresh({ thorough: true }));
  }

  async signIn(request?: { host?: string; again?: boolean }): Promise<void> {
    const troubled = this.lists.all.find(({ problem }) => problem) ?? this.lists.all[0];
    await signIn(request?.host ?? troubled?.repository.host ?? GITHUB_COM, request?.again ?? false);
    await this.refresh();
  }

  /** Takes a row, a number or a URL. With a `place`, it opens that line of the diff. */
  async review(argument?: unknown): Promise<void> {
    const [target] = await this.targets(argument);
    if (!target) return;
    const { place } = (isTarget(argument) ? argument : {}) as { place?: Place };
    const session = sessionFor(this.services, this.lists, target);
    await (place ? session.open(place) : session.show());
  }

  async openOnGitHub(argument?: unknown, selection?: unknown[]): Promise<void> {
    const targets = await this.targets(argument, selection);
    for (const { pullRequest } of targets) openWebPage(pullRequestUrl(pullRequest.repository, pullRequest.number));
  }

  async markRead(argument?: unknown, selection?: unknown[]): Promise<void> {
    for (const { inbox, entry } of await this.listed(argument, selection)) await inbox.markRead([entry]);
  }

  async markUnread(argument?: unknown, selection?: unknown[]): Promise<void> {
    for (const { inbox, entry } of await this.listed(argument, selection)) await inbox.markUnread(entry);
  }

  async markAllRead(): Promise<void> {
    for (const inbox of this.lists.all) {
      await inbox.markRead(inbox.entries.filter((entry) => entry.unread.length > 0 && this.view.filter.admits(entry)));
    }
  }

  async copyVerdict(argument?: unknown, selection?: unknown[]): Promise<void> {
    const lines = (await this.listed(argument, selection)).map(
      ({ entry }) => `#${entry.pull.number} ${verdictLine(entry)}`,
    );
    await vscode.env.clipboard.writeText(lines.join("\n"));
    vscode.window.setStatusBarMessage(`Copied ${count(lines.length, "verdict")}`, 3000);
  }

  async checkOut(argument?: unknown): Promise<void> {
    const [target] = await this.targets(argument);
    if (!target) return;
    const { repository, number } = target.pullRequest;
    const checkout = await pickCheckout(this.lists.checkoutsOf(repository), number);
    const clone = await this.lists.cloneOf(repository, checkout);
    if (!checkout || !clone) {
      const problem = `No open repository has ${fullName(repository)} as a remote.`;
      throw new PremergeError("no-github-remote", problem, "Open a clone of it. Reviewing needs no checkout.");
    }
    if (vscode.workspace.textDocuments.some(({ isDirty, uri }) => isDirty && checkout.pathOf(uri) !== undefined)) {
      throw new PremergeError("dirty", "Nothing was checked out, because of unsaved files.", "Save or revert them.");
    }
    const { branch, diverged, backup } = await withProgress(`Checking out #${number}`, async (signal) => {
      const { reader } = await this.lists.inboxTo(repository).access();
      const { headBranch, fork, state } = await readFacts(reader.with(signal), number);
      const head = { number, headBranch, onRemote: fork === undefined && state === "OPEN" };
      return checkOutPullRequest(clone.repository.git.with({ signal }), clone.remote, head);
    });
    await checkout.source.status();
    if (diverged) notify("warning", `Your branch ${branch} has commits that #${number} lacks, so it was not updated.`);
    if (backup)
      notify("info", `#${number} was force-pushed, and ${branch} follows it. The old commits are at ${backup}.`);
  }

  private async listed(argument: unknown, selection?: unknown[]) {
    return (await this.targets(argument, selection)).flatMap(({ pullRequest: { repository, number } }) => {
      const inbox = this.lists.inboxOf(repository);
      const entry = inbox?.entry(number);
      return inbox && entry ? [{ inbox, entry }] : [];
    });
  }

  /** The selected rows, the one row, or what the user names. */
  private async targets(argument: unknown, selection: unknown[] = []): Promise<PullRequestTarget[]> {
    const given = (selection.includes(argument) ? selection : [argument]).filter(isTarget);
    if (given.length > 0) return given.map(({ pullRequest, rootUri }) => ({ pullRequest, rootUri }));
    const input = typeof argument === "string" || typeof argument === "number" ? String(argument) : undefined;
    const picked = await pickPullRequest(this.services, this.lists, input);
    return picked ? [picked] : [];
  }
}

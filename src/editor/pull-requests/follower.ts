import type * as vscode from "vscode";
import type { RepositoryAddress } from "../../github/address";
import { GitHubError } from "../../github/errors";
import type { PullRequest } from "../../github/pull-request";
import type { Inbox } from "../../triage/inbox";
import type { PullRequestLists } from "./lists";

/** A panel's result, which was read from GitHub apart from the list. */
interface Result {
  concerns(pull: PullRequest): boolean;
  /** What went wrong in reading it. */
  errors(): unknown[];
  /** It must call `begin`. */
  readAgain(): void;
  /** `doubt` has changed. */
  redraw(): void;
}

/** Keeps a result in step with the list: it is read again when the list has news of it, or when GitHub is back. */
export class ListFollower implements vscode.Disposable {
  /** Why the result can no longer be vouched for. */
  doubt?: string;
  private atStart: Partial<Pick<Inbox, "list" | "problem" | "overdue" | "readings">> = {};
  private readonly subscription: vscode.Disposable;

  constructor(
    private readonly lists: PullRequestLists,
    private readonly repository: RepositoryAddress,
    private readonly result: Result,
  ) {
    this.subscription = lists.onDidChange(() => this.follow());
  }

  /** Call it when a reading starts. */
  begin(): void {
    const { list, problem, overdue, readings } = this.lists.inboxOf(this.repository) ?? {};
    this.atStart = { list, problem, overdue, readings };
    this.doubt = undefined;
  }

  dispose(): void {
    this.subscription.dispose();
  }

  private follow(): void {
    const inbox = this.lists.inboxOf(this.repository);
    if (!inbox) return;
    const { list, problem, overdue, readings = 0 } = this.atStart;
    const hasNews = inbox.list !== list && this.stateIn(inbox.list) !== this.stateIn(list);
    if (hasNews || (inbox.readings > readings && this.result.errors().some(mayPass))) {
      this.result.readAgain();
      return;
    }
    const isTroubled = inbox.problem ? inbox.problem !== problem : inbox.overdue && !overdue;
    const doubt = isTroubled
      ? `This may be out of date. ${inbox.problem?.message ?? "GitHub is slow to answer."}`
      : undefined;
    if (!inbox.overdue) this.atStart.overdue = false;
    if (doubt === this.doubt) return;
    this.doubt = doubt;
    this.result.redraw();
  }

  private stateIn(list: Inbox["list"]): string {
    const concerned = list?.pullRequests.filter((pull) => this.result.concerns(pull)) ?? [];
    return concerned.map(({ number, headSha, fingerprint }) => `${number} ${headSha} ${fingerprint}`).join();
  }
}

function mayPass(error: unknown): boolean {
  return error instanceof GitHubError && error.code !== "not-found" && error.code !== "github-refused";
}

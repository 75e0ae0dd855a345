import type * as vscode from "vscode";
import { messageOf } from "../../errors";
import { type BranchOnGitHub, NO_PULL_REQUEST, readBranchOnGitHub } from "../../review/pull-request-branch";
import { githubSettings } from "../github/settings";
import type { Services } from "../services";
import type { WorkspaceRepository } from "../workspace-repository";
import type { PullRequestLists } from "./lists";

/** Gives the review of a checked-out branch the description, base and checks of its pull request. */
export class BranchLink implements vscode.Disposable {
  private readonly subscriptions: vscode.Disposable[];
  private known: BranchOnGitHub & { branch?: string } = NO_PULL_REQUEST;
  private askedFor?: string;

  constructor(
    private readonly repository: WorkspaceRepository,
    private readonly lists: PullRequestLists,
    private readonly services: Services,
  ) {
    const update = () => void this.update().catch((error: unknown) => services.log.warn(messageOf(error)));
    this.subscriptions = [repository.onDidChange(update), lists.onDidChange(update)];
  }

  dispose(): void {
    for (const subscription of this.subscriptions) subscription.dispose();
  }

  /** The list tells when the answer may have changed, so a refresh with no news asks GitHub nothing. */
  private async update(): Promise<void> {
    const { branch, head } = this.repository;
    const inbox = this.lists.inboxFor(this.repository);
    if (branch === undefined || !inbox?.list || inbox.loading) return;
    const linked = this.known.branch === branch ? this.known : undefined;
    const candidates = inbox.list.pullRequests.filter(
      ({ headBranch, headSha, number }) => headBranch === branch || headSha === head || branch === `pr/${number}`,
    );
    const question = JSON.stringify([branch, head, inbox.fresh, candidates.map(({ fingerprint }) => fingerprint)]);
    if (question === this.askedFor) return;
    this.askedFor = question;
    const worthAsking = candidates.length > 0 || linked?.number !== undefined;
    const { git } = await this.repository.open();
    const answer = worthAsking ? await readBranchOnGitHub(git, githubSettings(this.repository.root)) : NO_PULL_REQUEST;
    if (question !== this.askedFor) return;
    // A failure must not swap the base under the user.
    this.apply(branch, answer.warnings.length > 0 ? { ...linked, ...answer } : answer);
  }

  private apply(branch: string, answer: BranchOnGitHub): void {
    if (answer === NO_PULL_REQUEST && this.known.number === undefined && this.known.warnings.length === 0) return;
    this.known = { ...answer, branch };
    const { pullRequest, warnings, base } = answer;
    this.repository.setPullRequestBase(branch, base);
    this.services.branchReviews.get(this.repository)?.setPullRequest(branch, { pullRequest, warnings });
  }
}

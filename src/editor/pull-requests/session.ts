import * as vscode from "vscode";
import { textOf } from "../../change/model";
import { fullName } from "../../github/address";
import { type Decision, DECISIONS, latestDecision, NOTE_LIMIT, saveDecision } from "../../review/decision";
import { PullRequestReview } from "../../review/pull-request";
import { cachingAnalyzer, findingsCache } from "../../review/pull-request-cache";
import type { ReviewReport } from "../../review/report";
import type { StageName, StageProgress } from "../../webview/review/protocol";
import { showError } from "../commands";
import { remedyOn } from "../github/sign-in";
import { showReviewPanel } from "../review/panel";
import type { ReviewSession, ReviewState } from "../review/sessions";
import type { Services } from "../services";
import type { PullRequestLists } from "./lists";
import { type PullRequestTarget, targetId } from "./target";

const STAGES: StageName[] = ["metadata", "files", "checks"];
const CHOICES = Object.entries(DECISIONS).map(([id, label]) => ({ id, label }));

/** Shows a pull request's review, starting it if need be. It ends when its panel is closed. */
export function showPullRequest(services: Services, lists: PullRequestLists, target: PullRequestTarget) {
  const existing = services.reviews.get(targetId(target));
  if (existing instanceof PullRequestSession) {
    showReviewPanel(services, existing);
    return existing;
  }
  const session = services.reviews.add(new PullRequestSession(services, lists, target));
  showReviewPanel(services, session).onDidDispose(() => session.dispose());
  return session;
}

class PullRequestSession implements ReviewSession {
  readonly id: string;
  private readonly changed = new vscode.EventEmitter<void>();
  private readonly disposed = new vscode.EventEmitter<void>();
  readonly onDidChange = this.changed.event;
  readonly onDidDispose = this.disposed.event;
  /** Settles when the latest reading has ended. */
  settled = Promise.resolve();
  private readonly review: PullRequestReview;
  private readonly subscription: vscode.Disposable;
  private report?: ReviewReport;
  private decision?: Decision;
  private publishing = Promise.resolve();
  private fingerprint?: string;

  constructor(
    private readonly services: Services,
    private readonly lists: PullRequestLists,
    private readonly target: PullRequestTarget,
  ) {
    const { repository, number } = target.pullRequest;
    const analyzer = cachingAnalyzer(services.analyzer, findingsCache(services.store, repository, number));
    this.id = targetId(target);
    this.review = new PullRequestReview(
      () => lists.accessTo(repository),
      number,
      analyzer,
      () => this.publish(),
    );
    this.subscription = lists.onDidChange(() => {
      if (this.listedFingerprint() !== this.fingerprint) this.refresh();
    });
    this.refresh();
  }

  get state(): ReviewState {
    const { report, decision, review } = this;
    const { repository, number } = this.target.pullRequest;
    const [error] = review.errors.values();
    const remedy = remedyOn(repository.host, error, this.target.rootUri);
    const problem = report || !error ? undefined : { message: error.message, action: remedy };
    return {
      label: `#${number}`,
      repositoryName: fullName(repository),
      report,
      problem,
      busy: review.loading.size > 0 || !(report ?? error),
      stages: problem ? undefined : STAGES.map((name) => this.progressOf(name)),
      decision: report && { choices: CHOICES, noteLimit: NOTE_LIMIT, saved: decision },
      actions: [...(remedy && report ? [{ ...remedy, icon: "key" }] : []), ...this.actions()],
    };
  }

  refresh(stage?: StageName): void {
    const { repository, number } = this.target.pullRequest;
    this.fingerprint = this.listedFingerprint();
    const read = async () => {
      this.decision = await latestDecision(this.services.store, repository, number);
      await this.review.load(stage);
      await this.publishing;
    };
    this.settled = read().catch((error: unknown) => showError(this.services, error));
  }

  /** From the change itself, so that a diff shows the very text that was reviewed. */
  readFile(sha: string, path: string): Promise<string | undefined> {
    const { files } = this.review.stages;
    const change = files.state === "read" ? files.value.change : undefined;
    const before =
      sha === change?.base ? change.files.find((it) => (it.oldPath ?? it.path) === path)?.before : undefined;
    const side = sha === change?.head ? change.files.find((it) => it.path === path)?.after : before;
    if (!change || (sha !== change.base && sha !== change.head)) {
      return Promise.resolve("This revision is no longer part of the review.");
    }
    if (side?.kind === "unread") return Promise.resolve(`This file ${side.reason}.`);
    const isSpecial = side && side.kind !== "text" && side.kind !== "absent";
    return Promise.resolve(isSpecial ? `(${side.kind})` : side ? textOf(side) : change.context.get(path));
  }

  async saveDecision(choice: string, note: string): Promise<void> {
    const { report } = this;
    const { repository, number } = this.target.pullRequest;
    if (!report) return;
    this.decision = await saveDecision(this.services.store, repository, number, { choice, note, report });
    this.changed.fire();
    await this.lists.inboxOf(repository)?.reloadRecords(number);
  }

  dispose(): void {
    this.subscription.dispose();
    this.disposed.fire();
    this.changed.dispose();
    this.disposed.dispose();
  }

  private listedFingerprint(): string | undefined {
    const { repository, number } = this.target.pullRequest;
    return this.lists.inboxOf(repository)?.list?.pullRequests.find((pull) => pull.number === number)?.fingerprint;
  }

  private publish(): void {
    const next = async () => {
      this.report = await this.review.report();
      this.changed.fire();
    };
    this.publishing = this.publishing.then(next).catch((error: unknown) => showError(this.services, error));
  }

  private progressOf(name: StageName): StageProgress {
    const stage = this.review.stages[name];
    if (this.review.loading.has(name) || !this.review.facts) return { name, state: "loading" };
    return stage.state === "read" ? { name, state: "done" } : { name, state: "failed", message: stage.reason };
  }

  private actions(): ReviewState["actions"] {
    const action = (label: string, icon: string, command: string) => ({
      label,
      icon,
      command,
      arguments: [this.target],
    });
    const withClone = [
      action("Check Out", "git-branch", "premerge.checkOutPullRequest"),
      action("Prove Tests", "beaker", "premerge.provePullRequest"),
    ];
    return [
      action("Open on GitHub", "link-external", "premerge.openOnGitHub"),
      ...(this.target.rootUri ? withClone : []),
    ];
  }
}

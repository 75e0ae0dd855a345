import * as vscode from "vscode";
import { storedResults } from "../../check/stored-results";
import { fullName } from "../../github/address";
import { PullRequestReview } from "../../review/pull-request";
import type { ReviewReport } from "../../review/report";
import type { RecordMessage, StageName, StageProgress } from "../../webview/review/protocol";
import { showError } from "../commands";
import { remedyOn } from "../github/sign-in";
import { recordsOf } from "../records";
import { openPlace, type Place, sessionsInTabs } from "../review/documents";
import { hasPanel, showReviewPanel } from "../review/panel";
import type { ReviewSession, ReviewState } from "../review/sessions";
import type { Services } from "../services";
import { DecisionKeeper } from "./decisions";
import { ListFollower } from "./follower";
import type { PullRequestLists } from "./lists";
import { PanelStanding } from "./standing";
import { type PullRequestTarget, targetId } from "./target";

const STAGES: StageName[] = ["metadata", "files", "checks"];

/** A pull request's review, started if need be. It ends when neither its panel nor a diff of it is open. */
export function sessionFor(services: Services, lists: PullRequestLists, target: PullRequestTarget) {
  const existing = services.reviews.get(targetId(target));
  if (existing instanceof PullRequestSession) return existing;
  return services.reviews.add(new PullRequestSession(services, lists, target));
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
  private readonly standing: PanelStanding;
  private readonly decisions: DecisionKeeper;
  private readonly follower: ListFollower;
  private readonly subscriptions: { dispose(): unknown }[];
  private report?: ReviewReport;
  private publishing = Promise.resolve();
  private isDue = false;
  private readings = 0;
  private opening = 0;

  constructor(
    private readonly services: Services,
    private readonly lists: PullRequestLists,
    private readonly target: PullRequestTarget,
  ) {
    const { repository, number } = target.pullRequest;
    this.id = targetId(target);
    this.review = new PullRequestReview(
      () => lists.inboxTo(repository).access(),
      number,
      services.analyzer,
      () => this.publish(),
      storedResults,
      services.readFiles,
    );
    this.standing = new PanelStanding(() => lists.inboxTo(repository), number);
    this.decisions = new DecisionKeeper(recordsOf(services), target);
    this.follower = new ListFollower(lists, repository, {
      concerns: (pull) => pull.number === number,
      errors: () => [...this.review.errors.values(), this.standing.error],
      readAgain: () => this.refresh(),
      redraw: () => this.changed.fire(),
    });
    this.subscriptions = [
      this.follower,
      lists.onDidRecord(() => this.changed.fire()),
      vscode.window.tabGroups.onDidChangeTabs(({ closed }) => closed.length > 0 && this.release()),
    ];
    this.refresh();
  }

  get root(): vscode.Uri | undefined {
    return this.target.rootUri;
  }

  get state(): ReviewState {
    const { report, review } = this;
    const { repository, number } = this.target.pullRequest;
    const [error] = review.errors.values();
    const remedy = remedyOn(repository.host, error, this.root);
    const problem = report || !error ? undefined : { message: error.message, action: remedy };
    const unconfirmed =
      report && (review.errors.has("metadata") || this.standing.error) ? "This may be out of date." : undefined;
    return {
      label: `#${number}`,
      repositoryName: fullName(repository),
      report,
      problem,
      busy: this.readings > 0,
      stale: this.follower.doubt ?? unconfirmed,
      stages: problem ? undefined : STAGES.map((name) => this.progressOf(name)),
      standing: this.standing.describe(report, review.stages.checks),
      decision: report && this.decisions.formFor(report),
      actions: [...(remedy && report ? [{ ...remedy, icon: "key" }] : []), ...this.actions()],
    };
  }

  refresh(stage?: StageName): void {
    const whole = stage === undefined || stage === "metadata";
    if (whole) this.follower.begin();
    const read = async () => {
      await this.decisions.load();
      await Promise.all([whole && this.standing.read().then(() => this.changed.fire()), this.review.load(stage)]);
      await this.publishing;
    };
    this.readings++;
    this.settled = read()
      .catch((error: unknown) => showError(this.services, error))
      .finally(() => {
        this.readings--;
        this.changed.fire();
      });
  }

  async show(): Promise<void> {
    showReviewPanel(this.services, this);
    await this.settled;
    // With nothing unread this only notes that it was opened, which keeps it listed for a while once it is closed.
    await this.standing.markSeen([], false);
  }

  /** Opens a line of the diff alone. The panel opens only to say why that cannot be done. */
  async open(place: Place): Promise<void> {
    this.opening++;
    try {
      await this.settled;
      if (this.report?.files.length) await openPlace(this, place, true);
      else showReviewPanel(this.services, this);
    } finally {
      this.opening--;
    }
  }

  async readFile(sha: string, path: string): Promise<string | undefined> {
    // After a reload, a restored diff asks before the files are read.
    if (this.review.stages.files.state !== "read") await this.settled;
    const { files } = this.review.stages;
    return files.state === "read" ? files.value.textAt(sha, path) : `The files were not read. ${files.reason}`;
  }

  async record(message: RecordMessage): Promise<void> {
    const { repository, number } = this.target.pullRequest;
    switch (message.type) {
      case "seen":
        return this.standing.markSeen(message.ids, message.asked);
      case "unread":
        return this.standing.markUnread();
      case "draft":
        return this.decisions.keep(message);
      case "accept":
        if (this.report?.head === message.head) this.decisions.see(this.report, true);
        this.changed.fire();
        return this.decisions.keep();
      case "decide":
        await this.decisions.save(message);
        return this.lists.inboxTo(repository).reloadRecords(number);
    }
  }

  release(): void {
    if (this.opening > 0 || hasPanel(this) || sessionsInTabs().has(this.id)) return;
    this.disposed.fire();
    for (const disposable of [...this.subscriptions, this.changed, this.disposed]) disposable.dispose();
  }

  private publish(): void {
    // Steps that end while a report is being built share the next one.
    if (this.isDue) return;
    this.isDue = true;
    const next = async () => {
      this.isDue = false;
      this.report = await this.review.report();
      if (this.report) this.decisions.see(this.report);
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
      action("Plant Bugs", "bug", "premerge.plantBugsInPullRequest"),
    ];
    return [action("Open on GitHub", "link-external", "premerge.openOnGitHub"), ...(this.root ? withClone : [])];
  }
}

import * as vscode from "vscode";
import { CLEAN_TREE, movement, type Revision } from "../../change/revision";
import type { CheckRun, Problem } from "../../check/model";
import { messageOf, PremergeError } from "../../errors";
import type { Repository } from "../../git/repository";
import { repositoryDataDirectory } from "../../store/records";
import { notify } from "../messages";
import type { WorkspaceRepository } from "../workspace-repository";

/** A command that is under way. */
export interface Activity {
  /** What is happening, until a run begins. */
  phase: string;
  run?: CheckRun;
  running: readonly string[];
  skips: Map<string, string>;
  cancel: AbortController;
}

/** What the Check view and the status bar know of one work tree. */
export class CheckSession implements vscode.Disposable {
  activity?: Activity;
  private stored?: CheckRun;
  private stop?: { problem: Problem; revision: Revision };
  private opened?: Promise<Repository>;
  private readonly subscriptions: vscode.Disposable[];

  constructor(
    readonly repository: WorkspaceRepository,
    private readonly log: vscode.LogOutputChannel,
    readonly changed: () => void,
  ) {
    this.subscriptions = [repository.onDidChange(() => void this.reload())];
    void this.reload();
  }

  /** The latest finished check of the current branch. */
  get lastRun(): CheckRun | undefined {
    return this.stored?.branch === this.repository.branch ? this.stored : undefined;
  }

  /** Why the latest check no longer speaks for the work tree. */
  get staleness(): string | undefined {
    if (!this.lastRun) return undefined;
    const { base, head, leftChanged } = this.lastRun;
    // A run that saw files change says so itself.
    const tree = leftChanged.length === 0 ? CLEAN_TREE : undefined;
    return movement({ base: base.name, head, tree }, this.repository.revision);
  }

  get isStale(): boolean {
    return this.staleness !== undefined;
  }

  /** What stopped the last command. A commit, a stash or an edit may have mended it. */
  get problem(): Problem | undefined {
    return this.stop && !movement(this.stop.revision, this.repository.revision) ? this.stop.problem : undefined;
  }

  showProblem(problem: Problem): void {
    this.stop = { problem, revision: this.repository.revision };
    this.changed();
  }

  /** Runs one command at a time, and afterwards reads what it left. */
  async perform<T>(phase: string, work: (activity: Activity) => Promise<T>): Promise<T> {
    if (this.activity) {
      throw new PremergeError("busy", `Premerge is still working on ${this.repository.name}.`, "Wait, or cancel it.");
    }
    const activity: Activity = { phase, running: [], skips: new Map(), cancel: new AbortController() };
    [this.activity, this.stop] = [activity, undefined];
    this.changed();
    try {
      return await work(activity);
    } finally {
      await Promise.allSettled([this.repository.source.status()]);
      await this.reload();
      this.activity = undefined;
      this.changed();
    }
  }

  dispose(): void {
    this.activity?.cancel.abort();
    for (const subscription of this.subscriptions) subscription.dispose();
  }

  private async reload(): Promise<void> {
    const { branch } = this.repository;
    if (branch !== undefined) {
      try {
        const { latestRun } = await import("../../check/record");
        const run = await latestRun(await (this.opened ??= this.open()), branch, (text) => notify("warning", text));
        if (branch === this.repository.branch) this.stored = run;
      } catch (error) {
        this.log.warn(`The latest check could not be read: ${messageOf(error)}`);
      }
    }
    this.changed();
  }

  /** Also starts watching the records, so that a check from the command line shows here too. */
  private async open(): Promise<Repository> {
    const repository = await this.repository.open();
    const runs = vscode.Uri.joinPath(vscode.Uri.file(repositoryDataDirectory(repository)), "runs");
    const watcher = vscode.workspace.createFileSystemWatcher(new vscode.RelativePattern(runs, "*.json"));
    const reload = () => void this.reload();
    this.subscriptions.push(watcher, watcher.onDidCreate(reload), watcher.onDidChange(reload));
    return repository;
  }
}

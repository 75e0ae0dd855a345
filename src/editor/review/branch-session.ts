import * as vscode from "vscode";
import { codeOf, messageOf, PremergeError } from "../../errors";
import type { BranchRequest } from "../../review/branch";
import type { ReviewReport } from "../../review/report";
import type { Engine } from "../engine/client";
import { remedyFor } from "../messages";
import type { Repositories } from "../repositories";
import type { WorkspaceRepository } from "../workspace-repository";
import type { ReviewSession, ReviewState } from "./sessions";

export const TYPING_PAUSE_MS = 250;
const REPOSITORY_PAUSE_MS = 50;

const PANEL_ACTIONS = [
  { label: "Prove Tests", icon: "beaker", command: "premerge.proveTests" },
  { label: "Plant Bugs", icon: "bug", command: "premerge.plantBugs" },
  { label: "Copy as Markdown", icon: "copy", command: "premerge.copyReview" },
  { label: "Choose Base…", icon: "git-compare", command: "premerge.chooseBase" },
];

interface Dependencies {
  repositories: Repositories;
  engine: Engine;
  log: vscode.LogOutputChannel;
}

/** The live review of one work tree's branch. It follows typing, saves, commits, checkouts and rebases. */
export class BranchSession implements ReviewSession, vscode.Disposable {
  readonly id: string;
  readonly workTree: vscode.Uri;
  private readonly changed = new vscode.EventEmitter<void>();
  private readonly disposed = new vscode.EventEmitter<void>();
  readonly onDidChange = this.changed.event;
  readonly onDidDispose = this.disposed.event;
  private readonly subscriptions: vscode.Disposable[];

  private result: Pick<ReviewState, "report" | "problem"> = {};
  private pullRequest: Pick<BranchRequest, "pullRequest" | "warnings"> & { branch?: string } = {};
  private outdated?: "buffers" | "repository";
  private timer?: NodeJS.Timeout;
  private running: Promise<void> = Promise.resolve();
  private requested = false;

  constructor(
    readonly repository: WorkspaceRepository,
    private readonly dependencies: Dependencies,
  ) {
    this.id = repository.root.toString();
    this.workTree = repository.root;
    const whenOurs = (what: "buffers" | "repository") => (document: vscode.TextDocument) => {
      if (this.pathOf(document) !== undefined) this.schedule(what);
    };
    this.subscriptions = [
      repository.onDidChange(() => this.schedule("repository")),
      vscode.workspace.onDidSaveTextDocument(whenOurs("repository")),
      vscode.workspace.onDidCloseTextDocument(whenOurs("buffers")),
      // A clean document changes when it is reverted or when its file changes on disk.
      vscode.workspace.onDidChangeTextDocument(({ document }) =>
        whenOurs(document.isDirty ? "buffers" : "repository")(document),
      ),
    ];
    this.schedule("repository");
  }

  get root(): vscode.Uri {
    return this.workTree;
  }

  get state(): ReviewState {
    const { report, problem } = this.result;
    return {
      label: report?.headName ?? this.repository.branch ?? "HEAD",
      repositoryName: this.repository.name,
      report,
      problem,
      busy: this.requested || !(report ?? problem),
      actions: PANEL_ACTIONS.map((action) => ({ ...action, arguments: [this.workTree] })),
    };
  }

  refresh(): void {
    this.requested = true;
    this.changed.fire();
    this.schedule("repository");
  }

  /** Supplies what a branch's pull request says. It is used only while that branch is checked out. */
  setPullRequest(branch: string | undefined, details: Pick<BranchRequest, "pullRequest" | "warnings">): void {
    this.pullRequest = { branch, ...details };
    this.schedule("repository");
  }

  /** The report for the buffers as they are now. */
  async current(): Promise<ReviewReport | undefined> {
    clearTimeout(this.timer);
    await (this.running = this.running.then(() => this.update()));
    return this.result.report;
  }

  async readFile(sha: string, path: string): Promise<string | undefined> {
    const [{ git }, { readFilesAt }] = await Promise.all([this.repository.open(), import("../../git/objects")]);
    return (await readFilesAt(git, sha, [path])).get(path);
  }

  dispose(): void {
    clearTimeout(this.timer);
    this.outdated = undefined;
    this.disposed.fire();
    for (const disposable of [...this.subscriptions, this.changed, this.disposed]) disposable.dispose();
    this.dependencies.engine.run("forgetBranch", this.workTree.fsPath).catch(() => undefined);
  }

  private schedule(what: "buffers" | "repository"): void {
    if (this.outdated !== "repository") this.outdated = what;
    clearTimeout(this.timer);
    this.timer = setTimeout(() => void this.current(), what === "buffers" ? TYPING_PAUSE_MS : REPOSITORY_PAUSE_MS);
  }

  private async update(): Promise<void> {
    if (!this.outdated) return;
    const reread = this.outdated === "repository";
    this.outdated = undefined;
    const { branch, ...details } = this.pullRequest;
    const checkedOut = this.repository.branch;
    const request = { base: this.repository.baseHints, ...(branch === checkedOut && details) };
    const task = { root: this.workTree.fsPath, gitBinary: this.repository.gitBinary, request, reread };
    const unsaved = this.unsavedBuffers();
    try {
      const report = await this.dependencies.engine.run("reviewBranch", { ...task, unsaved });
      // Ranges from before the latest keystrokes would land on the wrong text; the next update is already due.
      if (this.result.report && !sameTexts(unsaved, this.unsavedBuffers())) return;
      this.result = { report };
      this.repository.setReviewedBase(checkedOut, report.baseName);
    } catch (error) {
      if (codeOf(error) === "cancelled") return;
      if (!(error instanceof PremergeError)) this.dependencies.log.error(error as Error);
      this.result = { problem: { message: messageOf(error), action: remedyFor(codeOf(error), this.workTree) } };
    }
    this.requested = false;
    this.changed.fire();
  }

  private unsavedBuffers(): Map<string, string> {
    const entries = vscode.workspace.textDocuments.flatMap((document) => {
      const path = document.isDirty ? this.pathOf(document) : undefined;
      return path === undefined ? [] : [[path, document.getText()] as const];
    });
    return new Map(entries);
  }

  private pathOf({ uri }: vscode.TextDocument): string | undefined {
    return this.dependencies.repositories.containing(uri) === this.repository ? this.repository.pathOf(uri) : undefined;
  }
}

function sameTexts(a: ReadonlyMap<string, string>, b: ReadonlyMap<string, string>): boolean {
  return a.size === b.size && [...a].every(([path, text]) => b.get(path) === text);
}

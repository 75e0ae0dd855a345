import * as vscode from "vscode";
import { PremergeError } from "../errors";
import type { GitApi, GitExtension } from "./git-api";
import { quickPickText } from "./messages";
import { WorkspaceRepository } from "./workspace-repository";

/** Also the context key `premerge.availability`, which chooses the welcome views. */
type Availability = "starting" | "untrusted" | "no-git" | "no-repository" | "ready";

const UNAVAILABLE: Record<Exclude<Availability, "ready">, [problem: string, remedy: string]> = {
  starting: ["Repositories are still being found.", "Try again in a moment."],
  untrusted: ["Premerge runs git and repository commands only in a trusted workspace.", "Trust it to go on."],
  "no-git": ["VS Code's git support is off, or git is not installed.", "Install git and turn on git.enabled."],
  "no-repository": ["No git repository is open.", "Open a folder that holds one."],
};

/** The work trees that the built-in git extension has open. Empty in an untrusted workspace. */
export class Repositories implements vscode.Disposable {
  private readonly open = new Map<string, WorkspaceRepository>();
  private readonly changed = new vscode.EventEmitter<void>();
  /** A repository was opened or closed, or the availability changed. */
  readonly onDidChange = this.changed.event;
  private readonly turned = new vscode.EventEmitter<void>();
  /** Another repository may have come into view. */
  readonly onDidChangeInView = this.turned.event;
  private readonly subscriptions: { dispose(): unknown }[] = [this.changed, this.turned];
  private readonly views = new Set<() => vscode.Uri | undefined>();
  private viewed?: WorkspaceRepository;
  private extension: "loading" | "missing" | GitExtension = "loading";
  private api?: GitApi;

  constructor(private readonly choices: vscode.Memento) {
    const connect = () => void this.connect();
    this.subscriptions.push(vscode.workspace.onDidGrantWorkspaceTrust(connect), vscode.extensions.onDidChange(connect));
    this.subscriptions.push(vscode.window.onDidChangeActiveTextEditor(() => this.noteView()));
    connect();
  }

  get all(): WorkspaceRepository[] {
    return [...this.open.values()].sort((a, b) => a.root.fsPath.localeCompare(b.root.fsPath));
  }

  get availability(): Availability {
    if (!vscode.workspace.isTrusted) return "untrusted";
    if (this.open.size > 0) return "ready";
    if (this.extension === "loading" || this.api?.state === "uninitialized") return "starting";
    return this.api ? "no-repository" : "no-git";
  }

  /** Resolves once the git extension has looked for repositories. */
  async found(): Promise<void> {
    while (this.extension === "loading" ? vscode.workspace.isTrusted : this.api?.state === "uninitialized") {
      await new Promise((resolve) => {
        const subscription = this.onDidChange(() => resolve(subscription.dispose()));
      });
    }
  }

  /** The innermost work tree that holds a file. */
  containing(uri: vscode.Uri): WorkspaceRepository | undefined {
    return this.all.findLast((repository) => repository.pathOf(uri) !== undefined);
  }

  /** The repository of the active editor or panel, or else the only one. */
  get active(): WorkspaceRepository | undefined {
    const shown = [...this.views].map((rootInView) => rootInView()).find(Boolean);
    const uri = shown ?? vscode.window.activeTextEditor?.document.uri;
    // The git extension's own diffs name a file under another scheme.
    const file = uri?.scheme === "git" ? uri.with({ scheme: "file" }) : uri;
    return (file && this.containing(file)) ?? (this.open.size === 1 ? this.all[0] : undefined);
  }

  /** The one that the status bar is about. It stays while an editor that belongs to none is active. */
  get lastInView(): WorkspaceRepository | undefined {
    return this.active ?? this.all.find((it) => it === this.viewed) ?? this.all[0];
  }

  /** Adds something that can be in view and is no file. `rootInView` names its work tree while it is. */
  followView(rootInView: () => vscode.Uri | undefined, onDidChange: vscode.Event<unknown>): vscode.Disposable {
    this.views.add(rootInView);
    this.noteView();
    return vscode.Disposable.from(
      onDidChange(() => this.noteView()),
      new vscode.Disposable(() => this.views.delete(rootInView)),
    );
  }

  /** A title, with the repository's name if several are open. */
  titled(title: string, { name }: { name: string }): string {
    return this.open.size > 1 ? `${title} (${name})` : title;
  }

  /**
   * The repository that a command acts on: the one its argument names (a URI, or a tree row or source control with a
   * `rootUri`), the active one, or the user's pick. Undefined if the user dismisses the question.
   */
  async pick(target?: unknown): Promise<WorkspaceRepository | undefined> {
    await this.found();
    const { availability } = this;
    if (availability !== "ready") throw new PremergeError(availability, ...UNAVAILABLE[availability]);
    const uri = target instanceof vscode.Uri ? target : (target as { rootUri?: vscode.Uri } | undefined)?.rootUri;
    const known = (uri && this.containing(uri)) ?? this.active;
    if (known) return known;
    const items = this.all.map((repository) => ({
      label: quickPickText(repository.name),
      description: quickPickText(repository.branch ?? ""),
      repository,
    }));
    return (await vscode.window.showQuickPick(items, { placeHolder: "Choose a repository" }))?.repository;
  }

  /** Keeps one piece of state alive for each open repository. */
  track<T extends vscode.Disposable>(create: (repository: WorkspaceRepository) => T): Map<WorkspaceRepository, T> {
    const states = new Map<WorkspaceRepository, T>();
    const keepOnly = (repositories: WorkspaceRepository[]) => {
      for (const [repository, state] of states) {
        if (repositories.includes(repository)) continue;
        states.delete(repository);
        state.dispose();
      }
      for (const repository of repositories) if (!states.has(repository)) states.set(repository, create(repository));
    };
    this.subscriptions.push(
      this.onDidChange(() => keepOnly(this.all)),
      new vscode.Disposable(() => keepOnly([])),
    );
    keepOnly(this.all);
    return states;
  }

  dispose(): void {
    for (const disposable of [...this.subscriptions, ...this.open.values()]) disposable.dispose();
  }

  private noteView(): void {
    this.viewed = this.active ?? this.viewed;
    this.turned.fire();
  }

  private async connect(): Promise<void> {
    this.synchronize();
    if (!vscode.workspace.isTrusted || this.api) return;
    const activation = vscode.extensions.getExtension<GitExtension>("vscode.git")?.activate();
    const extension = await activation?.then(undefined, () => undefined);
    if (extension && extension !== this.extension) {
      this.subscriptions.push(extension.onDidChangeEnablement(() => this.synchronize()));
    }
    this.extension = extension ?? "missing";
    this.synchronize();
  }

  private synchronize(): void {
    const api = (this.api ??= this.subscribeToApi());
    const current = new Map(api?.repositories.map((source) => [source.rootUri.toString(), source]));
    for (const [key, repository] of this.open) {
      if (current.has(key)) continue;
      this.open.delete(key);
      repository.dispose();
    }
    for (const [key, source] of current) {
      if (api && !this.open.has(key)) this.open.set(key, new WorkspaceRepository(source, api.git, this.choices));
    }
    void vscode.commands.executeCommand("setContext", "premerge.availability", this.availability);
    this.changed.fire();
  }

  private subscribeToApi(): GitApi | undefined {
    if (typeof this.extension !== "object" || !this.extension.enabled) return undefined;
    const api = this.extension.getAPI(1);
    for (const event of [api.onDidChangeState, api.onDidOpenRepository, api.onDidCloseRepository]) {
      // The close event fires before the list drops the repository.
      this.subscriptions.push(event(() => queueMicrotask(() => this.synchronize())));
    }
    return api;
  }
}

import { basename, isAbsolute, relative, sep } from "node:path";
import * as vscode from "vscode";
import type { BaseHints } from "../git/base";
import type { Repository } from "../git/repository";
import type { GitRepository } from "./git-api";

/** One work tree that is open in the window. Linked worktrees of one repository are one each. */
export class WorkspaceRepository implements vscode.Disposable {
  readonly root: vscode.Uri;
  readonly name: string;
  private readonly changed = new vscode.EventEmitter<void>();
  /** HEAD, the work tree, a ref or the base may have changed. */
  readonly onDidChange = this.changed.event;
  private readonly subscription: vscode.Disposable;
  private pullRequestBase?: { branch: string | undefined; base: string | undefined };

  constructor(
    readonly source: GitRepository,
    readonly gitBinary: string,
    private readonly choices: vscode.Memento,
  ) {
    this.root = source.rootUri;
    this.name = basename(this.root.fsPath);
    this.subscription = source.state.onDidChange(() => this.changed.fire());
  }

  /** As the git extension last saw it; undefined when HEAD is detached. */
  get branch(): string | undefined {
    return this.source.state.HEAD?.name;
  }

  get head(): string | undefined {
    return this.source.state.HEAD?.commit;
  }

  async open(signal?: AbortSignal): Promise<Repository> {
    const { openRepository } = await import("../git/repository");
    return openRepository(this.root.fsPath, { binary: this.gitBinary, signal });
  }

  get baseHints(): BaseHints {
    const known = this.pullRequestBase;
    return {
      chosen: this.choices.get<string>(this.choiceKey),
      pullRequestBase: known?.branch === this.branch ? known?.base : undefined,
    };
  }

  /** Undefined returns the branch to the automatic base. */
  async chooseBase(name: string | undefined): Promise<void> {
    await this.choices.update(this.choiceKey, name);
    this.changed.fire();
  }

  setPullRequestBase(branch: string | undefined, base: string | undefined): void {
    const before = this.baseHints.pullRequestBase;
    this.pullRequestBase = { branch, base };
    if (this.baseHints.pullRequestBase !== before) this.changed.fire();
  }

  /** The path that git uses for a file, or undefined if it lies outside this work tree. */
  pathOf(uri: vscode.Uri): string | undefined {
    const path = relative(this.root.fsPath, uri.fsPath);
    const outside = uri.scheme !== "file" || path.split(sep)[0] === ".." || isAbsolute(path);
    return outside ? undefined : path.replaceAll(sep, "/");
  }

  dispose(): void {
    this.subscription.dispose();
    this.changed.dispose();
  }

  private get choiceKey(): string {
    return `base:${this.root.fsPath}:${this.branch ?? ""}`;
  }
}

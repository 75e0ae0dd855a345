import { lstatSync } from "node:fs";
import { basename, isAbsolute, relative, sep } from "node:path";
import * as vscode from "vscode";
import { CLEAN_TREE, type Revision } from "../change/revision";
import type { BaseHints } from "../git/base";
import type { GitOptions } from "../git/git";
import type { Repository } from "../git/repository";
import type { GitApi, GitRepository } from "./git-api";
import { followWhileUnfocused } from "./work-tree-watcher";

const MOST_FILES_DATED = 200;

/** One work tree that is open in the window. Linked worktrees of one repository are one each. */
export class WorkspaceRepository implements vscode.Disposable {
  readonly root: vscode.Uri;
  readonly name: string;
  private readonly changed = new vscode.EventEmitter<void>();
  /** HEAD, the work tree, a ref or the base may have changed. */
  readonly onDidChange = this.changed.event;
  /** The base that the branch's review found. */
  private reviewedBase?: { branch: string | undefined; base: string };
  private readonly subscription: vscode.Disposable;
  /** A branch keeps its choice among its git settings. A detached HEAD has none. */
  private detachedBase?: string;
  private pullRequestBase?: { branch: string | undefined; base: string | undefined };

  constructor(
    readonly source: GitRepository,
    private readonly program: GitApi["git"],
    earlierChoices: vscode.Memento,
  ) {
    this.root = source.rootUri;
    this.name = basename(this.root.fsPath);
    this.subscription = vscode.Disposable.from(
      source.state.onDidChange(() => this.changed.fire()),
      followWhileUnfocused(this),
    );
    // If this fails, the choices stay where they are for the next start.
    this.adopt(earlierChoices).catch(() => undefined);
  }

  get gitBinary(): string {
    return this.program.path;
  }

  /** VS Code's own git, with its way of asking for credentials. */
  get gitOptions(): GitOptions {
    // Hosted workspaces sign in through a program of their own, which must not be replaced.
    const hasOwn = Boolean(process.env.GIT_ASKPASS) && !process.env.VSCODE_GIT_ASKPASS_MAIN;
    return { binary: this.gitBinary, credentials: hasOwn ? undefined : this.program.env };
  }

  /** As the git extension last saw it; undefined when HEAD is detached. */
  get branch(): string | undefined {
    return this.source.state.HEAD?.name;
  }

  get head(): string | undefined {
    return this.source.state.HEAD?.commit;
  }

  /** The files with uncommitted work. */
  get uncommitted(): vscode.Uri[] {
    const { mergeChanges, indexChanges, workingTreeChanges, untrackedChanges } = this.source.state;
    return [...mergeChanges, ...indexChanges, ...workingTreeChanges, ...untrackedChanges].map(({ uri }) => uri);
  }

  /** What the work tree is at now. Keep it with a result, and ask `movement` whether that still holds. */
  get revision(): Revision {
    const paths = [...new Set(this.uncommitted.map(({ fsPath }) => fsPath))].sort();
    const tree = paths.length > 0 ? [...paths, ...paths.slice(0, MOST_FILES_DATED).map(writtenAt)].join() : CLEAN_TREE;
    const base = this.reviewedBase?.branch === this.branch ? this.reviewedBase?.base : undefined;
    return { base, head: this.head, tree };
  }

  setReviewedBase(branch: string | undefined, base: string): void {
    this.reviewedBase = { branch, base };
  }

  async open(signal?: AbortSignal): Promise<Repository> {
    const { openRepository } = await import("../git/repository");
    return openRepository(this.root.fsPath, { ...this.gitOptions, signal });
  }

  get baseHints(): BaseHints {
    const known = this.pullRequestBase;
    return {
      chosen: this.branch === undefined ? this.detachedBase : undefined,
      pullRequestBase: known?.branch === this.branch ? known?.base : undefined,
    };
  }

  /** Undefined returns the branch to the automatic base. */
  async chooseBase(name: string | undefined): Promise<void> {
    const [{ git }, { storeChosenBase }] = await Promise.all([this.open(), import("../git/base-choice")]);
    if (!(await storeChosenBase(git, name))) this.detachedBase = name;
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

  /** Version 0.1 kept each branch's chosen base in the workspace's state. */
  private async adopt(state: vscode.Memento): Promise<void> {
    const prefix = `base:${this.root.fsPath}:`;
    const keys = state.keys().filter((key) => key.startsWith(prefix));
    if (keys.length === 0) return;
    const [{ git }, { adoptChosenBases }] = await Promise.all([this.open(), import("../git/base-choice")]);
    await adoptChosenBases(git, new Map(keys.map((key) => [key.slice(prefix.length), state.get<string>(key)])));
    for (const key of keys) await state.update(key, undefined);
    this.changed.fire();
  }
}

function writtenAt(path: string): number | undefined {
  try {
    return lstatSync(path).mtimeMs;
  } catch {
    return undefined;
  }
}

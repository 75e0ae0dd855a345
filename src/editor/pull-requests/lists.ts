import * as vscode from "vscode";
import { messageOf } from "../../errors";
import { cloneOf } from "../../github/access";
import type { RepositoryAddress } from "../../github/address";
import { connect } from "../../github/connection";
import { findGitHubLocation, type GitHubLocation } from "../../github/locate";
import { GitHubReader, type Meter } from "../../github/reader";
import { createAllowance } from "../../triage/allowance";
import { Inbox } from "../../triage/inbox";
import { githubSettings } from "../github/settings";
import { recordsOf } from "../records";
import type { Services } from "../services";
import type { WorkspaceRepository } from "../workspace-repository";
import { repositoryId } from "./target";

/** One list of pull requests for each repository on GitHub, however many clones and worktrees of it are open. */
export class PullRequestLists implements vscode.Disposable {
  private readonly changed = new vscode.EventEmitter<void>();
  readonly onDidChange = this.changed.event;
  private readonly recorded = new vscode.EventEmitter<void>();
  /** A comment was marked read or unread, or a decision was saved. */
  readonly onDidRecord = this.recorded.event;
  /** False until the open repositories have been looked at. */
  located = false;
  /** Why a repository's place on GitHub is unknown. */
  problem?: string;
  private readonly inboxes = new Map<string, Inbox>();
  private readonly unlisted = new Map<string, Inbox>();
  private readonly allowances = new Map<string, Meter>();
  private locations = new Map<WorkspaceRepository, GitHubLocation>();
  private locating = Promise.resolve();
  private readonly stop = new AbortController();

  constructor(private readonly services: Services) {}

  get all(): Inbox[] {
    return [...this.inboxes.values()];
  }

  inboxOf(address: RepositoryAddress): Inbox | undefined {
    return this.inboxes.get(repositoryId(address));
  }

  inboxFor(repository: WorkspaceRepository): Inbox | undefined {
    const location = this.locations.get(repository);
    return location && this.inboxOf(location.repository);
  }

  /** The open work trees that have a repository as a remote or as their override, the active one first. */
  checkoutsOf(address: RepositoryAddress): WorkspaceRepository[] {
    const isIt = ({ repository }: { repository: RepositoryAddress }) =>
      repositoryId(repository) === repositoryId(address);
    const { active } = this.services.repositories;
    return [...this.locations]
      .filter(([, location]) => isIt(location) || location.remotes.some(isIt))
      .map(([repository]) => repository)
      .sort((a, b) => Number(b === active) - Number(a === active));
  }

  async cloneOf(address: RepositoryAddress, checkout = this.checkoutsOf(address)[0]) {
    return checkout && cloneOf(address, await checkout.open(this.stop.signal), this.locations.get(checkout));
  }

  /** Works for any repository. One that is not open has no list, and reads only the pull requests that it is asked for. */
  inboxTo(address: RepositoryAddress): Inbox {
    const known = this.inboxOf(address) ?? this.unlisted.get(repositoryId(address));
    if (known) return known;
    const inbox = this.createInbox(address);
    this.unlisted.set(repositoryId(address), inbox);
    return inbox;
  }

  /** Follows the open repositories and their remotes. A new list shows what was stored, and is then refreshed. */
  locate(): Promise<void> {
    return (this.locating = this.locating.then(async () => {
      const anyOpen = this.services.repositories.all.length > 0;
      this.locations = await this.readLocations();
      const wanted = new Map(
        [...this.locations.values()].map(({ repository }) => [repositoryId(repository), repository]),
      );
      for (const id of this.inboxes.keys()) if (!wanted.has(id)) this.inboxes.delete(id);
      for (const [id, address] of wanted) {
        if (this.inboxes.has(id)) continue;
        const inbox = this.createInbox(address);
        this.inboxes.set(id, inbox);
        await inbox.restore().catch((error: unknown) => this.services.log.warn(messageOf(error)));
        void inbox.refresh();
      }
      this.located = anyOpen;
      this.changed.fire();
    }));
  }

  /** One repository after another, which is how GitHub asks to be read. */
  async refresh(options: { thorough: boolean }): Promise<void> {
    const known = new Set(this.all);
    // They hold on to the token that they found.
    if (options.thorough) this.unlisted.clear();
    await this.locate();
    for (const inbox of this.all.filter((it) => known.has(it))) {
      await inbox.refresh(options);
      if (inbox.problem) this.services.log.warn(inbox.problem.message);
    }
  }

  dispose(): void {
    this.stop.abort();
    this.changed.dispose();
    this.recorded.dispose();
  }

  private async readLocations(): Promise<Map<WorkspaceRepository, GitHubLocation>> {
    const locations = new Map<WorkspaceRepository, GitHubLocation>();
    this.problem = undefined;
    for (const repository of this.services.repositories.all) {
      try {
        const location = await findGitHubLocation((await repository.open()).git, githubSettings(repository.root));
        if (location) locations.set(repository, location);
      } catch (error) {
        this.problem = messageOf(error);
      }
    }
    return locations;
  }

  private createInbox(address: RepositoryAddress): Inbox {
    const allowance = this.allowances.get(address.host) ?? createAllowance();
    this.allowances.set(address.host, allowance);
    return new Inbox(address, {
      store: recordsOf(this.services),
      readFiles: this.services.readFiles,
      allowance,
      connect: () => this.connect(address),
      clone: () => this.cloneOf(address),
      onChange: () => this.changed.fire(),
      onRecord: () => this.recorded.fire(),
    });
  }

  private async connect(address: RepositoryAddress): Promise<GitHubReader> {
    return new GitHubReader(await connect(address, githubSettings()), this.stop.signal);
  }
}

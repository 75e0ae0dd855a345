import * as vscode from "vscode";
import type { Services } from "../services";
import type { WorkspaceRepository } from "../workspace-repository";
import { CheckOutput } from "./output";
import type { CheckFront } from "./run-commands";
import { CheckSession } from "./session";
import { CheckView } from "./view";

/** Starts the Check view, and keeps what its commands work on. */
export class CheckActions {
  readonly output = new CheckOutput();
  private readonly sessions: Map<WorkspaceRepository, CheckSession>;

  constructor(private readonly services: Services) {
    const { context, repositories, log } = services;
    const changed = new vscode.EventEmitter<void>();
    this.sessions = repositories.track((repository) => new CheckSession(repository, log, () => changed.fire()));
    const view = new CheckView(services, this.sessions);
    context.subscriptions.push(
      changed,
      view,
      this.output,
      changed.event(() => view.redraw()),
      repositories.onDidChange(() => view.redraw()),
      services.reviews.onDidChange(() => view.redraw()),
      repositories.onDidChangeInView(() => view.updateStatusBar()),
    );
  }

  /** For the repository that a command's argument names, or that the user picks. */
  async frontFor(target: unknown): Promise<CheckFront | undefined> {
    const repository = await this.services.repositories.pick(target);
    const session = repository && this.sessions.get(repository);
    return session && { services: this.services, session, output: this.output };
  }

  cancel(row?: { rootUri?: vscode.Uri }): void {
    const chosen = row?.rootUri && this.services.repositories.containing(row.rootUri);
    for (const [repository, { activity }] of this.sessions) {
      if (!chosen || repository === chosen) activity?.cancel.abort();
    }
  }
}

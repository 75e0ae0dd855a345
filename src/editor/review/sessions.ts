import * as vscode from "vscode";
import type { ReviewReport } from "../../review/report";
import type { DecisionForm, RecordMessage, StageName, StageProgress, Standing } from "../../webview/review/protocol";
import type { Action } from "../messages";

export interface ReviewState {
  /** Names the panel's tab, such as a branch or "#12". */
  label: string;
  repositoryName: string;
  /** The last result; it stays while the next is being read. */
  report?: ReviewReport;
  /** Why there is no report. */
  problem?: { message: string; action?: Action };
  busy: boolean;
  /** Why the report can no longer be vouched for. */
  stale?: string;
  /** Shown while one is loading or has failed. */
  stages?: StageProgress[];
  standing?: Standing;
  decision?: DecisionForm;
  /** Buttons in the panel's header, each with a codicon. */
  actions: (Action & { icon: string })[];
}

/** One review as the editor shows it: in the panel, as diagnostics and in diffs. */
export interface ReviewSession {
  readonly id: string;
  readonly state: ReviewState;
  readonly onDidChange: vscode.Event<void>;
  readonly onDidDispose: vscode.Event<void>;
  /** Set when the head side is a checkout that the user can edit, and not a read-only revision. */
  readonly workTree?: vscode.Uri;
  /** The work tree that it belongs to, if any. */
  readonly root?: vscode.Uri;
  /** The text of a file at the report's `base` or `head`; undefined if it is not there. */
  readFile(sha: string, path: string): Promise<string | undefined>;
  /** Reads one stage again, or all. */
  refresh(stage?: StageName): void;
  record?(message: RecordMessage): Promise<void>;
  /** Its panel has closed. */
  release?(): void;
}

export class ReviewSessions implements vscode.Disposable {
  private readonly sessions = new Map<string, ReviewSession>();
  private readonly changed = new vscode.EventEmitter<string>();
  /** Gives the id of a session that was added, changed or disposed. */
  readonly onDidChange = this.changed.event;

  get(id: string): ReviewSession | undefined {
    return this.sessions.get(id);
  }

  /** The session stays until it is disposed. */
  add<Session extends ReviewSession>(session: Session): Session {
    this.sessions.set(session.id, session);
    session.onDidChange(() => this.changed.fire(session.id));
    session.onDidDispose(() => {
      this.sessions.delete(session.id);
      this.changed.fire(session.id);
    });
    this.changed.fire(session.id);
    return session;
  }

  dispose(): void {
    this.changed.dispose();
  }
}

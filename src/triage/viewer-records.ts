import { type RepositoryAddress, repositoryKey } from "../github/address";
import type { Comment, PullRequest } from "../github/pull-request";
import { type Decision, latestDecision } from "../review/decision";
import type { RecordStore } from "../store/records";
import { memoized } from "../weakening/collections";
import { firstCursor } from "./comments";
import { CURSOR, type Cursor, isUnseen, movedPast, NOTHING_SEEN } from "./cursor";

const FILES_AT_A_TIME = 10;

const firstCursorOf = memoized((pull: PullRequest) => firstCursor(pull, { viewerReplies: true }));

/** The sidebar's cursors and the viewer's decisions for one repository, as last read from disk. */
export class ViewerRecords {
  readonly decisions = new Map<number, Decision | undefined>();
  private readonly cursors = new Map<number, Cursor | undefined>();
  // One at a time, so that a reload cannot put back a cursor that is being moved.
  private queue: Promise<unknown> = Promise.resolve();

  constructor(
    private readonly repository: RepositoryAddress,
    private readonly store: RecordStore,
  ) {}

  cursorOf(pull: PullRequest): Cursor {
    return this.cursors.get(pull.number) ?? firstCursorOf(pull);
  }

  /** Whether the user ever opened it or marked it read. */
  wasOpened(number: number): boolean {
    return Boolean(this.cursors.get(number)?.last_invoked_at);
  }

  /** Another window may have changed them. */
  load(pulls: readonly Pick<PullRequest, "number">[]): Promise<void> {
    return this.forEach(pulls, async ({ number }) => {
      this.cursors.set(number, await this.store.read(this.keyOf(number), CURSOR));
      this.decisions.set(number, await latestDecision(this.store, this.repository, number));
    });
  }

  /** Stores the first cursor of those that have none, so that a later push cannot make a new comment old. */
  pin(pulls: readonly PullRequest[]): Promise<void> {
    return this.forEach(pulls, async (pull) => {
      if (!this.cursors.get(pull.number) && !pull.commentsIncomplete) await this.save(pull, (cursor) => cursor);
    });
  }

  /** Moves past the comments of `pull` as given, and so never past one that came after it was read. */
  markRead(entries: readonly { pull: PullRequest; unread: readonly Comment[] }[]): Promise<void> {
    const last_invoked_at = new Date().toISOString();
    return this.forEach(entries, ({ pull, unread }) =>
      this.save(pull, (cursor) => ({
        ...movedPast(cursor, pull.comments),
        last_invoked_at,
        last_read_from: unread[0]?.at ?? cursor.last_read_from,
        marked_unread: undefined,
      })),
    );
  }

  /** Brings back the comments that were last read, or else the latest of `candidates`. */
  markUnread(pull: PullRequest, candidates: readonly Comment[]): Promise<void> {
    return this.forEach([pull], () =>
      this.save(pull, (cursor) => {
        const from = Date.parse(cursor.last_read_from ?? candidates.at(-1)?.at ?? "");
        const kept = pull.comments.filter((comment) => Date.parse(comment.at) < from && !isUnseen(comment, cursor));
        const { last_seen_comment_at, seen_comment_ids } = movedPast(NOTHING_SEEN, kept);
        return { ...cursor, last_seen_comment_at, seen_comment_ids, marked_unread: true };
      }),
    );
  }

  /** Starts from the cursor on disk, which another window may have moved. */
  private async save(pull: PullRequest, move: (cursor: Cursor) => Cursor): Promise<void> {
    const moved = await this.store.update(this.keyOf(pull.number), CURSOR, (old) => move(old ?? this.cursorOf(pull)));
    this.cursors.set(pull.number, moved);
  }

  private forEach<T>(items: readonly T[], act: (item: T) => Promise<void>): Promise<void> {
    const done = this.queue.then(async () => {
      for (let at = 0; at < items.length; at += FILES_AT_A_TIME) {
        await Promise.all(items.slice(at, at + FILES_AT_A_TIME).map(act));
      }
    });
    this.queue = done.catch(() => undefined);
    return done;
  }

  private keyOf(number: number): string[] {
    return ["cursors", ...repositoryKey(this.repository), String(number)];
  }
}

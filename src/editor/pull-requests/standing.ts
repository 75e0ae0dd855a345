import { movement } from "../../change/revision";
import { messageOf } from "../../errors";
import { type Comment, displayName, sameLogin } from "../../github/pull-request";
import type { ListedPullRequest } from "../../github/pull-request-source";
import { revisionOf } from "../../review/pull-request-metadata";
import type { ReviewReport } from "../../review/report";
import type { Checks, Stage } from "../../signals/model";
import type { Entry } from "../../triage/entries";
import type { Inbox } from "../../triage/inbox";
import { markOf, weakeningIn } from "../../triage/integrity";
import { reasonsOf } from "../../triage/reasons";
import { STEPS } from "../../triage/steps";
import type { Standing } from "../../webview/review/protocol";

/** The top of a review panel: what happens next and why, with the comments that the viewer has not read. */
export class PanelStanding {
  error?: unknown;
  private pull?: ListedPullRequest;
  /** Comments stay on show once they count as read. */
  private readonly shown = new Map<string, Comment>();
  private reading = Promise.resolve();

  constructor(
    private readonly inbox: () => Inbox,
    private readonly number: number,
  ) {}

  /** Never rejects: a failure becomes `error`. */
  read(): Promise<void> {
    return (this.reading = this.reading.then(async () => {
      try {
        this.pull = await this.inbox().read(this.number);
        this.error = undefined;
      } catch (error) {
        this.error = error;
      }
    }));
  }

  /** The review's own stages know more than the list does, while they are about the same change. */
  describe(report: ReviewReport | undefined, checks: Stage<Checks>): Standing | undefined {
    const pull = this.pull ?? this.inbox().entry(this.number)?.pull;
    if (!pull) return undefined;
    const reviewed = report && !movement(revisionOf(pull), { base: report.baseName, head: report.head });
    const mark = reviewed && report.files.length > 0 ? markOf(weakeningIn(report.signals), pull, "") : undefined;
    const entry = this.inbox().entryOf(reviewed && checks.state === "read" ? { ...pull, checks } : pull, mark);
    const unread = new Set(entry.unread.map(({ id }) => id));
    const comments = this.pull ? this.commentsFor(entry) : [];
    const results = entry.pull.checks.state === "read" ? entry.pull.checks.value.results : [];
    return {
      headline: STEPS[entry.step].label,
      ready: entry.step === "merge" && !this.error,
      reasons: reasonsOf(entry).filter(({ about }) => about !== "decision"),
      failedChecks: results.filter(({ outcome }) => outcome === "failed"),
      comments: comments.map(({ id, author, at, approves, texts, count }) => ({
        ...{ id, at, approves, texts, author: displayName(author) },
        ...{ unread: unread.has(id), missing: count - texts.length },
      })),
      problem:
        this.error && !this.pull
          ? `Comments were not read, and none was marked as read. ${messageOf(this.error)}`
          : undefined,
    };
  }

  /** Marks the comments read if the page has shown all of them. */
  async markSeen(ids: readonly string[], asked: boolean): Promise<void> {
    const entry = this.pull && this.inbox().entryOf(this.pull);
    const wasShown = ({ id, texts, count }: Comment) => ids.includes(id) && (asked || texts.length === count);
    if (!entry?.unread.every(wasShown) || (entry.pull.commentsIncomplete && !asked)) return;
    await this.inbox().markRead([entry]);
  }

  async markUnread(): Promise<void> {
    if (this.pull) await this.inbox().markUnread(this.inbox().entryOf(this.pull));
  }

  private commentsFor({ pull, unread }: Entry): Comment[] {
    const requests = pull.review.changesRequestedBy.map((login) =>
      pull.comments.findLast(({ author, kind, count }) => kind === "review" && count > 0 && sameLogin(author, login)),
    );
    for (const comment of [...requests.filter((it) => it !== undefined), ...unread])
      this.shown.set(comment.id, comment);
    return [...this.shown.values()].sort((a, b) => Date.parse(a.at) - Date.parse(b.at));
  }
}

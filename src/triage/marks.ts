import { movement } from "../change/revision";
import { codeOf, messageOf } from "../errors";
import type { GitHubAccess } from "../github/access";
import { GitHubError } from "../github/errors";
import type { PullRequest } from "../github/pull-request";
import { revisionOf } from "../review/pull-request-metadata";
import type { Signal } from "../signals/model";
import type { Mark } from "./entries";
import { type IntegrityChecker, markOf } from "./integrity";

const AT_A_TIME = 3;

/** The test integrity mark of each pull request, filled in behind the list. */
export class Marks {
  readonly byNumber = new Map<number, Mark>();
  /** Why filling has stopped until the next refresh. */
  paused?: string;
  private waiting: PullRequest[] = [];
  /** The very objects that were looked at; each refresh brings new ones. */
  private readonly settled = new WeakSet<PullRequest>();
  private running?: Promise<unknown>;

  constructor(
    private readonly checker: IntegrityChecker,
    /** Given the number of the pull request whose mark has changed, if one has. */
    private readonly onChange: (number?: number) => void,
  ) {}

  /** Undefined until the pull request's current change has been looked at. */
  of(pull: PullRequest): Mark | undefined {
    const known = this.byNumber.get(pull.number);
    return known && !movement(known.revision, revisionOf(pull)) ? known : undefined;
  }

  /** Marks these in order, in place of any that were still waiting. Resolves when none is left. */
  async fill(access: GitHubAccess, pulls: readonly PullRequest[]): Promise<void> {
    this.waiting = this.paused === undefined ? pulls.filter((pull) => !this.settled.has(pull)) : [];
    while (this.running ?? this.waiting.length > 0) {
      this.running ??= Promise.all(Array.from({ length: AT_A_TIME }, () => this.work(access))).finally(() => {
        this.running = undefined;
      });
      await this.running;
    }
  }

  /** For a pull request that the user asked about, ahead of the others. */
  async weakeningOf(access: GitHubAccess, pull: PullRequest): Promise<Signal | undefined> {
    const current = this.of(pull)?.stamp;
    // Without GitHub, the findings that go with the mark on show are still worth having.
    const stamp = await this.checker.stampOf(access, pull).catch((error: unknown) => {
      if (current === undefined) throw error;
      return current;
    });
    const signal = await this.checker.weakeningOf(access, pull, stamp);
    if (stamp !== current || this.of(pull)?.failed) this.set(pull, markOf(signal, pull, stamp));
    return signal;
  }

  private async work(access: GitHubAccess): Promise<void> {
    for (let pull = this.waiting.shift(); pull; pull = this.waiting.shift()) {
      this.settled.add(pull);
      await this.mark(access, pull).catch((error: unknown) => {
        this.settled.delete(pull);
        this.waiting = [];
        this.paused = messageOf(error);
        this.onChange();
      });
    }
  }

  private async mark(access: GitHubAccess, pull: PullRequest): Promise<void> {
    const stamp = await this.checker.stampOf(access, pull);
    if (this.of(pull)?.stamp === stamp) return;
    try {
      this.set(pull, markOf(await this.checker.weakeningOf(access, pull, stamp), pull, stamp));
    } catch (error) {
      if (concernsAll(error)) throw error;
      const failed = codeOf(error) === "github-unavailable" ? "passing" : "lasting";
      this.set(pull, { revision: revisionOf(pull), stamp, tone: "inconclusive", reason: messageOf(error), failed });
    }
  }

  /** Lets filling go on; with `retryAll`, also for all that could not be read. */
  resume(retryAll: boolean): void {
    this.paused = undefined;
    for (const [number, mark] of this.byNumber)
      if (mark.failed === "passing" || (retryAll && mark.failed)) this.byNumber.delete(number);
  }

  private set({ number }: PullRequest, mark: Mark): void {
    this.byNumber.set(number, mark);
    this.onChange(number);
  }
}

/** Whether the next pull request would fail in the same way. */
function concernsAll(error: unknown): boolean {
  const aboutOne = ["not-found", "github-refused", "github-unavailable"];
  if (error instanceof GitHubError) return !aboutOne.includes(error.code);
  return codeOf(error) === "over-allowance" || codeOf(error) === "cancelled";
}

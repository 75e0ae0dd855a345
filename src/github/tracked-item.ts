import type { Comment, FollowUp, Issue, Stage, State, Tracker } from "../tracker/model";
import { GitHubError } from "./errors";
import type { GitHubWriter } from "./writer";

export const ISSUES = "/repos/{owner}/{repo}/issues";

export interface RestIssue {
  id: number;
  number: number;
  html_url: string;
  title: string;
  body?: string | null;
  state: "open" | "closed";
  created_at: string;
  labels: { name: string }[];
  pull_request?: unknown;
}

/** What an issue and a pull request share as a handoff's tracker: comments, and follow-ups in the same repository. */
export abstract class TrackedItem implements Tracker {
  constructor(
    protected readonly writer: GitHubWriter,
    protected readonly number: number,
    private readonly createdAt: string,
    readonly issue: Issue,
  ) {}

  abstract nameOf(stage: Stage): string;
  abstract readState(): Promise<State>;
  abstract moveTo(stage: Stage): Promise<void>;
  abstract markBlockedBy(followUps: readonly FollowUp[]): Promise<void>;

  async ownComments(word: string): Promise<Comment[]> {
    return (await this.writer.ownComments(this.number)).filter(({ body }) => body.includes(word));
  }

  postComment(body: string): Promise<Comment> {
    return this.writer.postComment(this.number, body);
  }

  updateComment({ id }: Comment, body: string): Promise<Comment> {
    return this.writer.updateComment(Number(id), body);
  }

  /** Only this account's, since anyone can open an issue. They are listed because search lags behind a new one. */
  async findFollowUps(keys: readonly string[]): Promise<FollowUp[]> {
    const filter = { state: "all", creator: await this.writer.viewerLogin(), since: this.createdAt, direction: "asc" };
    return this.holding(keys, await this.writer.reader.list<RestIssue>(ISSUES, filter));
  }

  async createFollowUp(title: string, body: string): Promise<FollowUp> {
    try {
      return toFollowUp(await this.writer.send<RestIssue>(`POST ${ISSUES}`, { title, body }));
    } catch (error) {
      if (statusOf(error) !== 410) throw error;
      const problem = "A follow-up cannot be filed, because the repository has Issues turned off.";
      throw new GitHubError("github-refused", problem, "Turn them on, or hand off to another destination.");
    }
  }

  protected holding(keys: readonly string[], issues: readonly RestIssue[]): FollowUp[] {
    return issues
      .filter((issue) => !issue.pull_request && issue.html_url !== this.issue.url)
      .map(toFollowUp)
      .filter(({ description }) => keys.some((key) => description.includes(key)));
  }
}

function toFollowUp({ id, number, html_url: url, body }: RestIssue): FollowUp {
  return { ref: String(id), id: `#${number}`, url, description: body ?? "" };
}

export function statusOf(error: unknown): number | undefined {
  if (!(error instanceof GitHubError)) return undefined;
  return error.code === "not-found" ? 404 : error.details.status;
}

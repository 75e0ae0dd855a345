import { truncate } from "../text/format";
import type { GitHubConnection, Parameters } from "./connection";
import type { QueryError } from "./errors";
import { sameLogin } from "./pull-request";
import { GitHubReader } from "./reader";

export const MOST_COMMENT_CHARACTERS = 65_536;
const MOST_STATUS_CHARACTERS = 140;

export interface PostedComment {
  id: number;
  url: string;
  body: string;
}

export interface CommitStatus {
  state: "success" | "failure" | "error" | "pending";
  context: string;
  description: string;
  targetUrl?: string;
}

interface RestComment {
  id: number;
  html_url: string;
  body?: string | null;
  user: { login: string } | null;
}

const COMMENTS = "/repos/{owner}/{repo}/issues/{number}/comments";

/**
 * The writes that publishing needs. None is retried, because a write whose answer was lost may have been applied:
 * after a `transient` error, look for its result before sending it again.
 */
export class GitHubWriter {
  readonly reader: GitHubReader;
  #viewer?: string;

  constructor(
    private readonly connection: GitHubConnection,
    private readonly signal?: AbortSignal,
  ) {
    this.reader = new GitHubReader(connection, signal);
  }

  /** Sends a route such as `POST /repos/{owner}/{repo}/issues` once; `owner` and `repo` are filled in. */
  async send<T>(route: string, parameters: Parameters): Promise<T> {
    return (await this.connection.rest(route, parameters, this.signal)).data as T;
  }

  /** Sends a GraphQL mutation once, and gives the errors in its answer. */
  async mutate(mutation: string, variables: Parameters): Promise<QueryError[]> {
    return (await this.connection.mutate(mutation, variables, this.signal)).errors;
  }

  /** Asked through GraphQL, which unlike `GET /user` also answers for a workflow's token. */
  async viewerLogin(): Promise<string> {
    this.#viewer ??= (
      await this.reader.query<{ viewer: { login: string } }>("query Viewer { viewer { login } }")
    ).data.viewer.login;
    return this.#viewer;
  }

  /** The viewer's own comments on an issue or pull request, oldest first, from all pages. */
  async ownComments(number: number): Promise<PostedComment[]> {
    const viewer = await this.viewerLogin();
    const comments = await this.reader.list<RestComment>(COMMENTS, { number });
    return comments.filter(({ user }) => sameLogin(user?.login, viewer)).map(toPostedComment);
  }

  /** The viewer's first comment that holds a marker. The same marker under another account does not count. */
  async findComment(number: number, marker: string): Promise<PostedComment | undefined> {
    return (await this.ownComments(number)).find(({ body }) => body.includes(marker));
  }

  async postComment(number: number, body: string): Promise<PostedComment> {
    return toPostedComment(await this.send(`POST ${COMMENTS}`, { number, body }));
  }

  async updateComment(id: number, body: string): Promise<PostedComment> {
    return toPostedComment(await this.send("PATCH /repos/{owner}/{repo}/issues/comments/{id}", { id, body }));
  }

  async setCommitStatus(sha: string, { state, context, description, targetUrl }: CommitStatus): Promise<void> {
    await this.send("POST /repos/{owner}/{repo}/statuses/{sha}", {
      sha,
      state,
      context,
      description: truncate(description, MOST_STATUS_CHARACTERS),
      target_url: targetUrl,
    });
  }
}

function toPostedComment({ id, html_url: url, body }: RestComment): PostedComment {
  return { id, url, body: body ?? "" };
}

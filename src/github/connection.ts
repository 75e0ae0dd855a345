import type { Octokit } from "@octokit/rest";
import { version } from "../../package.json";
import { cancelled, messageOf } from "../errors";
import { pause } from "../process/pause";
import { fullName, type RepositoryAddress } from "./address";
import {
  type Answer,
  type Attempt,
  GitHubError,
  isOverload,
  isRateLimit,
  type QueryError,
  queryFailure,
  restFailure,
  unreachable,
} from "./errors";
import { type Endpoint, endpointOf, type GitHubSettings } from "./hosts";
import { findToken, howToSignIn, type Token } from "./tokens";

export type Parameters = Record<string, unknown>;
export type Budget = "graphql" | "core";

export interface Quota {
  limit: number;
  remaining: number;
  /** Epoch milliseconds. */
  resetAt: number;
}

/** `data` may be partial: each of `errors` names by its `path` a part that is null for that reason. */
export interface QueryResult<T> {
  data: T;
  errors: QueryError[];
}

const TIMEOUT_MS = 30_000;

/** Finds the token for a repository's host. Makes no request; throws `signed-out` if there is no token. */
export async function connect(repository: RepositoryAddress, settings: GitHubSettings = {}): Promise<GitHubConnection> {
  const { host } = repository;
  const endpoint = endpointOf(host, settings);
  const token = await findToken(host, settings);
  if (!token) throw new GitHubError("signed-out", `There is no GitHub token for ${host}.`, howToSignIn(host));
  if (!/^[!-~]+$/.test(token.value)) {
    throw new GitHubError("bad-token", `The token from ${token.source} is malformed.`, "Copy it again, on one line.");
  }
  const { Octokit } = await import("@octokit/rest");
  const silent = () => undefined;
  const log = { debug: silent, info: silent, warn: silent, error: silent };
  const octokit = new Octokit({ auth: token.value, baseUrl: endpoint.rest, userAgent: `premerge/${version}`, log });
  return new GitHubConnection(repository, endpoint, token, octokit);
}

/** Single requests to one repository, with every failure turned into a `GitHubError`. It retries nothing. */
export class GitHubConnection {
  /** What the latest answer said of each budget. Absent where the server sets no limit. */
  readonly quotas = new Map<Budget, Quota>();
  /** GraphQL fields that this server is too old to have. */
  readonly missingFields = new Set<string>();
  readonly #token: Token;
  readonly #octokit: Octokit;
  readonly #limits = new Map<Budget, GitHubError>();
  #nextWriteAt = 0;

  constructor(
    readonly repository: RepositoryAddress,
    private readonly endpoint: Endpoint,
    token: Token,
    octokit: Octokit,
  ) {
    this.#token = token;
    this.#octokit = octokit;
  }

  /** Sends a route such as `POST /repos/{owner}/{repo}/issues`; `owner` and `repo` are filled in. */
  async rest(route: string, parameters: Parameters = {}, signal?: AbortSignal): Promise<Answer> {
    if (!route.startsWith("GET ")) await this.#spaceWrites(signal);
    const { owner, name: repo } = this.repository;
    return this.#send("core", route, { ...(route.includes("{repo}") && { owner, repo }), ...parameters }, signal);
  }

  /** Throws if the answer holds nothing usable; a field that the server lacks is left for the caller to see. */
  async graphql(query: string, variables: Parameters, signal?: AbortSignal): Promise<QueryResult<unknown>> {
    const answer = await this.#send("graphql", `POST ${this.endpoint.graphql}`, { query, variables }, signal);
    const { data, errors: listed } = answer.data as { data?: Parameters | null; errors?: QueryError[] | null };
    const errors = (listed ?? []).map((error) => ({ ...error, message: this.#withoutToken(error.message) }));
    if (errors.some((error) => error.extensions?.code === "undefinedField")) return { data: undefined, errors };
    const fatal = errors.filter((error) => isRateLimit(error) || isOverload(error) || error.path?.length === 1);
    if (data && fatal.length === 0) return { data, errors };
    throw this.#remember("graphql", queryFailure([...fatal, ...errors], answer, this.#attempt));
  }

  /** A GraphQL mutation, which keeps its distance from other writes. */
  async mutate(mutation: string, variables: Parameters, signal?: AbortSignal): Promise<QueryResult<unknown>> {
    await this.#spaceWrites(signal);
    return this.graphql(mutation, variables, signal);
  }

  async #send(budget: Budget, route: string, parameters: Parameters, signal?: AbortSignal): Promise<Answer> {
    // Asking again while limited can get the account blocked.
    const limit = this.#limits.get(budget);
    if (limit && Date.now() < (limit.details.retryAt ?? 0)) throw limit;
    const deadline = AbortSignal.timeout(TIMEOUT_MS);
    const request = { signal: signal ? AbortSignal.any([signal, deadline]) : deadline };
    const answer = await this.#octokit.request(route, { ...parameters, request }).catch((error: unknown) => {
      const { response } = error as { response?: Answer };
      if (response) return response;
      if (signal?.aborted) throw cancelled();
      throw unreachable(this.#withoutToken(messageOf(error)), this.#attempt);
    });
    if (signal?.aborted) throw cancelled();
    this.#noteQuota(budget, answer);
    if (answer.status >= 300) {
      const scrubbed = (_key: string, value: unknown) =>
        typeof value === "string" ? this.#withoutToken(value) : value;
      const data: unknown = JSON.parse(JSON.stringify(answer.data ?? null), scrubbed);
      throw this.#remember(budget, restFailure({ ...answer, data }, this.#attempt));
    }
    // Octokit hands over a body that was cut short, or a proxy's login page, as text.
    if (answer.status !== 204 && (typeof answer.data !== "object" || answer.data === null)) {
      throw unreachable("the answer was cut short or is not GitHub's", this.#attempt);
    }
    return answer;
  }

  get #attempt(): Attempt {
    return { host: this.repository.host, tokenSource: this.#token.source, subject: fullName(this.repository) };
  }

  #withoutToken(text: string): string {
    return text.replaceAll(this.#token.value, "[token]");
  }

  #remember(budget: Budget, error: GitHubError): GitHubError {
    if (error.code === "rate-limited") this.#limits.set(budget, error);
    return error;
  }

  #noteQuota(budget: Budget, { headers }: Answer): void {
    const header = (name: string) => Number(headers[`x-ratelimit-${name}`]);
    const quota = { limit: header("limit"), remaining: header("remaining"), resetAt: header("reset") * 1000 };
    if (Object.values(quota).every(Number.isFinite)) this.quotas.set(budget, quota);
  }

  async #spaceWrites(signal?: AbortSignal): Promise<void> {
    const wait = Math.max(0, this.#nextWriteAt - Date.now());
    this.#nextWriteAt = Date.now() + wait + this.endpoint.writeIntervalMs;
    if (wait > 0) await pause(wait, signal);
  }
}

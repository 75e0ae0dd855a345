import { pause } from "../process/pause";
import type { RepositoryAddress } from "./address";
import type { Budget, GitHubConnection, Parameters, QueryResult, Quota } from "./connection";
import { type Answer, GitHubError, type QueryError } from "./errors";

export interface QueryOptions {
  /** Fields to leave out, and so to read as undefined, if an older server lacks them. */
  optionalFields?: readonly string[];
  /** Throw `github-unavailable` at once, because the caller will ask for less. */
  shrinkable?: boolean;
}

/** Told of each read before it is sent, with what is left of its budget. It throws to forbid the read. */
export type Meter = (budget: Budget, quota: Quota | undefined) => void;

const RETRY_DELAYS_MS = [150, 600];
const LONGEST_RATE_LIMIT_WAIT_MS = 5000;
const MOST_PAGES = 100;

/**
 * Reads one repository, retrying what is safe to retry. It cannot write: it sends only GET requests and GraphQL
 * queries. Each kind of read is a function in its own file that takes a reader.
 */
export class GitHubReader {
  readonly #connection: GitHubConnection;

  constructor(
    connection: GitHubConnection,
    readonly signal?: AbortSignal,
    private readonly meter?: Meter,
  ) {
    this.#connection = connection;
  }

  get repository(): RepositoryAddress {
    return this.#connection.repository;
  }

  /** The same connection under another cancellation signal, and perhaps metered. */
  with(signal: AbortSignal | undefined, meter?: Meter): GitHubReader {
    return new GitHubReader(this.#connection, signal, meter);
  }

  /** Runs a GraphQL query. `$owner` and `$name` are filled in where it declares them. */
  async query<T>(document: string, variables: Parameters = {}, options: QueryOptions = {}): Promise<QueryResult<T>> {
    if (/(^|\})\s*mutation\b/.test(document)) throw new Error("A reader cannot send a mutation.");
    const { missingFields } = this.#connection;
    const { owner, name } = this.repository;
    const optional = options.optionalFields ?? [];
    const text = optional.filter((field) => missingFields.has(field)).reduce(withoutField, document);
    const values = { ...(document.includes("$owner") && { owner, name }), ...variables };
    const result = await this.#retrying("graphql", () => this.#connection.graphql(text, values, this.signal), options);
    if (result.data !== undefined) return { data: result.data as T, errors: result.errors.filter(matters) };

    const lacking = result.errors.flatMap((error) => error.extensions?.fieldName ?? []);
    const droppable = lacking.filter((field) => optional.includes(field) && withoutField(text, field) !== text);
    if (droppable.length === 0) {
      const problem = `${this.repository.host} lacks the GraphQL field ${lacking.join(", ")}.`;
      throw new GitHubError("github-refused", problem, "Premerge needs a newer GitHub Enterprise Server.");
    }
    for (const field of droppable) missingFields.add(field);
    return this.query(document, variables, options);
  }

  /** GETs a path such as `/repos/{owner}/{repo}/pulls/{number}`; `owner` and `repo` are filled in. */
  async get<T>(path: string, parameters: Parameters = {}): Promise<T> {
    return (await this.#get(path, parameters)).data as T;
  }

  /** Every item of a paged REST list. Throws rather than return a part of it. */
  async list<T>(path: string, parameters: Parameters = {}): Promise<T[]> {
    const items: T[] = [];
    // Counting pages, rather than following the link, keeps the token on this host.
    for (let page = 1; page <= MOST_PAGES; page++) {
      const { data, headers } = await this.#get(path, { ...parameters, per_page: 100, page });
      items.push(...(data as T[]));
      if (!String(headers.link).includes('rel="next"')) return items;
    }
    throw new GitHubError("github-refused", `A list on GitHub has over ${items.length} entries.`, "Narrow it down.");
  }

  #get(path: string, parameters: Parameters): Promise<Answer> {
    return this.#retrying("core", () =>
      this.#connection.rest(`GET ${path}`, { ...parameters, method: "GET" }, this.signal),
    );
  }

  async #retrying<T>(budget: Budget, send: () => Promise<T>, { shrinkable }: QueryOptions = {}): Promise<T> {
    this.meter?.(budget, this.#connection.quotas.get(budget));
    for (const delay of RETRY_DELAYS_MS) {
      try {
        return await send();
      } catch (error) {
        if (!(error instanceof GitHubError) || (shrinkable && error.code === "github-unavailable")) throw error;
        const limitedFor = (error.details.retryAt ?? Infinity) - Date.now();
        if (!error.transient && limitedFor > LONGEST_RATE_LIMIT_WAIT_MS) throw error;
        await pause(delay + (error.transient ? 0 : Math.max(0, limitedFor)), this.signal);
      }
    }
    return send();
  }
}

/** A workflow's name needs the Actions permission, which reading checks does not. Denied, it reads as null. */
function matters({ path }: QueryError): boolean {
  return !path?.includes("workflowRun");
}

/** A document without each use of a field, with its arguments and its selection. */
function withoutField(document: string, field: string): string {
  const match = new RegExp(`(?<![\\w$])(\\w+:\\s*)?${field}\\b(?!:)\\s*(\\([^)]*\\))?\\s*`).exec(document);
  if (!match) return document;
  let end = match.index + match[0].length;
  for (let depth = 0; depth > 0 || document[end] === "{"; end++) {
    depth += Number(document[end] === "{") - Number(document[end] === "}");
  }
  return document.slice(0, match.index) + withoutField(document.slice(end), field);
}

import { PremergeError } from "../errors";
import { clauseOf } from "../text/escape";

export type GitHubErrorCode =
  | "signed-out"
  | "bad-token"
  | "sso-required"
  | "rate-limited"
  | "denied"
  | "not-found"
  /** GitHub understood the request and said no. */
  | "github-refused"
  /** A server error or a timeout. A write may have been applied. */
  | "github-unavailable"
  /** No whole answer arrived. A write may have been applied. */
  | "github-unreachable";

export class GitHubError extends PremergeError {
  constructor(
    override readonly code: GitHubErrorCode,
    problem: string,
    remedy: string,
    readonly details: {
      status?: number;
      /** When a rate limit ends, in epoch milliseconds. */
      retryAt?: number;
      /** Where the user authorizes the token for single sign-on. */
      authorizeUrl?: string;
    } = {},
  ) {
    super(code, problem, remedy);
  }

  /** Whether the same request may succeed at once, and so whether a write may have been applied. */
  get transient(): boolean {
    return this.code === "github-unavailable" || this.code === "github-unreachable";
  }
}

/** One entry of a GraphQL answer's `errors`. */
export interface QueryError {
  message: string;
  type?: string;
  path?: (string | number)[];
  extensions?: { code?: string; fieldName?: string };
}

export interface Answer {
  status: number;
  headers: Record<string, string | number | undefined>;
  data: unknown;
}

/** What a message says about the request that failed. */
export interface Attempt {
  host: string;
  tokenSource: string;
  /** What was asked for, such as `acme/shop`. */
  subject: string;
}

export function restFailure(answer: Answer, attempt: Attempt): GitHubError {
  const { status, headers } = answer;
  const said = messageIn(answer.data);
  const limited = headers["retry-after"] ?? (headers["x-ratelimit-remaining"] === "0" || /rate limit/i.test(said));
  if (status === 429 || (status === 403 && limited)) return rateLimited(answer, attempt);
  if (status === 401) {
    const problem = `${attempt.host} rejected the token from ${attempt.tokenSource}; it may have expired.`;
    return new GitHubError("bad-token", problem, "Sign in again or replace the token.", { status });
  }
  if (status === 403) return denied(said, answer, attempt);
  if (status === 404) return notFound(attempt.subject, attempt.host);
  if (status >= 500) return unavailable(`HTTP ${status}`, attempt);
  const problem = `${attempt.host} refused the request: ${said || `HTTP ${status}`}.`;
  return new GitHubError("github-refused", problem, "Correct that and run again.", { status });
}

/** The failure that a GraphQL answer with no usable data stands for. */
export function queryFailure(errors: readonly QueryError[], answer: Answer, attempt: Attempt): GitHubError {
  const [first = { message: "an empty answer" }] = errors;
  const said = clauseOf(first.message);
  if (errors.some(isRateLimit)) return rateLimited(answer, attempt);
  if (first.type === "NOT_FOUND") return notFound(attempt.subject, attempt.host);
  if (first.type === "FORBIDDEN" || first.type === "INSUFFICIENT_SCOPES") return denied(said, answer, attempt);
  if (errors.length === 0 || errors.some(isOverload)) return unavailable(said, attempt);
  const problem = `${attempt.host} refused the query: ${said}.`;
  return new GitHubError("github-refused", problem, "Update Premerge, or report this with your server's version.");
}

export function isRateLimit({ type }: QueryError): boolean {
  return type === "RATE_LIMITED" || type === "RATE_LIMIT";
}

/** The query was too heavy to finish. */
export function isOverload({ type, message }: QueryError): boolean {
  return type === "RESOURCE_LIMITS_EXCEEDED" || (!type && /timeout|timed out|something went wrong/i.test(message));
}

/** Whether asking for less might succeed. */
export function isTooHeavy(error: unknown): boolean {
  return error instanceof GitHubError && error.code === "github-unavailable";
}

export function notFound(subject: string, host: string): GitHubError {
  const remedy = "Check that it exists and that your token can see it.";
  return new GitHubError("not-found", `${subject} was not found on ${host}.`, remedy, { status: 404 });
}

export function malformed(host: string, where: string): GitHubError {
  const problem = `The answer of ${host} is malformed (${where}).`;
  return new GitHubError("github-refused", problem, "Retry; if it lasts, check any proxy in between.");
}

export function unreachable(cause: string, { host }: Attempt): GitHubError {
  const problem = `The connection to ${host} failed (${clauseOf(cause)}).`;
  return new GitHubError("github-unreachable", problem, "Check the network and retry.");
}

function unavailable(cause: string, { host }: Attempt): GitHubError {
  return new GitHubError("github-unavailable", `${host} could not answer (${cause}).`, "Retry in a moment.");
}

function rateLimited({ headers, status }: Answer, { host }: Attempt): GitHubError {
  const afterSeconds = Number(headers["retry-after"]);
  const reset = headers["x-ratelimit-remaining"] === "0" ? Number(headers["x-ratelimit-reset"]) * 1000 : NaN;
  const retryAt = [Date.now() + afterSeconds * 1000, reset].find(Number.isFinite) ?? Date.now() + 60_000;
  const time = new Date(retryAt).toLocaleTimeString("en", { timeStyle: "long", hourCycle: "h23" });
  return new GitHubError("rate-limited", `The rate limit of ${host} was reached.`, `Retry after ${time}.`, {
    status,
    retryAt,
  });
}

function denied(said: string, { headers, status }: Answer, { host, tokenSource, subject }: Attempt): GitHubError {
  const sso = String(headers["x-github-sso"] ?? "");
  if (sso.startsWith("required") || /\bSAML\b/.test(said)) {
    const url = /url=(\S+)/.exec(sso)?.[1];
    const authorizeUrl = url?.startsWith(`https://${host}/`) ? url : undefined;
    const remedy = `Authorize the token from ${tokenSource} at ${authorizeUrl ?? `https://${host}/settings/tokens`}.`;
    return new GitHubError("sso-required", `${subject} requires single sign-on.`, remedy, { status, authorizeUrl });
  }
  const needed = clauseOf(String(headers["x-accepted-github-permissions"] ?? ""));
  const remedy = `Give the token from ${tokenSource} ${needed ? `the permission ${needed}` : "that permission"}.`;
  return new GitHubError("denied", `${host} denied access to ${subject}: ${said || "forbidden"}.`, remedy, { status });
}

function messageIn(data: unknown): string {
  const { message, errors } = (data ?? {}) as { message?: unknown; errors?: unknown };
  const entries: unknown[] = Array.isArray(errors) ? errors : [];
  const details = entries.map((entry) => (entry as { message?: unknown } | null)?.message ?? entry);
  return clauseOf([message, ...details].filter((part) => typeof part === "string").join(": "));
}

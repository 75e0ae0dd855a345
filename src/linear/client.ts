import { cancelled, codeOf, messageOf, PremergeError } from "../errors";
import { pause } from "../process/pause";
import { clauseOf } from "../text/escape";
import { parseSecureUrl } from "../text/url";

export interface LinearSettings {
  /** The key in the editor's secret storage, which comes before `LINEAR_API_KEY`. */
  storedKey?: () => PromiseLike<string | undefined>;
  /** Replaces the API's address. Only from a machine-scoped setting. */
  apiUrl?: string;
}

type Variables = Record<string, unknown>;

interface Answer {
  data?: unknown;
  errors?: { message?: string; extensions?: { type?: string; code?: string; userPresentableMessage?: string } }[];
}

const API_URL = "https://api.linear.app/graphql";
const TIMEOUT_MS = 30_000;
const RETRY_DELAYS_MS = [150, 600];
const SET_KEY = "Create a personal API key in Linear, then set LINEAR_API_KEY or run Premerge: Set Linear API Key.";

/** Finds the key and the address. Makes no request. */
export async function connectToLinear(settings: LinearSettings, signal?: AbortSignal): Promise<LinearClient> {
  const stored = await settings.storedKey?.();
  const key = (stored ?? process.env.LINEAR_API_KEY ?? "").trim();
  const source = stored === undefined ? "LINEAR_API_KEY" : "the editor's secret storage";
  if (key === "") throw new PremergeError("no-linear-key", "There is no Linear API key.", SET_KEY);
  if (!/^[ -~]+$/.test(key)) {
    throw new PremergeError("bad-linear-key", `The key from ${source} is malformed.`, "Copy it again, on one line.");
  }
  return new LinearClient(addressOf(settings), key, source, signal);
}

function addressOf({ apiUrl }: LinearSettings): string {
  const url = parseSecureUrl([apiUrl, process.env.PREMERGE_LINEAR_API_URL].find(Boolean) ?? API_URL);
  if (url) return url.href;
  const remedy = "Correct PREMERGE_LINEAR_API_URL or the premerge.linear.apiUrl setting.";
  throw new PremergeError("bad-argument", "The Linear API address is not a plain https URL.", remedy);
}

/** Linear's GraphQL API, with every failure turned into a `PremergeError` that never holds the key. */
export class LinearClient {
  readonly #key: string;

  constructor(
    private readonly url: string,
    key: string,
    private readonly keySource: string,
    private readonly signal?: AbortSignal,
  ) {
    this.#key = key;
  }

  async query<T>(document: string, variables: Variables): Promise<T> {
    for (const delay of RETRY_DELAYS_MS) {
      try {
        return await this.sendOnce<T>(document, variables);
      } catch (error) {
        if (codeOf(error) !== "linear-unreachable") throw error;
        await pause(delay, this.signal);
      }
    }
    return this.sendOnce<T>(document, variables);
  }

  /** For mutations: one whose answer was lost may have been applied. */
  async sendOnce<T>(query: string, variables: Variables): Promise<T> {
    const deadline = AbortSignal.timeout(TIMEOUT_MS);
    let response: Response;
    let text: string;
    try {
      response = await fetch(this.url, {
        method: "POST",
        // A personal key goes without "Bearer".
        headers: { authorization: this.#key, "content-type": "application/json" },
        body: JSON.stringify({ query, variables }),
        redirect: "error",
        signal: this.signal ? AbortSignal.any([this.signal, deadline]) : deadline,
      });
      text = await response.text();
    } catch (error) {
      if (this.signal?.aborted) throw cancelled();
      throw unreachable(this.#quote(messageOf(error instanceof Error ? (error.cause ?? error) : error)));
    }
    const answer = parseAnswer(text);
    if (response.ok && answer.data && !answer.errors?.length) return answer.data as T;
    throw this.#failure(response, answer);
  }

  #failure({ status, headers }: Response, { errors }: Answer): PremergeError {
    const { message = "", extensions = {} } = errors?.[0] ?? {};
    const kind = `${extensions.type ?? ""} ${extensions.code ?? ""}`;
    if (status === 429 || /ratelimited/i.test(kind)) {
      return new PremergeError("rate-limited", "Linear's rate limit is used up.", `Run again ${whenFree(headers)}.`);
    }
    if (status === 401 || /authentication/i.test(kind)) {
      return new PremergeError("bad-linear-key", `Linear rejected the key from ${this.keySource}.`, SET_KEY);
    }
    if (status >= 500 || message === "") return unreachable(`HTTP ${status} with no usable answer`);
    const problem = `Linear refused the request: ${this.#quote(extensions.userPresentableMessage ?? message)}.`;
    const remedy = "Check that the key may read the issue, comment on it and create issues in its team.";
    return new PremergeError(refusalCode(message), problem, remedy);
  }

  #quote(text: string): string {
    return clauseOf(text.replaceAll(this.#key, "[key]"));
  }
}

function parseAnswer(text: string): Answer {
  try {
    return (JSON.parse(text) as Answer | null) ?? {};
  } catch {
    return {};
  }
}

function refusalCode(message: string): string {
  if (/^entity not found/i.test(message)) return "not-found";
  return /^conflict on insert/i.test(message) ? "linear-conflict" : "linear-refused";
}

function unreachable(why: string): PremergeError {
  return new PremergeError("linear-unreachable", `Linear could not be reached (${why}).`, "Run again when it is back.");
}

function whenFree(headers: Headers): string {
  // Linear gives the reset in epoch milliseconds.
  const reset = Number(headers.get("x-ratelimit-requests-reset")) - Date.now();
  const minutes = Math.ceil((Number(headers.get("retry-after")) * 1000 || reset) / 60_000);
  return minutes > 0 ? `in ${minutes} min` : "later";
}

import { execute, parse, validate } from "graphql";
import { once } from "node:events";
import { createServer } from "node:http";
import { json } from "node:stream/consumers";
import { SCHEMA } from "./schema";
import { LinearWorkspace } from "./workspace";

export const LINEAR_KEY = "lin_api_stand_in";

const failure = (status, message, type, code, headers = {}) => ({
  status,
  headers,
  body: { errors: [{ message, extensions: { type, code } }] },
});

/** Answers for `linear.fail({ with })`. */
export const LINEAR_FAULTS = {
  /** The socket closes with no answer. */
  dropped: { drop: true },
  serverError: { status: 503, body: "Service Unavailable" },
  badKey: failure(401, "Authentication required, not authenticated", "authentication error", "AUTHENTICATION_ERROR"),
  rateLimit: failure(400, "Rate limit exceeded", "ratelimited", "RATELIMITED", { "retry-after": "120" }),
};

/** A Linear on loopback. */
export class StandInLinear extends LinearWorkspace {
  /** Every request, oldest first: `index`, `operation`, `variables`, `key`, `isWrite`. */
  readonly requests = [];
  /** The user of each valid key. */
  readonly keys = new Map([[LINEAR_KEY, "maintainer"]]);
  url = "";
  /** Awaited before each request is handled. */
  beforeRequest = (request) => request;
  // Closing an idle connection could race a client that is about to use it again.
  private readonly server = createServer({ keepAliveTimeout: 0 }, (incoming, outgoing) =>
    this.serve(incoming, outgoing),
  );
  private faults = [];

  static async start() {
    const linear = new StandInLinear();
    await once(linear.server.listen(0, "127.0.0.1"), "listening");
    linear.url = `http://127.0.0.1:${linear.server.address().port}/graphql`;
    return linear;
  }

  async stop() {
    this.server.close().closeAllConnections();
    await once(this.server, "close");
  }

  /** The environment that points the command line or the editor here. */
  get env() {
    return { PREMERGE_LINEAR_API_URL: this.url, LINEAR_API_KEY: LINEAR_KEY };
  }

  /** The `LinearSettings` that point code in this process here. */
  get settings() {
    return { apiUrl: this.url, storedKey: async () => LINEAR_KEY };
  }

  get writes() {
    return this.requests.filter((request) => request.isWrite);
  }

  /** Fails the requests that `when` picks. With `applied`, each takes effect first. */
  fail({ when = () => true, with: answer = LINEAR_FAULTS.serverError, times = 1, applied = false } = {}) {
    const fault = { when, answer, times, applied, hits: 0 };
    this.faults.push(fault);
    return fault;
  }

  heal() {
    this.faults = [];
  }

  private async serve(incoming, outgoing) {
    const { query, variables } = await json(incoming);
    const [, kind, operation] = /^\s*(\w+)\s+(\w+)/.exec(query) ?? [];
    const key = incoming.headers.authorization;
    const request = { index: this.requests.length, query, variables, operation, key, isWrite: kind === "mutation" };
    this.requests.push(request);
    await this.beforeRequest(request);
    const fault = this.faults.find((it) => it.hits < it.times && it.when(request));
    if (fault) fault.hits++;
    let answer = !fault || fault.applied ? await this.answer(request) : undefined;
    if (fault) answer = typeof fault.answer === "function" ? fault.answer(request) : fault.answer;
    if (answer.drop) return outgoing.destroy();
    outgoing.writeHead(answer.status ?? 200, { "content-type": "application/json", ...answer.headers });
    outgoing.end(typeof answer.body === "string" ? answer.body : JSON.stringify(answer.body));
  }

  private async answer({ query, variables, key }) {
    const viewer = this.keys.get(key);
    if (!viewer) return LINEAR_FAULTS.badKey;
    const document = parse(query);
    const [mistake] = validate(SCHEMA, document);
    if (mistake) return failure(400, mistake.message, "graphql error", "GRAPHQL_VALIDATION_FAILED");
    return {
      body: await execute({ schema: SCHEMA, document, variableValues: variables, rootValue: this.rootFor(viewer) }),
    };
  }
}

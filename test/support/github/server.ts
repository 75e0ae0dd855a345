import { once } from "node:events";
import { createServer } from "node:http";
import { text } from "node:stream/consumers";
import { FAULTS } from "./faults";
import { loadSchema, prepareQuery } from "./graphql";
import { HostedRepository } from "./hosted-repository";
import { RESOLVERS } from "./resolvers";
import { NOT_FOUND, ROUTES } from "./rest";

const TOKEN = "stand-in-token";
const freshQuota = () => ({ limit: 5000, remaining: 5000, resetAt: new Date(Date.now() + 3_600_000).toISOString() });

/** A GitHub on loopback, at both github.com's paths and Enterprise Server's. */
export class StandInGitHub {
  /** Every request, oldest first: `method`, `path`, `operation`, `body`, `token`, `isWrite`, `status`, `cost`. */
  readonly requests = [];
  /** The login of each valid token. */
  readonly tokens = new Map([[TOKEN, "maintainer"]]);
  /** The members of each `org/team`. */
  readonly teams = {};
  readonly quota = { core: freshQuota(), graphql: freshQuota() };
  /** `Type.field` names that the token may not read, and that this server is too old to have. */
  readonly deniedFields = new Set();
  readonly missingFields = new Set();
  readonly repositories = [];
  readonly resolvers = {};
  /** The host in its web URLs. */
  host = "github.com";
  url = "";
  /** Awaited before each request is handled: delay it, or change something meanwhile. */
  beforeRequest = (request) => request;

  private readonly routes = new Map();
  // Closing an idle connection could race a client that is about to use it again.
  private readonly server = createServer({ keepAliveTimeout: 0 }, (incoming, outgoing) =>
    this.serve(incoming, outgoing),
  );
  private faults = [];
  private lastId = 1000;
  private lastSecond = 0;

  /** Each extension is `{ routes, resolvers }`, shaped like those of `rest.ts` and `resolvers.ts`. */
  static async start(...extensions) {
    loadSchema();
    const github = new StandInGitHub();
    for (const extension of [{ routes: ROUTES, resolvers: RESOLVERS }, ...extensions]) github.extend(extension);
    await once(github.server.listen(0, "127.0.0.1"), "listening");
    github.url = `http://127.0.0.1:${github.server.address().port}`;
    return github;
  }

  async stop() {
    this.server.close().closeAllConnections();
    await once(this.server, "close");
  }

  /** The environment that points the command line or the editor here. */
  get env() {
    const token = this.host === "github.com" ? { GH_TOKEN: TOKEN } : { GH_HOST: this.host, GH_ENTERPRISE_TOKEN: TOKEN };
    return { PREMERGE_GITHUB_API_URL: this.url, ...token };
  }

  /** The `GitHubSettings` that point code in this process here. */
  get settings() {
    return { apiUrl: this.url, session: async (host) => (host === this.host ? TOKEN : undefined) };
  }

  get writes() {
    return this.requests.filter((request) => request.isWrite);
  }

  extend({ routes = {}, resolvers = {} }) {
    for (const [route, handler] of Object.entries(routes)) {
      this.routes.set(route, { handler, pattern: new RegExp(`^${route.replace(/\{(\w+)\}/g, "(?<$1>[^/]+)")}$`) });
    }
    for (const [type, fields] of Object.entries(resolvers))
      this.resolvers[type] = { ...this.resolvers[type], ...fields };
  }

  /** With `files`, its default branch starts with them. */
  addRepository(nameWithOwner, files?, commitOptions?) {
    const repository = new HostedRepository(this, nameWithOwner);
    this.repositories.push(repository);
    if (files) repository.commit(repository.defaultBranch, files, { message: "Start", ...commitOptions });
    return repository;
  }

  repository(name) {
    const names = (it) => [it.nameWithOwner, ...it.formerNames].map((known) => known.toLowerCase());
    return this.repositories.find((it) => names(it).includes(name.toLowerCase()));
  }

  /** An issue or pull request by its GraphQL id. */
  item(id) {
    return this.repositories.flatMap((repository) => [...repository.items.values()]).find((item) => item.id === id);
  }

  /**
   * Fails requests. `when` is a predicate, or N for the Nth request from now; by default the next one. With `applied`,
   * the request takes effect first. Returns the fault, whose `hits` counts the requests that it failed.
   */
  fail({ when = () => true, with: answer = FAULTS.serverError, times = 1, applied = false } = {}) {
    const first = this.requests.length;
    const matches = typeof when === "number" ? (request) => request.index >= first + when - 1 : when;
    const fault = { matches, answer, times, applied, hits: 0 };
    this.faults.push(fault);
    return fault;
  }

  heal() {
    this.faults = [];
  }

  /** The time, in GitHub's whole seconds. It always moves on, so that events keep their order. */
  now() {
    this.lastSecond = Math.max(this.lastSecond + 1, Math.ceil(Date.now() / 1000));
    return new Date(this.lastSecond * 1000).toISOString().replace(".000", "");
  }

  nextId() {
    return ++this.lastId;
  }

  private async serve(incoming, outgoing) {
    try {
      const request = this.record(incoming, await text(incoming));
      await this.beforeRequest(request);
      const fault = this.faults.find((it) => it.hits < it.times && it.matches(request));
      if (fault) fault.hits++;
      let answer = !fault || fault.applied ? await this.answer(request) : undefined;
      if (fault) answer = typeof fault.answer === "function" ? fault.answer(request) : fault.answer;
      request.status = answer.drop ? "dropped" : (answer.status ?? 200);
      send(outgoing, { ...answer, headers: { ...this.quotaHeaders(request), ...answer.headers } });
    } catch (error) {
      send(outgoing, { status: 400, body: { message: `The stand-in failed: ${error.stack}` } });
    }
  }

  private record({ method, url: target, headers }, content) {
    const url = new URL(target, this.url);
    const path = url.pathname.replace(/^\/api(\/v3)?/, "");
    const body = content ? JSON.parse(content) : {};
    const isGraphql = method === "POST" && path === "/graphql";
    const token = headers.authorization?.replace(/^(token|bearer) /i, "");
    const request = {
      ...{ index: this.requests.length, method, url, path, query: Object.fromEntries(url.searchParams), body },
      ...{ isGraphql, token, viewer: this.tokens.get(token), github: this },
      operation: isGraphql ? /^\s*\w+\s+(\w+)/.exec(body.query)?.[1] : undefined,
      isWrite: isGraphql ? /\bmutation\b/.test(body.query) : method !== "GET",
    };
    this.requests.push(request);
    return request;
  }

  private answer(request) {
    if (!request.viewer) return FAULTS.expiredToken;
    for (const repository of this.repositories) repository.sync();
    return request.isGraphql ? this.answerQuery(request) : this.answerRoute(request);
  }

  private async answerQuery(request) {
    const { errors, cost, run } = prepareQuery(this, request.body);
    if (errors) return { body: { errors } };
    return this.charge(request, cost) ? { body: await run(request) } : FAULTS.rateLimit(request);
  }

  private answerRoute(request) {
    if (!this.charge(request, 1)) return FAULTS.rateLimit(request);
    const byId = (_all, id) => `/repos/${this.repositories.find((it) => it.databaseId === Number(id))?.nameWithOwner}`;
    const line = `${request.method} ${request.path.replace(/^\/repositories\/(\d+)/, byId)}`;
    const route = [...this.routes.values()].findLast(({ pattern }) => pattern.test(line));
    if (!route) return NOT_FOUND;
    const groups = Object.entries(route.pattern.exec(line).groups ?? {});
    const params = Object.fromEntries(groups.map(([name, value]) => [name, decodeURIComponent(value)]));
    const name = `${params.owner}/${params.repo}`;
    const repository = this.repository(name);
    const item = repository?.items.get(Number(params.number));
    if ((params.repo && !repository) || (params.number && !item)) return NOT_FOUND;
    if (repository?.formerNames.includes(name)) {
      const location = request.url.href.replace(`/repos/${name}`, `/repositories/${repository.databaseId}`);
      return { status: request.method === "GET" ? 301 : 307, headers: { location }, body: { message: "Moved" } };
    }
    return route.handler({ ...request, params, repository, item });
  }

  private charge(request, cost) {
    const quota = this.quota[request.isGraphql ? "graphql" : "core"];
    if (Date.parse(quota.resetAt) <= Date.now()) Object.assign(quota, freshQuota());
    if (quota.remaining <= 0) return false;
    request.cost = cost;
    quota.remaining = Math.max(0, quota.remaining - cost);
    return true;
  }

  private quotaHeaders({ isGraphql }) {
    const { limit, remaining, resetAt } = this.quota[isGraphql ? "graphql" : "core"];
    const reset = Math.ceil(Date.parse(resetAt) / 1000);
    return { "x-ratelimit-limit": limit, "x-ratelimit-remaining": remaining, "x-ratelimit-reset": reset };
  }
}

function send(outgoing, { status = 200, headers = {}, body, drop }) {
  if (drop === "before-headers") return outgoing.destroy();
  outgoing.writeHead(status, { "content-type": "application/json; charset=utf-8", ...headers });
  if (drop) return outgoing.write('{"data":', () => outgoing.destroy());
  outgoing.end(JSON.stringify(body));
}

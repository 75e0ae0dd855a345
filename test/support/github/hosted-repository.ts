import { temporaryFolder } from "../temporary";
import { TestRepository } from "../repository";
import { GitStore } from "./git-store";
import { HostedIssue, HostedPullRequest } from "./hosted-items";

/** A repository on the stand-in: a real bare repository, and what GitHub keeps beside it. */
export class HostedRepository {
  readonly __typename = "Repository";
  readonly git = new GitStore(temporaryFolder());
  readonly databaseId;
  readonly formerNames = [];
  /** Issues and pull requests share their numbers. */
  readonly items = new Map();
  /** Check runs and commit statuses, by SHA, oldest first. */
  readonly checks = new Map();
  /** Required check names by branch, from branch protection and from rulesets. */
  readonly requiredChecks = {};
  readonly rulesetChecks = {};
  /** Logins without write access. */
  readonly strangers = new Set();
  defaultBranch = "main";
  viewerPermission = "WRITE";
  hasIssuesEnabled = true;
  branches = new Map();

  constructor(
    readonly github,
    public nameWithOwner,
  ) {
    this.databaseId = github.nextId();
  }

  get id() {
    return `R_${this.databaseId}`;
  }

  get url() {
    return `https://${this.github.host}/${this.nameWithOwner}`;
  }

  get pullRequests() {
    return [...this.items.values()].filter((item) => item instanceof HostedPullRequest);
  }

  get issues() {
    return [...this.items.values()].filter((item) => !(item instanceof HostedPullRequest));
  }

  tip(branch) {
    return this.branches.get(`refs/heads/${branch}`);
  }

  /** Commits files to a branch, which starts at the default branch if it is new. Returns the SHA. */
  commit(branch, files, { message = "Change things", author = "maintainer", at = this.github.now() } = {}) {
    this.sync();
    const parent = this.tip(branch) ?? this.tip(this.defaultBranch);
    const sha = this.git.commit(`refs/heads/${branch}`, parent, files, { message, author, at });
    this.sync();
    return sha;
  }

  /** Notices what was pushed with git, as GitHub does. The server calls it before each request. */
  sync() {
    this.branches = this.git.refs();
    for (const pull of this.pullRequests) pull.followBranch();
  }

  openIssue(fields = {}) {
    return this.add(new HostedIssue(this, fields));
  }

  /** See `HostedPullRequest.start` for where its commits come from. */
  openPullRequest({ files, head, message, ...fields } = {}) {
    const pull = this.add(new HostedPullRequest(this, fields));
    pull.start({ files, head, message });
    return pull;
  }

  /** A check run. `result` is a conclusion such as `FAILURE`, or a status such as `IN_PROGRESS`. */
  addCheck(sha, name, result = "SUCCESS", { workflow = "CI", event = "pull_request", ...fields } = {}) {
    const run = { __typename: "CheckRun", name, workflow, event, result, detailsUrl: `${this.url}/actions` };
    return this.addContext(sha, { ...run, startedAt: result === "QUEUED" ? null : this.github.now(), ...fields });
  }

  /** A commit status, which replaces the earlier one of its context. */
  addStatus(sha, context, state = "SUCCESS", fields = {}) {
    const others = (this.checks.get(sha) ?? []).filter((it) => it.context?.toLowerCase() !== context.toLowerCase());
    this.checks.set(sha, others);
    const status = { __typename: "StatusContext", context, state, targetUrl: null, description: null };
    return this.addContext(sha, { ...status, createdAt: this.github.now(), ...fields });
  }

  fork(nameWithOwner) {
    const fork = this.github.addRepository(nameWithOwner);
    fork.git.text("fetch", "--quiet", this.git.path, "refs/heads/*:refs/heads/*");
    fork.sync();
    return fork;
  }

  rename(nameWithOwner) {
    this.formerNames.push(this.nameWithOwner);
    this.nameWithOwner = nameWithOwner;
  }

  /** A clone whose `origin` has this repository's GitHub URL, and which fetches and pushes without a network. */
  clone(...options) {
    const clone = new TestRepository(this.git.path).clone(...options);
    this.attach(clone);
    return clone;
  }

  /** Makes this repository a remote of a local one. */
  attach(local, remote = "origin", url = `${this.url}.git`) {
    local.git("remote", local.git("remote").split("\n").includes(remote) ? "set-url" : "add", remote, url);
    local.git("config", "--add", `url.file://${this.git.path}.insteadOf`, url);
  }

  private add(item) {
    this.items.set(item.number, item);
    return item;
  }

  private addContext(sha, fields) {
    const context = { id: `CK_${this.github.nextId()}`, repository: this, ...fields };
    this.checks.set(sha, [...(this.checks.get(sha) ?? []), context]);
    return context;
  }
}

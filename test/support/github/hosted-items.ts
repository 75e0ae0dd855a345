/** People are logins: `name[bot]` is a bot, and null a deleted account. Other fields have their GraphQL names. */
export class HostedIssue {
  constructor(repository, fields) {
    const { github } = repository;
    const number = fields.number ?? Math.max(0, ...repository.items.keys()) + 1;
    const createdAt = fields.createdAt ?? github.now();
    const databaseId = github.nextId();
    const defaults = { title: `Change ${number}`, body: "", author: "contributor", state: "OPEN", closedAt: null };
    const identity = { __typename: "Issue", id: `I_${databaseId}`, databaseId, number, repository };
    Object.assign(this, defaults, identity, { createdAt, updatedAt: createdAt, comments: [], labels: [] }, fields);
  }

  get url() {
    return `${this.repository.url}/${this.__typename === "Issue" ? "issues" : "pull"}/${this.number}`;
  }

  /** Changes fields as an edit on GitHub would, moving `updatedAt`. */
  update(fields = {}, at = this.repository.github.now()) {
    return Object.assign(this, { updatedAt: at > this.updatedAt ? at : this.updatedAt }, fields);
  }

  comment(author, body = "A comment.", { at = this.repository.github.now() } = {}) {
    const databaseId = this.repository.github.nextId();
    const url = `${this.url}#issuecomment-${databaseId}`;
    const comment = {
      __typename: "IssueComment",
      id: `IC_${databaseId}`,
      databaseId,
      author,
      body,
      url,
      createdAt: at,
    };
    this.comments.push(comment);
    this.update({}, at);
    return comment;
  }

  close(at = this.repository.github.now()) {
    return this.update({ state: "CLOSED", closedAt: at }, at);
  }
}

/**
 * Beyond GraphQL's own fields it takes `branch`, `base`, `fork` (a hosted fork, or only a name, or null for a deleted
 * one), `closes` (issue numbers) and `requested` (logins, or `org/team`). `mergeable`, `mergeStateStatus` and
 * `reviewDecision` follow from git and the reviews unless they are set.
 */
export class HostedPullRequest extends HostedIssue {
  constructor(repository, fields) {
    const defaults = { isDraft: false, isInMergeQueue: false, mergedAt: null, base: repository.defaultBranch };
    super(repository, { ...defaults, reviews: [], reviewThreads: [], requested: [], closes: [], ...fields });
    Object.assign(this, { __typename: "PullRequest", id: `PR_${this.databaseId}` });
    this.branch ??= `change-${this.number}`;
  }

  /** The hosted repository that has its branch, if there is one. */
  get headHost() {
    return this.fork === undefined ? this.repository : this.fork?.git && this.fork;
  }

  /** Its commits are those of an existing `branch`, or end at the SHA `head`; `files` adds one. */
  start({ files, head, message }) {
    if (head) return this.moveHead(head, this.createdAt);
    this.headHost?.sync();
    if (files || !this.headRefOid) {
      const content = files ?? { [`docs/change-${this.number}.md`]: "A change.\n" };
      this.push(content, { message: message ?? this.title, at: this.createdAt });
    }
    this.updatedAt = this.createdAt;
  }

  /** Adds a commit, and returns its SHA. */
  push(files, { message = "Change things", at = this.repository.github.now() } = {}) {
    const { repository, headHost } = this;
    const parent = this.headRefOid ?? repository.tip(this.base);
    const author = this.author ?? "ghost";
    const sha = repository.git.commit(`refs/pull/${this.number}/head`, parent, files, { message, author, at });
    if (headHost === repository) repository.git.setRef(`refs/heads/${this.branch}`, sha);
    else if (headHost) repository.git.text("push", "--force", headHost.git.path, `${sha}:refs/heads/${this.branch}`);
    headHost?.branches.set(`refs/heads/${this.branch}`, sha);
    this.moveHead(sha, at);
    return sha;
  }

  followBranch() {
    if (this.state !== "OPEN" && this.headRefOid) return;
    this.baseRefOid = this.repository.tip(this.base) ?? this.baseRefOid;
    const { repository, headHost } = this;
    const branches = headHost === repository ? repository.branches : headHost?.git.refs();
    const sha = branches?.get(`refs/heads/${this.branch}`);
    if (!sha || sha === this.headRefOid) return;
    if (headHost !== repository) repository.git.text("fetch", "--quiet", headHost.git.path, sha);
    this.moveHead(sha);
  }

  /** `inline` is the number of inline comments, or a list of their fields. Each opens a thread. */
  review(author, state = "COMMENTED", { body = "", inline = 0, at = this.repository.github.now() } = {}) {
    const { github } = this.repository;
    const submittedAt = state === "PENDING" ? null : at;
    const fields = { author, state, body, submittedAt, createdAt: at, sha: this.headRefOid, pullRequest: this };
    const review = { __typename: "PullRequestReview", id: `PRR_${github.nextId()}`, ...fields, comments: [] };
    for (const given of Array.isArray(inline) ? inline : Array(inline).fill({})) {
      const id = `PRRC_${github.nextId()}`;
      const comment = {
        id,
        author,
        body: "An inline comment.",
        createdAt: at,
        url: this.url,
        pullRequestReview: review,
        path: "README.md",
        line: 1,
        ...given,
      };
      review.comments.push(comment);
      const thread = { id: `PRRT_${github.nextId()}`, isResolved: false, isOutdated: false, comments: [comment] };
      this.reviewThreads.push(thread);
    }
    this.reviews.push(review);
    this.update({ requested: this.requested.filter((login) => login !== author || state === "PENDING") }, at);
    return review;
  }

  requestReview(login) {
    return this.update({ requested: [...this.requested, login] });
  }

  /** A check run on the head. Like GitHub, it leaves `updatedAt` alone; set `result` on it to finish it. */
  check(name, result = "SUCCESS", fields = {}) {
    return this.repository.addCheck(this.headRefOid, name, result, fields);
  }

  status(context, state = "SUCCESS", fields = {}) {
    return this.repository.addStatus(this.headRefOid, context, state, fields);
  }

  merge(at = this.repository.github.now()) {
    return this.update({ state: "MERGED", closedAt: at, mergedAt: at }, at);
  }

  private moveHead(sha, at?) {
    this.repository.git.setRef(`refs/pull/${this.number}/head`, sha);
    this.update({ headRefOid: sha, baseRefOid: this.repository.tip(this.base) ?? this.baseRefOid }, at);
  }
}

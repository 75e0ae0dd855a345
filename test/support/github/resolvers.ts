import { actor, queryError } from "./graphql";

const MOST_COMMITS = 250;
const MOST_FILES = 3000;
const MOST_TEXT_BYTES = 512 * 1024;
const UNFINISHED = ["REQUESTED", "QUEUED", "WAITING", "PENDING", "IN_PROGRESS"];
const FAILING = ["FAILURE", "ERROR", "TIMED_OUT", "CANCELLED", "ACTION_REQUIRED", "STARTUP_FAILURE"];

function found(value, what) {
  if (!value) throw queryError("NOT_FOUND", `Could not resolve to ${what}.`);
  return value;
}

const commitOf = (repository, oid) => ({ __typename: "Commit", id: `C_${oid}`, repository, oid });
const logOf = ({ repository, oid }) => repository.git.log("-1", oid)[0];
const refOf = (repository, name) => (repository.tip(name) ? { repository, name } : null);
const filesOf = (pull) => pull.repository.git.changedFiles(pull.baseRefOid, pull.headRefOid);
const total = (pull, key) => filesOf(pull).reduce((sum, file) => sum + file[key], 0);
const itemOf = (repository, number, kind) => [repository.items.get(number)].find((it) => it?.__typename === kind);
const resultOf = (context) => context.result ?? context.state;

function objectOf(repository, { oid, type }) {
  if (type === "commit") return commitOf(repository, oid);
  return { __typename: type === "blob" ? "Blob" : "Tree", repository, oid };
}

function listed(items, { states, orderBy }) {
  const key = orderBy?.field === "UPDATED_AT" ? "updatedAt" : "createdAt";
  const sorted = items
    .filter((item) => !states || states.includes(item.state))
    .sort((a, b) => a[key].localeCompare(b[key]) || a.number - b.number);
  return orderBy?.direction === "DESC" ? sorted.reverse() : sorted;
}

const byWriter = ({ pullRequest, author }) => !pullRequest.repository.strangers.has(author);

function protectionOf({ repository: { requiredChecks }, name }) {
  return requiredChecks[name] ? { requiredStatusCheckContexts: requiredChecks[name] } : null;
}

function opinions(pull, { writersOnly }) {
  const decisive = pull.reviews
    .filter((review) => !writersOnly || byWriter(review))
    .filter(({ state }) => !["COMMENTED", "PENDING"].includes(state));
  return [...new Map(decisive.map((review) => [review.author, review])).values()];
}

function reviewDecision(pull) {
  if (pull.reviewDecision !== undefined) return pull.reviewDecision;
  const states = opinions(pull, { writersOnly: true }).map(({ state }) => state);
  return ["CHANGES_REQUESTED", "APPROVED"].find((state) => states.includes(state)) ?? null;
}

function mergeable(pull) {
  if (pull.mergeable) return pull.mergeable;
  if (pull.state !== "OPEN") return "UNKNOWN";
  return pull.repository.git.conflicts(pull.baseRefOid, pull.headRefOid) ? "CONFLICTING" : "MERGEABLE";
}

function rollupOf({ repository, oid }) {
  const contexts = repository.checks.get(oid);
  if (!contexts?.length) return null;
  const any = (results) => contexts.some((context) => results.includes(resultOf(context)));
  return { contexts, state: any(FAILING) ? "FAILURE" : any([...UNFINISHED, "EXPECTED"]) ? "PENDING" : "SUCCESS" };
}

function countsByState(contexts, kind) {
  const results = contexts.filter(({ __typename }) => __typename === kind).map(resultOf);
  return [...new Set(results)].sort().map((state) => ({ state, count: results.filter((it) => it === state).length }));
}

function isRequired({ repository, name, context }, { pullRequestNumber, pullRequestId }) {
  const pull = repository.pullRequests.find((it) => it.number === pullRequestNumber || it.id === pullRequestId);
  if (!pull) throw queryError("UNPROCESSABLE", "A pull request ID or pull request number is required.");
  return [repository.requiredChecks, repository.rulesetChecks].some((it) => it[pull.base]?.includes(name ?? context));
}

const bytesOf = ({ repository, oid }) => repository.git.blob(oid);
const isBinary = (blob) => bytesOf(blob).subarray(0, 8000).includes(0);
const labels = (item) => item.labels.map((name) => ({ name }));
const viewerDidAuthor = (item, _args, { viewer }) => item.author === viewer;

/** `{ Type: { field(source, args, { github, viewer }) } }`, for the fields that are not plain properties. */
export const RESOLVERS = {
  Query: {
    viewer: (_root, _args, { viewer }) => ({ login: viewer }),
    rateLimit: (_root, _args, { github, cost }) => ({ ...github.quota.graphql, cost }),
    repository: (_root, { owner, name }, { github }) =>
      found(github.repository(`${owner}/${name}`), `a Repository with the name '${owner}/${name}'`),
    node: (_root, { id }, { github }) => found(github.item(id), `a node with the global id of '${id}'`),
  },
  Repository: {
    name: (repository) => repository.nameWithOwner.split("/")[1],
    defaultBranchRef: (repository) => refOf(repository, repository.defaultBranch),
    ref: (repository, { qualifiedName }) => refOf(repository, qualifiedName.replace("refs/heads/", "")),
    pullRequest: (repository, { number }) =>
      found(itemOf(repository, number, "PullRequest"), `a PullRequest with the number of ${number}`),
    issue: (repository, { number }) =>
      found(itemOf(repository, number, "Issue"), `an Issue with the number of ${number}`),
    issueOrPullRequest: (repository, { number }) =>
      found(repository.items.get(number), `an issue or pull request with the number of ${number}`),
    issues: (repository, args) => listed(repository.issues, args),
    pullRequests: (repository, { headRefName, ...args }) =>
      listed(repository.pullRequests, args).filter((pull) => !headRefName || pull.branch === headRefName),
    object(repository, { oid, expression }) {
      const object = repository.git.resolve(oid ?? expression);
      return object ? objectOf(repository, object) : null;
    },
  },
  Ref: {
    target: ({ repository, name }) => commitOf(repository, repository.tip(name)),
    refUpdateRule: (ref) => (ref.repository.viewerPermission === "ADMIN" ? null : protectionOf(ref)),
    branchProtectionRule: (ref) => (ref.repository.viewerPermission === "ADMIN" ? protectionOf(ref) : null),
    rules({ repository: { rulesetChecks }, name }) {
      const requiredStatusChecks = rulesetChecks[name]?.map((context) => ({ context }));
      const parameters = { __typename: "RequiredStatusChecksParameters", requiredStatusChecks };
      return requiredStatusChecks ? [{ type: "REQUIRED_STATUS_CHECKS", parameters }] : [];
    },
  },
  Issue: {
    labels,
    viewerDidAuthor,
    closedByPullRequestsReferences: ({ repository, number }, { includeClosedPrs }) =>
      repository.pullRequests.filter((pull) => pull.closes.includes(number) && (includeClosedPrs || !pull.closedAt)),
  },
  IssueComment: { viewerDidAuthor },
  PullRequest: {
    labels,
    viewerDidAuthor,
    mergeable,
    reviewDecision,
    mergeStateStatus: (pull) =>
      pull.mergeStateStatus ?? { CONFLICTING: "DIRTY", MERGEABLE: "CLEAN", UNKNOWN: "UNKNOWN" }[mergeable(pull)],
    baseRefName: (pull) => pull.base,
    headRefName: (pull) => pull.branch,
    baseRef: (pull) => refOf(pull.repository, pull.base),
    isCrossRepository: (pull) => pull.fork !== undefined,
    headRepository: ({ fork, repository }) =>
      fork === undefined ? repository : typeof fork === "string" ? { nameWithOwner: fork } : fork,
    additions: (pull) => total(pull, "additions"),
    deletions: (pull) => total(pull, "deletions"),
    changedFiles: (pull) => pull.changedFiles ?? filesOf(pull).length,
    files: (pull) => filesOf(pull).slice(0, MOST_FILES),
    commits: ({ repository, baseRefOid, headRefOid }) =>
      repository.git
        .log(`${baseRefOid}..${headRefOid}`)
        .slice(-MOST_COMMITS)
        .map(({ oid }) => ({ commit: commitOf(repository, oid) })),
    statusCheckRollup: ({ repository, headRefOid }) => rollupOf({ repository, oid: headRefOid }),
    reviews: (pull, { states }, { viewer }) =>
      pull.reviews.filter(
        ({ state, author }) => (!states || states.includes(state)) && (state !== "PENDING" || author === viewer),
      ),
    latestOpinionatedReviews: opinions,
    reviewRequests: (pull) =>
      pull.requested.map((name) => ({
        requestedReviewer: name.includes("/") ? { __typename: "Team", combinedSlug: name } : actor(name),
      })),
    viewerLatestReviewRequest: (pull, _args, { github, viewer }) =>
      pull.requested.some((name) => name === viewer || github.teams[name]?.includes(viewer)) ? { id: "RR" } : null,
    closingIssuesReferences: ({ repository, closes }) =>
      closes.map((number) => repository.items.get(number) ?? { number, repository }),
  },
  PullRequestChangedFile: { changeType: ({ status }) => (status === "removed" ? "DELETED" : status.toUpperCase()) },
  PullRequestReview: {
    authorCanPushToRepository: byWriter,
    commit: ({ pullRequest, sha }) => commitOf(pullRequest.repository, sha),
  },
  PullRequestReviewComment: { state: (it) => (it.pullRequestReview.submittedAt ? "SUBMITTED" : "PENDING") },
  Commit: {
    committedDate: (commit) => logOf(commit).date,
    message: (commit) => logOf(commit).message,
    statusCheckRollup: rollupOf,
    file: ({ repository, oid }, { path }) => ({
      repository,
      ...found(repository.git.tree(oid).get(path), `a file with the path '${path}'`),
    }),
  },
  TreeEntry: {
    mode: ({ mode }) => parseInt(mode, 8),
    object: (entry) => (entry.type === "commit" ? null : objectOf(entry.repository, entry)),
  },
  Blob: {
    isBinary,
    byteSize: (blob) => bytesOf(blob).length,
    isTruncated: (blob) => bytesOf(blob).length > MOST_TEXT_BYTES,
    text: (blob) => (isBinary(blob) ? null : bytesOf(blob).toString("utf8", 0, MOST_TEXT_BYTES)),
  },
  StatusCheckRollupContextConnection: {
    checkRunCountsByState: ({ all }) => countsByState(all, "CheckRun"),
    statusContextCountsByState: ({ all }) => countsByState(all, "StatusContext"),
  },
  CheckRun: {
    isRequired,
    status: ({ result }) => (UNFINISHED.includes(result) ? result : "COMPLETED"),
    conclusion: ({ result }) => (UNFINISHED.includes(result) ? null : result),
    checkSuite: ({ workflow, event, app = "github-actions" }) => ({
      id: `CS_${app}/${workflow}/${event}`,
      app: { slug: app },
      workflowRun: workflow && { event, workflow: { name: workflow } },
    }),
  },
  StatusContext: { isRequired },
};

import { queryError } from "./graphql";
import { invalid, NOT_FOUND, paged, restUser } from "./rest";

const ISSUES = "/repos/{owner}/{repo}/issues";
const BLOCKED_BY = `${ISSUES}/{number}/dependencies/blocked_by`;

const restLabels = ({ labels }) => labels.map((name) => ({ name }));
const isPullRequest = (item) => item.__typename === "PullRequest";

function restIssue(item) {
  const { databaseId: id, number, url, title, body, state, createdAt, author } = item;
  return {
    ...{ id, number, html_url: url, title, body: body || null, created_at: createdAt, user: restUser(author) },
    state: state === "OPEN" ? "open" : "closed",
    labels: restLabels(item),
    ...(isPullRequest(item) && { pull_request: { html_url: url } }),
  };
}

const settingDraft =
  (isDraft) =>
  (_root, { input }, { github }) => {
    const pull = github.item(input.pullRequestId);
    if (pull.state !== "OPEN") throw queryError("UNPROCESSABLE", "The pull request is closed.");
    return { pullRequest: pull.update({ isDraft }) };
  };

const offersRelations = ({ repository, item }) => repository.hasRelations !== false && !isPullRequest(item);

/**
 * An extension with issues, labels, blocked-by relations and the draft state. An issue's `blockedBy` lists issues.
 * A repository may have `labelNames`, and `hasRelations: false` like an older server.
 */
export const ISSUE_TRACKING = {
  routes: {
    [`GET ${ISSUES}/{number}`]: ({ item }) => ({ body: restIssue(item) }),

    [`GET ${ISSUES}`]: (request) => {
      const { state = "open", creator, since = "", direction = "desc" } = request.query;
      const issues = [...request.repository.items.values()]
        .filter((item) => (!creator || item.author === creator) && item.updatedAt >= since)
        .map(restIssue)
        .filter((issue) => state === "all" || issue.state === state);
      return paged(request, direction === "desc" ? issues.reverse() : issues);
    },

    [`POST ${ISSUES}`]: ({ repository, viewer, body: { title, body } }) => {
      if (!repository.hasIssuesEnabled) return { status: 410, body: { message: "Issues are disabled for this repo" } };
      if (!title || title.length > 256 || body?.length > 65_536) return invalid("Title or body is not valid");
      return { status: 201, body: restIssue(repository.openIssue({ title, body, author: viewer })) };
    },

    [`PUT ${ISSUES}/{number}/labels`]: ({ repository, item, body: { labels } }) => {
      if (repository.viewerPermission === "READ") return { status: 403, body: { message: "Must have triage rights" } };
      return { body: restLabels(item.update({ labels })) };
    },

    "GET /repos/{owner}/{repo}/labels/{name}": ({ repository, params: { name } }) =>
      repository.labelNames?.includes(name) ? { body: { name } } : NOT_FOUND,

    [`GET ${BLOCKED_BY}`]: (request) =>
      offersRelations(request) ? paged(request, (request.item.blockedBy ?? []).map(restIssue)) : NOT_FOUND,

    [`POST ${BLOCKED_BY}`]: (request) => {
      const { repository, item, body } = request;
      const blocker = repository.issues.find(({ databaseId }) => databaseId === body.issue_id);
      if (!offersRelations(request) || !blocker) return NOT_FOUND;
      if (item.blockedBy?.includes(blocker)) return invalid("Target issue has already been taken");
      return { status: 201, body: restIssue(item.update({ blockedBy: [...(item.blockedBy ?? []), blocker] })) };
    },
  },
  resolvers: {
    Mutation: { markPullRequestReadyForReview: settingDraft(false), convertPullRequestToDraft: settingDraft(true) },
  },
};

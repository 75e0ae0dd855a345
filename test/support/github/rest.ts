const MOST_FILES = 3000;
const MOST_COMPARED_FILES = 300;
const MOST_BODY_CHARACTERS = 65_536;

export const NOT_FOUND = { status: 404, body: { message: "Not Found" } };

export function invalid(message) {
  return { status: 422, body: { message: "Validation Failed", errors: [{ message }] } };
}

/** One page of a list, with GitHub's `link` header. */
export function paged({ url, query }, items) {
  const size = Math.min(Number(query.per_page ?? 30), 100);
  const page = Number(query.page ?? 1);
  const next = new URL(url);
  next.searchParams.set("page", String(page + 1));
  const headers = page * size < items.length ? { link: `<${next}>; rel="next"` } : {};
  return { body: items.slice((page - 1) * size, page * size), headers };
}

export function restUser(login) {
  return login && { login, type: login.endsWith("[bot]") ? "Bot" : "User" };
}

function restComment({ databaseId, id, url, body, author, createdAt }) {
  return { id: databaseId, node_id: id, html_url: url, body, user: restUser(author), created_at: createdAt };
}

function restFile({ path, oldPath, oid, status, additions, deletions }) {
  const changes = additions + deletions;
  return { sha: oid, filename: path, previous_filename: oldPath, status, additions, deletions, changes };
}

function bodyProblem(body) {
  if (!body) return invalid("Body cannot be blank");
  return body.length > MOST_BODY_CHARACTERS && invalid("Body is too long (maximum is 65536 characters)");
}

/**
 * `{ "METHOD /path/{name}": handler }`. A handler gets the request, with `params`, `query`, `body`, `viewer`, and the
 * `repository` and the issue or pull request `item` that `{owner}/{repo}` and `{number}` name.
 */
export const ROUTES = {
  "GET /user": ({ viewer }) => ({ body: restUser(viewer) }),

  "GET /repos/{owner}/{repo}/pulls/{number}/files": (request) => {
    const { repository, item } = request;
    const files = repository.git.changedFiles(item.baseRefOid, item.headRefOid);
    return paged(request, files.slice(0, MOST_FILES).map(restFile));
  },

  "GET /repos/{owner}/{repo}/compare/{range}": (request) => {
    const { git } = request.repository;
    const [base, head] = request.params.range.split("...").map((name) => git.resolve(name)?.oid);
    if (!base || !head) return NOT_FOUND;
    const commits = git.log(`${base}..${head}`).map(({ oid, message }) => ({ sha: oid, commit: { message } }));
    const page = paged({ ...request, query: { per_page: 100, ...request.query } }, commits);
    const files = Number(request.query.page ?? 1) === 1 ? git.changedFiles(base, head) : [];
    const body = {
      merge_base_commit: { sha: git.mergeBase(base, head) },
      total_commits: commits.length,
      commits: page.body,
      files: files.slice(0, MOST_COMPARED_FILES).map(restFile),
    };
    return { ...page, body };
  },

  "GET /repos/{owner}/{repo}/git/blobs/{sha}": ({ repository: { git }, params: { sha } }) => {
    if (git.resolve(sha)?.type !== "blob") return NOT_FOUND;
    return { body: { sha, size: git.blob(sha).length, encoding: "base64", content: git.blob(sha).toString("base64") } };
  },

  "GET /repos/{owner}/{repo}/git/trees/{sha}": ({ repository: { git }, params: { sha }, query }) => {
    if (!git.resolve(sha)) return NOT_FOUND;
    const listing = git.text("ls-tree", "-z", ...(query.recursive ? ["-r", "-t"] : []), sha);
    const entries = [...listing.matchAll(/(\d+) (\w+) (\w+)\t([^\0]+)/g)];
    const tree = entries.map(([, mode, type, oid, path]) => ({ mode, type, sha: oid, path }));
    return { body: { sha, tree, truncated: false } };
  },

  "GET /repos/{owner}/{repo}/issues/{number}/comments": (request) =>
    paged(request, request.item.comments.map(restComment)),

  "POST /repos/{owner}/{repo}/issues/{number}/comments": ({ item, viewer, body: { body } }) =>
    bodyProblem(body) || { status: 201, body: restComment(item.comment(viewer, body)) },

  "PATCH /repos/{owner}/{repo}/issues/comments/{id}": ({ repository, params, body: { body } }) => {
    const comments = [...repository.items.values()].flatMap((item) => item.comments);
    const comment = comments.find(({ databaseId }) => databaseId === Number(params.id));
    if (!comment) return NOT_FOUND;
    return bodyProblem(body) || { body: restComment(Object.assign(comment, { body })) };
  },

  "POST /repos/{owner}/{repo}/statuses/{sha}": ({ repository, params: { sha }, body }) => {
    const { state, context = "default", description = null, target_url: targetUrl = null } = body;
    if (!["WRITE", "MAINTAIN", "ADMIN"].includes(repository.viewerPermission)) return NOT_FOUND;
    if (!repository.git.resolve(sha)) return invalid(`No commit found for SHA: ${sha}`);
    if (!["error", "failure", "pending", "success"].includes(state)) return invalid("State is not in the list");
    if (description?.length > 140) return invalid("Description is too long (maximum is 140 characters)");
    repository.addStatus(sha, context, state.toUpperCase(), { description, targetUrl });
    return { status: 201, body: { state, context, description } };
  },
};

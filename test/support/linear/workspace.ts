import { GraphQLError } from "graphql";
import { randomUUID } from "node:crypto";

const UUID_V4 = /^[0-9a-f]{8}-[0-9a-f]{4}-4[0-9a-f]{3}-[89ab][0-9a-f]{3}-[0-9a-f]{12}$/;

const inputError = (message) =>
  new GraphQLError(message, { extensions: { type: "invalid input", code: "INPUT_ERROR" } });

function page(all, { first = 50, after }) {
  const start = Number(after ?? 0);
  const pageInfo = { hasNextPage: start + first < all.length, endCursor: String(start + first) };
  return { nodes: all.slice(start, start + first), pageInfo };
}

function matches(entity, { or, ...fields } = {}) {
  const holds = ([name, { contains }]) => (entity[name] ?? "").includes(contains);
  return Object.entries(fields).every(holds) && (!or || or.some((filter) => matches(entity, filter)));
}

/** One team's issues. Users and states are their names, which also serve as their ids. */
export class LinearWorkspace {
  readonly issues = [];
  /** `{ type, from, to }`: the issue `from` blocks, or relates to, the issue `to`. */
  readonly relations = [];
  states = ["Backlog", "Todo", "In Progress", "In Review", "Done", "Canceled"];
  /** Reports differ on what Linear does with an HTML comment: "shown" or "stripped". */
  htmlComments = "shown";
  private readonly usedIds = new Set();

  addIssue({ identifier = `ENG-${this.issues.length + 1}`, description = null, ...fields } = {}) {
    const issue = {
      ...{ id: randomUUID(), identifier, previousIdentifiers: [], title: "A task", state: "In Progress", comments: [] },
      ...{ url: `https://linear.app/acme/issue/${identifier}/a-task`, trashed: null, archived: false },
      description: description && this.regenerate(description),
      comment: (author, body, id = randomUUID()) => {
        const comment = { id, author, body: this.regenerate(body), url: `${issue.url}#comment-${id.slice(0, 8)}` };
        issue.comments.push(comment);
        return comment;
      },
      ...fields,
    };
    this.issues.push(issue);
    return issue;
  }

  /** The resolvers of the root fields. */
  rootFor(viewer) {
    return {
      viewer: { id: viewer },
      issue: ({ id }) => this.view(this.find(id)),
      comment: ({ id }) => commentView(this.findComment(id)),
      issues: ({ filter, includeArchived, ...paging }) => {
        const found = this.issues.filter(
          (it) => matches(it, filter) && (includeArchived || !(it.archived || it.trashed)),
        );
        return page(
          found.map((issue) => this.view(issue)),
          paging,
        );
      },
      issueCreate: ({ input: { id, teamId, title, description } }) => {
        if (teamId !== "team") throw inputError("Entity not found: Team");
        const issue = this.addIssue({ id: this.claim(id, "Issue"), title, description, state: "Backlog" });
        return { success: true, issue: this.view(issue) };
      },
      issueUpdate: ({ id, input: { stateId } }) => {
        const state = this.states.find((name) => `state:${name}` === stateId);
        if (!state) throw inputError("Entity not found: WorkflowState");
        return { success: true, issue: this.view(Object.assign(this.find(id), { state })) };
      },
      commentCreate: ({ input: { id, issueId, body } }) => {
        return {
          success: true,
          comment: commentView(this.find(issueId).comment(viewer, body, this.claim(id, "Comment"))),
        };
      },
      commentUpdate: ({ id, input: { body } }) => ({
        success: true,
        comment: commentView(Object.assign(this.findComment(id), { body: this.regenerate(body) })),
      }),
      issueRelationCreate: ({ input: { id, issueId, relatedIssueId, type } }) => {
        this.claim(id, "IssueRelation");
        this.relations.push({ type, from: this.find(issueId), to: this.find(relatedIssueId) });
        return { success: true };
      },
    };
  }

  private find(id) {
    const issue = this.issues.find((it) => [it.id, it.identifier, ...it.previousIdentifiers].includes(id));
    if (!issue) throw inputError("Entity not found: Issue");
    return issue;
  }

  private findComment(id) {
    const comment = this.issues.flatMap(({ comments }) => comments).find((it) => it.id === id);
    if (!comment) throw inputError("Entity not found: Comment");
    return comment;
  }

  private claim(id = randomUUID(), kind) {
    if (!UUID_V4.test(id)) throw inputError("Argument Validation Error: id must be a UUID");
    if (this.usedIds.has(id)) throw inputError(`conflict on insert of ${kind}`);
    this.usedIds.add(id);
    return id;
  }

  private view(issue) {
    const stateView = (name) => ({ id: `state:${name}`, name });
    const relations = () => this.relations.filter(({ to }) => to === issue);
    return {
      ...issue,
      state: stateView(issue.state),
      team: { id: "team", name: "Engineering", states: (paging) => page(this.states.map(stateView), paging) },
      comments: ({ filter, ...paging }) =>
        page(issue.comments.filter((it) => matches(it, filter)).map(commentView), paging),
      inverseRelations: (paging) =>
        page(
          relations().map(({ type, from }) => ({ type, issue: this.view(from) })),
          paging,
        ),
    };
  }

  /** Linear keeps rich text and writes its Markdown anew, so nothing comes back byte for byte. */
  private regenerate(markdown) {
    return markdown
      .replace(/<!--[^]*?-->/g, (comment) => (this.htmlComments === "shown" ? `\\${comment}` : ""))
      .replace(/^(\s*)- /gm, "$1* ")
      .replace(/^_(.*?) (`\w+`)_$/gm, "*$1* $2")
      .replace(/(?<![[/\w])[A-Z]+-\d+\b/g, "[$&](https://linear.app/acme/issue/$&)")
      .replaceAll("\u200b", "")
      .trim();
  }
}

function commentView({ author, ...comment }) {
  return { ...comment, user: author && { id: author }, archivedAt: null };
}

import { createHash } from "node:crypto";
import type { StateNames } from "../config/handoff-defaults";
import { codeOf, PremergeError } from "../errors";
import type { Comment, FollowUp, Issue, Stage, State, Tracker } from "../tracker/model";
import { plainLine } from "../text/escape";
import { sameIgnoringCase } from "../text/format";
import type { LinearClient } from "./client";
import { OPERATIONS } from "./operations";

interface Page<T> {
  nodes: T[];
  pageInfo: { hasNextPage: boolean; endCursor: string | null };
}

interface IssueNode {
  id: string;
  identifier: string;
  url: string;
  description: string | null;
  trashed: boolean | null;
}

interface FullIssue extends IssueNode {
  title: string;
  previousIdentifiers: string[];
  state: { name: string };
  team: { id: string; name: string; states: { nodes: { id: string; name: string }[] } };
}

interface Opened {
  viewer: { id: string };
  issue: FullIssue;
}

/** Undefined if Linear knows no such issue. */
export async function openLinearIssue(client: LinearClient, id: string, names: StateNames) {
  const opened = await client.query<Opened>(OPERATIONS.issue, { id }).catch(unlessMissing);
  return opened && new LinearTracker(client, opened.issue, opened.viewer.id, names);
}

/** Addresses the issue by its UUID, since its identifier changes when it moves to another team. */
class LinearTracker implements Tracker {
  readonly issue: Issue;

  constructor(
    private readonly client: LinearClient,
    private readonly node: FullIssue,
    private readonly viewerId: string,
    private readonly names: StateNames,
  ) {
    const { identifier: id, url, title, description, previousIdentifiers: formerIds } = node;
    this.issue = { id, url, title, description: description ?? "", state: this.stateOf(node), formerIds };
  }

  nameOf(stage: Stage): string {
    return this.teamState(stage).name;
  }

  async readState(): Promise<State> {
    const { issue } = await this.client.query<{ issue: FullIssue }>(OPERATIONS.state, { id: this.node.id });
    return this.stateOf(issue);
  }

  async moveTo(stage: Stage): Promise<void> {
    await this.mutate(OPERATIONS.move, { id: this.node.id, stateId: this.teamState(stage).id });
  }

  async ownComments(word: string): Promise<Comment[]> {
    type Data = { issue: { comments: Page<Comment & { user: { id: string } | null }> } };
    const comments = await allPages(async (after) => {
      return (await this.client.query<Data>(OPERATIONS.comments, { id: this.node.id, word, after })).issue.comments;
    });
    return comments.filter(({ user }) => user?.id === this.viewerId);
  }

  postComment(body: string, key: string): Promise<Comment> {
    const create = async (id?: string) => {
      const input = { id, issueId: this.node.id, body };
      return (await this.mutate<{ comment: Comment }>(OPERATIONS.comment, { input })).comment;
    };
    const find = async (id: string) => {
      type Data = { comment: Comment & { archivedAt: string | null; user: { id: string } | null } };
      const { comment } = (await this.client.query<Data>(OPERATIONS.postedComment, { id }).catch(unlessMissing)) ?? {};
      return comment?.user?.id === this.viewerId && !comment.archivedAt ? comment : undefined;
    };
    return this.createOnce(["comment", this.viewerId, key], create, find);
  }

  async updateComment({ id }: Comment, body: string): Promise<Comment> {
    return (await this.mutate<{ comment: Comment }>(OPERATIONS.updateComment, { id, body })).comment;
  }

  async findFollowUps(keys: readonly string[]): Promise<FollowUp[]> {
    const filter = { or: keys.map((key) => ({ description: { contains: key } })) };
    const issues = await allPages(async (after) => {
      return (await this.client.query<{ issues: Page<IssueNode> }>(OPERATIONS.followUps, { filter, after })).issues;
    });
    return issues.filter(({ id, trashed }) => !trashed && id !== this.node.id).map(toFollowUp);
  }

  async createFollowUp(title: string, description: string, key: string): Promise<FollowUp> {
    const create = async (id?: string) => {
      const input = { id, teamId: this.node.team.id, title, description };
      const { issue } = await this.mutate<{ issue: IssueNode | null }>(OPERATIONS.createFollowUp, { input });
      if (!issue) throw notApplied();
      return issue;
    };
    const find = async (id: string) => {
      const found = await this.client.query<{ issue: IssueNode }>(OPERATIONS.followUp, { id }).catch(unlessMissing);
      return found?.issue.trashed ? undefined : found?.issue;
    };
    return toFollowUp(await this.createOnce(["follow-up", key], create, find));
  }

  async markBlockedBy(followUps: readonly FollowUp[]): Promise<void> {
    const blockers = await this.blockers();
    for (const { ref } of followUps.filter(({ ref }) => !blockers.includes(ref))) {
      // Linear has no "blocked by": the follow-up blocks this issue.
      const relation = { issueId: ref, relatedIssueId: this.node.id, type: "blocks" };
      const create = (id?: string) => this.mutate<unknown>(OPERATIONS.block, { input: { id, ...relation } });
      await this.createOnce(["relation", ref], create, async () => (await this.blockers()).find((id) => id === ref));
    }
  }

  private async blockers(): Promise<string[]> {
    type Data = { issue: { inverseRelations: Page<{ type: string; issue: { id: string } }> } };
    const relations = await allPages(async (after) => {
      return (await this.client.query<Data>(OPERATIONS.blockers, { id: this.node.id, after })).issue.inverseRelations;
    });
    return relations.filter(({ type }) => type === "blocks").map(({ issue }) => issue.id);
  }

  /** Linear refuses a repeated id, so that even two runs at once create one. A deleted entity keeps its id, though. */
  private async createOnce<T>(
    key: string[],
    create: (id?: string) => Promise<T>,
    find: (id: string) => Promise<T | undefined>,
  ): Promise<T> {
    const id = uuidOf([this.node.id, ...key].join("|"));
    try {
      return await create(id);
    } catch (error) {
      if (codeOf(error) !== "linear-conflict") throw error;
      return (await find(id)) ?? create();
    }
  }

  private async mutate<T>(document: string, variables: Record<string, unknown>): Promise<T> {
    const { result } = await this.client.sendOnce<{ result: T & { success: boolean } }>(document, variables);
    if (!result.success) throw notApplied();
    return result;
  }

  private stateOf({ state: { name }, trashed }: FullIssue): State {
    if (trashed) return { name: "Deleted" };
    const stages = ["in-progress", "in-review"] as const;
    return { name, stage: stages.find((stage) => sameIgnoringCase(this.configuredName(stage), name)) };
  }

  // No type of state means "review", so states go by name.
  private teamState(stage: Stage): { id: string; name: string } {
    const { name: team, states } = this.node.team;
    const wanted = this.configuredName(stage);
    const state = states.nodes.find(({ name }) => sameIgnoringCase(name, wanted));
    if (state) return state;
    const choices = states.nodes.map(({ name }) => name).join(", ");
    const remedy = `Name one of its states under handoff.states in .premerge.yml: ${choices}.`;
    throw new PremergeError("bad-config", plainLine(`The team ${team} has no state "${wanted}".`), plainLine(remedy));
  }

  private configuredName(stage: Stage): string {
    return stage === "in-review" ? this.names.inReview : this.names.inProgress;
  }
}

function toFollowUp({ id, identifier, url, description }: IssueNode): FollowUp {
  return { ref: id, id: identifier, url, description: description ?? "" };
}

async function allPages<T>(read: (after: string | null) => Promise<Page<T>>): Promise<T[]> {
  const nodes: T[] = [];
  let after: string | null = null;
  do {
    const page = await read(after);
    nodes.push(...page.nodes);
    after = page.pageInfo.hasNextPage ? page.pageInfo.endCursor : null;
  } while (after !== null);
  return nodes;
}

/** A hash in the shape of a version 4 UUID, the only kind of id that Linear takes from a client. */
function uuidOf(text: string): string {
  const hex = createHash("sha256").update(text).digest("hex");
  return hex.replace(/^(.{8})(.{4})(.{3})(.{3})(.{12}).*/, "$1-$2-4$3-8$4-$5");
}

function unlessMissing(error: unknown): undefined {
  if (codeOf(error) === "not-found") return undefined;
  throw error;
}

function notApplied(): PremergeError {
  return new PremergeError("linear-refused", "Linear did not confirm the write.", "Run again; nothing is doubled.");
}

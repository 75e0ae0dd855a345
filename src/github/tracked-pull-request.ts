import type { Stage, State, Tracker } from "../tracker/model";
import { GitHubError } from "./errors";
import type { GitHubReader } from "./reader";
import { TrackedItem } from "./tracked-item";
import type { GitHubWriter } from "./writer";

interface PullRequest {
  id: string;
  number: number;
  url: string;
  title: string;
  body: string;
  createdAt: string;
  state: "OPEN" | "CLOSED" | "MERGED";
  isDraft: boolean;
  baseRefName: string;
  headRefOid: string;
}

const QUERY = `query HandoffPullRequest($owner: String!, $name: String!, $number: Int!) {
  repository(owner: $owner, name: $name) { pullRequest(number: $number) {
    id number url title body createdAt state isDraft baseRefName headRefOid } } }`;

const STAGES = {
  "in-progress": {
    name: "Draft",
    move: "mutation ToDraft($id: ID!) { convertPullRequestToDraft(input: {pullRequestId: $id}) { pullRequest { id } } }",
  },
  "in-review": {
    name: "Ready for review",
    move: "mutation ToReady($id: ID!) { markPullRequestReadyForReview(input: {pullRequestId: $id}) { pullRequest { id } } }",
  },
};

/** Undefined if the number is no pull request's. */
export async function openPullRequest(writer: GitHubWriter, number: number): Promise<Tracker | undefined> {
  const pull = await readPullRequest(writer.reader, number);
  return pull ? new TrackedPullRequest(writer, pull) : undefined;
}

/** A draft is in progress, and any other open pull request is in review. */
class TrackedPullRequest extends TrackedItem {
  constructor(
    writer: GitHubWriter,
    private readonly pull: PullRequest,
  ) {
    const { number, url, title, body: description } = pull;
    const pullRequest = { base: pull.baseRefName, head: pull.headRefOid };
    super(writer, number, pull.createdAt, {
      id: `#${number}`,
      url,
      title,
      description,
      state: stateOf(pull),
      pullRequest,
    });
  }

  nameOf(stage: Stage): string {
    return STAGES[stage].name;
  }

  async readState(): Promise<State> {
    const pull = await readPullRequest(this.writer.reader, this.number);
    return pull ? stateOf(pull) : { name: "Deleted" };
  }

  async moveTo(stage: Stage): Promise<void> {
    const errors = await this.writer.mutate(STAGES[stage].move, { id: this.pull.id });
    if (errors.length === 0) return;
    throw new GitHubError("github-refused", "GitHub did not change the draft state.", "Check the token's permissions.");
  }

  /** GitHub offers relations between issues only. */
  markBlockedBy(): Promise<void> {
    return Promise.resolve();
  }
}

async function readPullRequest(reader: GitHubReader, number: number): Promise<PullRequest | null> {
  const { data } = await reader.query<{ repository: { pullRequest: PullRequest | null } }>(QUERY, { number });
  return data.repository.pullRequest;
}

function stateOf({ state, isDraft }: PullRequest): State {
  if (state !== "OPEN") return { name: state === "MERGED" ? "Merged" : "Closed" };
  const stage = isDraft ? "in-progress" : "in-review";
  return { name: STAGES[stage].name, stage };
}

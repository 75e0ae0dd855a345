import type { StateNames } from "../config/handoff-defaults";
import { messageOf } from "../errors";
import type { FollowUp, Stage, State, Tracker } from "../tracker/model";
import { sameIgnoringCase } from "../text/format";
import { GitHubError } from "./errors";
import { ISSUES, type RestIssue, statusOf, TrackedItem } from "./tracked-item";
import type { GitHubWriter } from "./writer";

const ISSUE = `${ISSUES}/{number}`;
const BLOCKED_BY = `${ISSUE}/dependencies/blocked_by`;

/** Undefined if the number is no issue's. */
export async function openGitHubIssue(
  writer: GitHubWriter,
  number: number,
  names: StateNames,
): Promise<Tracker | undefined> {
  const issue = await writer.reader.get<RestIssue>(ISSUE, { number }).catch(unlessAbsent);
  return issue && !issue.pull_request ? new TrackedIssue(writer, issue, names) : undefined;
}

/** GitHub has no workflow states, so labels stand for them. */
class TrackedIssue extends TrackedItem {
  constructor(
    writer: GitHubWriter,
    private latest: RestIssue,
    private readonly names: StateNames,
  ) {
    const { number, html_url: url, title, body } = latest;
    const issue = { id: `#${number}`, url, title, description: body ?? "", state: stateOf(latest, names) };
    super(writer, number, latest.created_at, issue);
  }

  nameOf(stage: Stage): string {
    return stage === "in-review" ? this.names.inReview : this.names.inProgress;
  }

  async readState(): Promise<State> {
    this.latest = await this.writer.reader.get<RestIssue>(ISSUE, { number: this.number });
    return stateOf(this.latest, this.names);
  }

  /** Sets all labels in one request, so that a crash cannot leave the issue in both states. */
  async moveTo(stage: Stage): Promise<void> {
    const { inProgress, inReview } = this.names;
    const others = this.latest.labels.filter((label) => !findLabel([label], inProgress, inReview));
    // An open issue with no state label is in progress, so that label is not created where nobody uses it.
    const isLabelled = stage === "in-review" || (await this.repositoryHasLabel(inProgress));
    const labels = [...others.map(({ name }) => name), ...(isLabelled ? [this.nameOf(stage)] : [])];
    const set = await this.writer.send<RestIssue["labels"]>(`PUT ${ISSUE}/labels`, { number: this.number, labels });
    if (stateOf({ ...this.latest, labels: set }, this.names).stage !== stage) {
      throw new GitHubError("denied", "GitHub left the labels as they were.", "Use a token that may edit labels.");
    }
  }

  /** A colleague's follow-up counts once it blocks the issue, which only a collaborator can arrange. */
  override async findFollowUps(keys: readonly string[]): Promise<FollowUp[]> {
    return [...this.holding(keys, (await this.blockers()) ?? []), ...(await super.findFollowUps(keys))];
  }

  async markBlockedBy(followUps: readonly FollowUp[]): Promise<void> {
    const blockers = await this.blockers();
    if (!blockers) return;
    for (const { ref } of followUps.filter(({ ref }) => !blockers.some(({ id }) => String(id) === ref))) {
      await this.writer
        .send(`POST ${BLOCKED_BY}`, { number: this.number, issue_id: Number(ref) })
        .catch((error: unknown) => {
          if (statusOf(error) !== 422 || !messageOf(error).includes("already been taken")) throw error;
        });
    }
  }

  /** Undefined on a server that offers no relations. */
  private blockers(): Promise<RestIssue[] | undefined> {
    return this.writer.reader.list<RestIssue>(BLOCKED_BY, { number: this.number }).catch(unlessAbsent);
  }

  private async repositoryHasLabel(name: string): Promise<boolean> {
    const label = await this.writer.reader.get("/repos/{owner}/{repo}/labels/{name}", { name }).catch(unlessAbsent);
    return label !== undefined;
  }
}

function stateOf({ state, labels }: RestIssue, names: StateNames): State {
  const other = state === "closed" ? "Closed" : findLabel(labels, ...names.otherLabels);
  if (other !== undefined) return { name: other };
  const inReview = findLabel(labels, names.inReview);
  return inReview === undefined
    ? { name: names.inProgress, stage: "in-progress" }
    : { name: inReview, stage: "in-review" };
}

function findLabel(labels: RestIssue["labels"], ...names: string[]): string | undefined {
  return labels.find(({ name }) => names.some((wanted) => sameIgnoringCase(wanted, name)))?.name;
}

function unlessAbsent(error: unknown): undefined {
  if (statusOf(error) === 404 || statusOf(error) === 410) return undefined;
  throw error;
}

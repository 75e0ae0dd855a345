/** The two states that a handoff moves between. */
export type Stage = "in-progress" | "in-review";

export interface State {
  /** As the tracker shows it. */
  name: string;
  /** Absent for any other state, which belongs to whoever set it. */
  stage?: Stage;
}

export interface IssueLink {
  /** As people write it: `ENG-123` or `#12`. */
  id: string;
  url: string;
}

export interface Issue extends IssueLink {
  title: string;
  description: string;
  /** When it was opened for this run. */
  state: State;
  /** Identifiers that it had before it moved to another team. */
  formerIds?: string[];
  pullRequest?: { base: string; head: string };
}

export interface Comment {
  id: string | number;
  url: string;
  body: string;
}

export interface FollowUp extends IssueLink {
  /** The tracker's own identifier, which relations take. */
  ref: string;
  description: string;
}

/**
 * One issue or pull request, and what a handoff does to it. A write is sent once: if its answer is lost, the next run
 * finds its result. Each `key` is the same on every run, for trackers that can refuse a repeated write.
 */
export interface Tracker {
  readonly issue: Issue;
  /** The name of a stage here. Throws if the issue cannot be moved to it. */
  nameOf(stage: Stage): string;
  readState(): Promise<State>;
  /** Follows a `readState`. */
  moveTo(stage: Stage): Promise<void>;
  /** This account's comments that hold a word, from all pages. */
  ownComments(word: string): Promise<Comment[]>;
  postComment(body: string, key: string): Promise<Comment>;
  updateComment(comment: Comment, body: string): Promise<Comment>;
  /** Issues, open or not, whose descriptions hold one of the keys. */
  findFollowUps(keys: readonly string[]): Promise<FollowUp[]>;
  createFollowUp(title: string, description: string, key: string): Promise<FollowUp>;
  /** Adds the relations that are missing, where the tracker offers them. */
  markBlockedBy(followUps: readonly FollowUp[]): Promise<void>;
}

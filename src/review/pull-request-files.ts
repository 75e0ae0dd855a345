import { type Change, textOf } from "../change/model";
import type { OpenSnapshot } from "../change/unchanged";
import { PremergeError } from "../errors";
import { fetchPullCommits, isFullClone, withLocalCommits } from "../git/pull-refs";
import type { Repository } from "../git/repository";
import { readSnapshot, type SnapshotRequest } from "../git/snapshot";
import type { Clone, GitHubAccess } from "../github/access";
import type { PullRequestFacts } from "../github/pull-request";
import { readApiSnapshot } from "../github/snapshot";
import { memoized } from "../weakening/collections";
import { type Analysis, type Analyzer, analyzeSnapshot } from "./analysis";
import { buildReport, type ReviewReport, type ReviewStages, type Subject } from "./report";

/**
 * A pull request's change: from git where the clone has or can fetch its commits, and else from the API. Background
 * work must not `fetch`, which can prompt for a passphrase.
 */
export async function readPullRequestSnapshot(
  { reader, clone }: GitHubAccess,
  pull: PullRequestFacts,
  { fetch }: { fetch: boolean },
): Promise<OpenSnapshot> {
  return (await readFromClone(clone, pull, fetch, readSnapshot)) ?? readApiSnapshot(reader, pull);
}

// Asked once for a whole list: starting git holds up the thread.
const isFull = memoized(isFullClone);

/** Undefined if the clone lacks the commits, or git fails. */
export async function readFromClone<T>(
  clone: Clone | undefined,
  pull: PullRequestFacts,
  fetch: boolean,
  read: (repository: Repository, request: SnapshotRequest) => Promise<T>,
): Promise<T | undefined> {
  try {
    if (!clone || !(await isFull(clone.repository))) return undefined;
    // The API can stand in, so a password prompt would be noise.
    const git = clone.repository.git.with({ credentials: undefined });
    const [present] = await (fetch ? fetchPullCommits(git, clone.remote, [pull]) : withLocalCommits(git, [pull]));
    const base = { name: pull.baseBranch, sha: pull.baseSha };
    return present && (await read(clone.repository, { base, head: pull.headSha }));
  } catch (error) {
    if (error instanceof PremergeError && !["cancelled", "bad-config"].includes(error.code)) return undefined;
    throw error;
  }
}

/** A pull request's files, read and analysed. They may be held in another thread. */
export interface PullRequestFiles {
  report(subject: Subject, stages: Omit<ReviewStages, "files">): Promise<ReviewReport>;
  /** The very text that was reviewed, or why there is none; undefined if the file is not there. */
  textAt(sha: string, path: string): Promise<string | undefined>;
}

export type FilesReader = (
  access: GitHubAccess,
  pull: PullRequestFacts,
  options: { fetch: boolean },
) => Promise<PullRequestFiles>;

export function filesReaderWith(analyzer: Analyzer): FilesReader {
  return async (access, pull, options) => {
    const snapshot = await readPullRequestSnapshot(access, pull, options);
    return filesOf(await analyzeSnapshot(snapshot, pull.baseBranch, analyzer), analyzer);
  };
}

export function filesOf(analysis: Analysis, analyzer: Analyzer): PullRequestFiles {
  return {
    report: (subject, stages) =>
      buildReport(subject, { ...stages, files: { state: "read", value: analysis } }, analyzer),
    textAt: (sha, path) => Promise.resolve(textIn(analysis.change, sha, path)),
  };
}

function textIn({ base, head, files, context }: Change, sha: string, path: string): string | undefined {
  if (sha !== base && sha !== head) return "This revision is no longer part of the review.";
  const side =
    sha === head
      ? files.find((it) => it.path === path)?.after
      : files.find((it) => (it.oldPath ?? it.path) === path)?.before;
  if (!side) return context.get(path);
  if (side.kind === "unread") return `This file ${side.reason}.`;
  return side.kind === "text" || side.kind === "absent" ? textOf(side) : `(${side.kind})`;
}

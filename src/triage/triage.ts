import { findBranch } from "../git/base";
import { readRefs } from "../git/refs";
import type { Repository } from "../git/repository";
import type { GitHubAccess } from "../github/access";
import { hasConflicts, type PullRequest } from "../github/pull-request";
import { PullRequestSource } from "../github/pull-request-source";
import { cacheOf } from "../store/cache";
import type { RecordStore } from "../store/records";
import { classify, type Triage } from "./classify";
import { type CommentPolicy, firstCursor, newComments } from "./comments";
import { readTriageConfig } from "./config";
import { ConflictFinder, conflictingFilesOf } from "./conflicts";
import { CURSOR, type Cursor, movedPast } from "./cursor";

export interface TriageOptions {
  /** The folder of `<N>.json` cursors. Without one, every call is a first call. */
  cursors?: RecordStore;
  ignoreSelf: boolean;
}

export interface Triaged extends Triage {
  pull: PullRequest;
  newComments: number;
  /** Where the cursor stands once this result has been reported. Absent while comments are missing. */
  cursor?: Cursor;
}

/** One pull request, or all open ones. `withheld` counts those that GitHub did not let the token read. */
export async function triagePullRequests(
  { reader, clone }: GitHubAccess,
  number: number | undefined,
  options: TriageOptions,
): Promise<{ results: Triaged[]; withheld: number }> {
  const source = new PullRequestSource(reader, clone && cacheOf(clone.repository));
  const policy = { ...(await readTriageConfig(clone?.repository)), ...options };
  const list =
    number === undefined ? await source.readOpen() : { pullRequests: [await source.readOne(number)], withheld: 0 };
  const pulls = await source.settleMergeability(list.pullRequests);
  const conflicts = new ConflictFinder();
  await conflicts.update(clone, pulls, { fetch: true });
  const results: Triaged[] = [];
  for (const pull of pulls) results.push(await triage(pull, policy, conflicts.filesOf(pull)));
  return { results, withheld: list.withheld };
}

/** A pull request that was read elsewhere. Its branches, if the repository has them, name any conflicting files. */
export async function triageOffline(pull: PullRequest, repository: Repository | undefined, options: TriageOptions) {
  const policy = { ...(await readTriageConfig(repository)), ...options };
  const refs = repository && hasConflicts(pull) ? await readRefs(repository.git) : undefined;
  const [base, head] = [pull.baseBranch, pull.headBranch].map((name) => refs && findBranch(refs, name));
  const files = repository && base && head && (await conflictingFilesOf(repository.git, base.sha, head.sha));
  return triage(pull, policy, files);
}

/** Call it after reporting the results, so that a crash repeats comments and never loses one. */
export async function saveCursors(cursors: RecordStore, results: readonly Triaged[]): Promise<void> {
  for (const { pull, cursor } of results) if (cursor) await cursors.write([String(pull.number)], CURSOR, cursor);
}

async function triage(pull: PullRequest, policy: CommentPolicy & TriageOptions, conflictingFiles?: string[]) {
  const stored = await policy.cursors?.read([String(pull.number)], CURSOR);
  const cursor = stored ?? firstCursor(pull, { viewerReplies: false });
  const unseen = newComments(pull, cursor, policy);
  const result = classify(pull, { newComments: unseen, conflictingFiles });
  const moved = result.verdict === "NEEDS-RESPONSE" ? movedPast(cursor, unseen) : cursor;
  const next = pull.commentsIncomplete ? stored : moved;
  return {
    ...result,
    pull,
    newComments: unseen.reduce((total, { count }) => total + count, 0),
    cursor: next && { ...next, last_invoked_at: new Date().toISOString() },
  } satisfies Triaged;
}

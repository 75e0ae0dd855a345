import { policyPaths } from "../change/related-paths";
import type { GitHubAccess } from "../github/access";
import { type RepositoryAddress, repositoryKey } from "../github/address";
import type { PullRequest } from "../github/pull-request";
import { readApiFilesAt } from "../github/snapshot";
import { stateMark } from "../review/marks";
import { findingsCache } from "../review/pull-request-cache";
import type { FilesReader } from "../review/pull-request-files";
import { metadataOf, revisionOf, subjectOf } from "../review/pull-request-metadata";
import type { Signal } from "../signals/model";
import { Cached } from "../store/cache";
import { digestOf } from "../store/digest";
import type { RecordStore } from "../store/records";
import type { Mark } from "./entries";

interface Summary {
  /** Stands for all that the signal was worked out from. */
  stamp: string;
  signal?: Signal;
}

/** Works out and keeps the test-weakening signal of listed pull requests, without fetching anything into the clone. */
export class IntegrityChecker {
  private readonly policies = new Map<string, Promise<string>>();

  constructor(
    private readonly repository: RepositoryAddress,
    private readonly store: RecordStore,
    private readonly readFiles: FilesReader,
  ) {}

  /** A base that merely moves on changes no stamp, or every merge would cost a review of every pull request. */
  async stampOf({ reader }: GitHubAccess, pull: PullRequest): Promise<string> {
    const { baseSha, headSha, baseBranch, additions, deletions, changedFiles } = pull;
    const policy =
      this.policies.get(baseSha) ?? readApiFilesAt(reader, baseSha, policyPaths([])).then((it) => digestOf([...it]));
    this.policies.set(baseSha, policy);
    policy.catch(() => this.policies.delete(baseSha));
    return digestOf([headSha, baseBranch, additions, deletions, changedFiles, await policy]);
  }

  /** It is read only when the stamp has changed. */
  async weakeningOf(access: GitHubAccess, pull: PullRequest, stamp: string): Promise<Signal | undefined> {
    const cache = this.summaryCache(pull.number);
    const cached = await cache.read();
    if (cached?.stamp === stamp) return cached.signal;
    const signal = weakeningIn(await this.review(access, pull));
    await cache.write({ stamp, signal });
    return signal;
  }

  async forget(number: number): Promise<void> {
    await Promise.all([
      this.summaryCache(number).remove(),
      findingsCache(this.store, this.repository, number).remove(),
    ]);
  }

  private async review(access: GitHubAccess, pull: PullRequest): Promise<Signal[]> {
    const files = await this.readFiles(access, pull, { fetch: false });
    const metadata = { state: "read", value: metadataOf(pull, this.repository) } as const;
    return (await files.report(subjectOf(pull), { metadata, checks: pull.checks })).signals;
  }

  private summaryCache(number: number): Cached<Summary> {
    return new Cached(this.store, ["signals", ...repositoryKey(this.repository), String(number)]);
  }
}

export function weakeningIn(signals: readonly Signal[]): Signal | undefined {
  return signals.find(({ id }) => id === "test-weakening");
}

export function markOf(signal: Signal | undefined, pull: PullRequest, stamp: string): Mark {
  const tone = signal ? stateMark(signal).tone : "inconclusive";
  return { revision: revisionOf(pull), stamp, tone, reason: signal?.reason ?? "" };
}

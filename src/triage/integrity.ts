import { policyPaths } from "../change/related-paths";
import type { GitHubAccess } from "../github/access";
import { type RepositoryAddress, repositoryKey } from "../github/address";
import type { PullRequest } from "../github/pull-request";
import { readApiFilesAt } from "../github/snapshot";
import { type Analyzer, analyzeSnapshot } from "../review/analysis";
import { stateMark } from "../review/marks";
import { cachingAnalyzer, findingsCache } from "../review/pull-request-cache";
import { readPullRequestSnapshot } from "../review/pull-request-files";
import { metadataOf, subjectOf } from "../review/pull-request-metadata";
import { buildReport } from "../review/report";
import type { Signal } from "../signals/model";
import { validationEvidence } from "../signals/validation-evidence";
import { Cached } from "../store/cache";
import { digestOf } from "../store/digest";
import type { RecordStore } from "../store/records";
import { byTone, changeOf, type Mark } from "./entries";

interface Summary {
  /** Stands for all that the signals were worked out from, besides checks. */
  stamp: string;
  signals: Signal[];
}

/** Works out and keeps the signals of listed pull requests, without fetching anything into the clone. */
export class IntegrityChecker {
  private readonly policies = new Map<string, Promise<string>>();

  constructor(
    private readonly repository: RepositoryAddress,
    private readonly store: RecordStore,
    private readonly analyzer: Analyzer,
  ) {}

  /** A base that merely moves on changes no stamp, or every merge would cost a review of every pull request. */
  async stampOf({ reader }: GitHubAccess, pull: PullRequest): Promise<string> {
    const { baseSha, headSha, baseBranch, additions, deletions, changedFiles, title, body } = pull;
    const policy =
      this.policies.get(baseSha) ?? readApiFilesAt(reader, baseSha, policyPaths([])).then((it) => digestOf([...it]));
    this.policies.set(baseSha, policy);
    policy.catch(() => this.policies.delete(baseSha));
    return digestOf([headSha, baseBranch, additions, deletions, changedFiles, title, body, await policy]);
  }

  /** All six signals. Checks come from `pull` each time; the rest is read only when the stamp has changed. */
  async signalsOf(access: GitHubAccess, pull: PullRequest, stamp: string): Promise<Signal[]> {
    const cache = this.summaryCache(pull.number);
    const cached = await cache.read();
    const signals = cached?.stamp === stamp ? cached.signals : await this.review(access, pull);
    if (signals !== cached?.signals) await cache.write({ stamp, signals });
    // This signal looks at the files only to excuse an empty change from having checks.
    const unread = { state: "unavailable", reason: "" } as const;
    const evidence = validationEvidence({ checks: pull.checks, metadata: unread, files: unread });
    return signals
      .map((it) => (it.id === "validation-evidence" ? { id: it.id, title: it.title, ...evidence } : it))
      .sort((a, b) => byTone(stateMark(a).tone, stateMark(b).tone));
  }

  async forget(number: number): Promise<void> {
    await Promise.all([
      this.summaryCache(number).remove(),
      findingsCache(this.store, this.repository, number).remove(),
    ]);
  }

  private async review(access: GitHubAccess, pull: PullRequest): Promise<Signal[]> {
    const snapshot = await readPullRequestSnapshot(access, pull, { fetch: false });
    const analyzer = cachingAnalyzer(this.analyzer, findingsCache(this.store, this.repository, pull.number));
    const report = await buildReport(
      subjectOf(pull),
      {
        metadata: { state: "read", value: metadataOf(pull, this.repository) },
        files: { state: "read", value: await analyzeSnapshot(snapshot, pull.baseBranch, analyzer) },
        checks: pull.checks,
      },
      analyzer,
    );
    return report.signals;
  }

  private summaryCache(number: number): Cached<Summary> {
    return new Cached(this.store, ["signals", ...repositoryKey(this.repository), String(number)]);
  }
}

export function markOf(signals: readonly Signal[], pull: PullRequest, stamp: string): Mark {
  const signal = signals.find(({ id }) => id === "test-weakening");
  const tone = signal ? stateMark(signal).tone : "inconclusive";
  return { change: changeOf(pull), stamp, tone, reason: signal?.reason ?? "" };
}

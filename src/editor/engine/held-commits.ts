import { openRepository } from "../../git/repository";
import { readSnapshot, type SnapshotRequest } from "../../git/snapshot";
import type { RepositoryAddress } from "../../github/address";
import { type Analyzer, analyzeSnapshot } from "../../review/analysis";
import { cachingAnalyzer, findingsCache } from "../../review/pull-request-cache";
import { filesOf, type PullRequestFiles } from "../../review/pull-request-files";
import { RecordStore } from "../../store/records";

export interface Commits {
  root: string;
  gitBinary?: string;
  request: SnapshotRequest;
  /** Where the pull request's findings are cached. */
  cache: { directory: string; repository: RepositoryAddress; number: number };
}

const KEEP_MS = 60_000;

/** The worker's end of `filesReaderOn`. What it has let go of, it reads again. */
export class HeldCommits {
  private readonly held = new Map<string, Promise<PullRequestFiles>>();

  constructor(private readonly createAnalyzer: () => Analyzer) {}

  filesOf(commits: Commits): Promise<PullRequestFiles> {
    const key = JSON.stringify(commits);
    const known = this.held.get(key);
    if (known) return known;
    const files = this.read(commits);
    const forget = () => this.held.delete(key);
    this.held.set(key, files);
    files.then(() => setTimeout(forget, KEEP_MS), forget);
    return files;
  }

  private async read({ root, gitBinary, request, cache }: Commits): Promise<PullRequestFiles> {
    // A damaged cache is worked out again, so nobody is told of it.
    const store = new RecordStore(cache.directory, () => undefined);
    const analyzer = cachingAnalyzer(this.createAnalyzer(), findingsCache(store, cache.repository, cache.number));
    const snapshot = await readSnapshot(await openRepository(root, { binary: gitBinary }), request);
    return filesOf(await analyzeSnapshot(snapshot, request.base.name, analyzer), analyzer);
  }
}

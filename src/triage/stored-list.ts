import type { TriageConfig } from "../config/triage";
import { type RepositoryAddress, repositoryKey } from "../github/address";
import type { ListedPullRequest, PullRequestList } from "../github/pull-request-source";
import { Cached } from "../store/cache";
import { digestOf } from "../store/digest";
import type { RecordStore } from "../store/records";
import { memoized } from "../weakening/collections";
import type { Mark } from "./entries";

export interface Stored {
  list: PullRequestList;
  closed: ListedPullRequest[];
  config: TriageConfig;
  marks: [number, Mark][];
}

interface Index extends Stored {
  /** What each page must hold. A crash or another window can leave one from another list. */
  pages: string[];
}

const PULLS_A_PAGE = 100;

const stampOf = (pulls: readonly ListedPullRequest[]) =>
  digestOf(pulls.map(({ number, fingerprint }) => [number, fingerprint]));

/** Only a review panel shows comments, and it reads them itself. A long list would be slow to store with them. */
export const withoutTexts = memoized((pull: ListedPullRequest): ListedPullRequest => {
  if (pull.comments.every(({ texts }) => texts.length === 0)) return pull;
  return { ...pull, comments: pull.comments.map((comment) => ({ ...comment, texts: [] })) };
});

/** The last list of a repository, kept for the next window. In pages, since one long write would block the editor. */
export class StoredList {
  private written?: string;
  private writtenPages: string[] = [];

  constructor(
    private readonly store: RecordStore,
    private readonly repository: RepositoryAddress,
  ) {}

  async read(): Promise<Stored | undefined> {
    const index = await this.record<Index>("index").read();
    if (!index) return undefined;
    const pulls: ListedPullRequest[] = [];
    for (const [at, stamp] of index.pages.entries()) {
      const page = await this.record<ListedPullRequest[]>(String(at)).read();
      if (!page || stampOf(page) !== stamp) return undefined;
      pulls.push(...page);
    }
    return { ...index, list: { ...index.list, pullRequests: pulls.sort((a, b) => b.number - a.number) } };
  }

  /** Writes only what has changed. */
  async write({ list, ...rest }: Stored): Promise<void> {
    const length = Math.ceil(list.pullRequests.length / PULLS_A_PAGE);
    const pages = Array.from({ length }, (_, at) => list.pullRequests.filter(({ number }) => number % length === at));
    const index = { ...rest, list: { ...list, pullRequests: [] }, pages: pages.map(stampOf) };
    const digest = digestOf(index);
    if (digest === this.written) return;
    const before = this.writtenPages;
    [this.written, this.writtenPages] = [digest, index.pages];
    for (const [at, page] of pages.entries()) {
      if (index.pages[at] !== before[at]) await this.record(String(at)).write(page);
    }
    await this.record("index").write(index);
  }

  private record<T>(name: string): Cached<T> {
    return new Cached(this.store, ["lists", ...repositoryKey(this.repository), name]);
  }
}

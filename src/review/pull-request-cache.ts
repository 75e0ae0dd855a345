import { gapIn } from "../change/model";
import { type RepositoryAddress, repositoryKey } from "../github/address";
import { Cached } from "../store/cache";
import { digestOf } from "../store/digest";
import type { RecordStore } from "../store/records";
import type { WeakeningResult } from "../weakening/finding";
import type { Analyzer } from "./analysis";

export function findingsCache(store: RecordStore, repository: RepositoryAddress, number: number) {
  const key = ["findings", ...repositoryKey(repository), String(number)];
  return new Cached<{ inputs: string; result: WeakeningResult }>(store, key);
}

/** An analyzer that parses a pull request again only for another merge base, head, policy or version of Premerge. */
export function cachingAnalyzer(analyzer: Analyzer, cache: ReturnType<typeof findingsCache>): Analyzer {
  return {
    ...analyzer,
    async analyze(change) {
      // What went unread is an input too: a clone may later supply what the API could not.
      const unread = [change.incomplete, change.files.flatMap((file) => gapIn(file) ?? [])];
      const inputs = digestOf([change.base, change.head, [...change.policy], unread]);
      const cached = await cache.read();
      if (cached?.inputs === inputs) return cached.result;
      const result = await analyzer.analyze(change);
      if (!result.wanted) await cache.write({ inputs, result });
      return result;
    },
  };
}

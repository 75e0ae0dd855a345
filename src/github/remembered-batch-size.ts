import { Cached } from "../store/cache";
import type { RecordStore } from "../store/records";
import { type RepositoryAddress, repositoryKey } from "./address";
import { BatchSize, type Cut } from "./batch-size";

/** A batch size that outlives the process, since each timeout on the way down takes ten seconds and costs quota. */
export class RememberedBatchSize extends BatchSize {
  private readonly cache?: Cached<Cut>;
  private restored?: Promise<void>;

  constructor(sizes: readonly number[], name: string, repository: RepositoryAddress, store?: RecordStore) {
    super(sizes);
    this.cache = store && new Cached(store, ["page-sizes", ...repositoryKey(repository), name]);
  }

  override async run<T>(ask: (size: number, shrinkable: boolean) => Promise<T>): Promise<T> {
    await (this.restored ??= this.restore());
    const before = this.cut;
    const answer = await super.run(ask);
    // A read must not fail because its folder is read-only.
    if (this.cut !== before) await this.cache?.write(this.cut).catch(() => undefined);
    return answer;
  }

  private async restore(): Promise<void> {
    this.cut = (await this.cache?.read().catch(() => undefined)) ?? this.cut;
  }
}

import { version as engine } from "../../package.json";
import { digestOf } from "./digest";
import { type RecordFormat, RecordStore, repositoryDataDirectory } from "./records";

interface Sealed {
  engine: string;
  digest: string;
  value: unknown;
}

const SEALED: RecordFormat<Sealed> = {
  version: 1,
  parse(data) {
    const sealed = data as Sealed;
    if (sealed.digest !== digestOf(sealed.value)) throw new Error("The content does not match its digest.");
    return sealed;
  },
};

/** A record that can be worked out again. It is trusted only if this version of Premerge wrote it and it is intact. */
export class Cached<T> {
  constructor(
    private readonly store: RecordStore,
    private readonly key: readonly string[],
  ) {}

  async read(): Promise<T | undefined> {
    const sealed = await this.store.read(["cache", ...this.key], SEALED);
    return sealed?.engine === engine ? (sealed.value as T) : undefined;
  }

  write(value: T): Promise<void> {
    return this.store.write(["cache", ...this.key], SEALED, { engine, digest: digestOf(value), value });
  }

  remove(): Promise<void> {
    return this.store.remove(["cache", ...this.key]);
  }
}

/** Where the command line caches for a repository. A damaged entry is worked out again, so nobody is told of it. */
export function cacheOf(repository: { commonDirectory: string }): RecordStore {
  return new RecordStore(repositoryDataDirectory(repository), () => undefined);
}

import { LIMITS } from "./limits";
import type { Snapshot } from "./model";

/** Reads the files of a change's merge base, from git or from GitHub. */
export interface TreeReader {
  list(): Promise<string[]>;
  /** The text, by path, of those paths that are files. */
  read(paths: readonly string[]): Promise<Map<string, string>>;
}

/** A snapshot with the means to read more of the repository. Only the snapshot itself is plain data. */
export type OpenSnapshot = Snapshot & { unchanged: UnchangedFiles };

/** The files that a change left alone, read when a name leads to them and kept for the next analysis. */
export class UnchangedFiles {
  private listing: string[] | undefined;
  private readonly texts = new Map<string, string>();
  private readonly asked = new Set<string>();

  constructor(private readonly reader: TreeReader) {}

  /** Lists the repository and reads some paths, within the limits. False if nothing new was read. */
  async fetch(paths: readonly string[]): Promise<boolean> {
    const lists = !this.listing;
    const fresh = paths.filter((path) => !this.asked.has(path)).slice(0, LIMITS.unchangedFiles - this.asked.size);
    const [listed, texts] = await Promise.all([this.listing ?? this.reader.list(), this.reader.read(fresh)]);
    this.listing = listed;
    for (const path of fresh) this.asked.add(path);
    for (const [path, text] of texts) if (text.length <= LIMITS.fileBytes) this.texts.set(path, text);
    return lists || texts.size > 0;
  }

  /** The snapshot with all that was read so far. */
  addTo<T extends Snapshot>(snapshot: T): T {
    const changed = new Set(snapshot.files.map(({ path, oldPath }) => oldPath ?? path));
    const texts = [...this.texts].filter(([path]) => !changed.has(path));
    return { ...snapshot, listing: this.listing, context: new Map([...snapshot.context, ...texts]) };
  }
}

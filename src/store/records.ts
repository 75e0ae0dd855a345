import { readFile, rm } from "node:fs/promises";
import { join } from "node:path";
import { codeOf } from "../errors";
import { digestOf } from "./digest";
import { rename, storageFailure, writeAtomically } from "./files";
import { withLock } from "./lock";

const LOCK_PATIENCE_MS = 30_000;
// File systems allow 255 bytes, and a temporary file adds to the name.
const LONGEST_NAME = 180;

export interface RecordFormat<T> {
  /** Written into each record. Raise it only together with a migration in `parse`. */
  version: number;
  /** Throws if the data is not such a record. */
  parse(data: unknown): T;
}

/** A folder of JSON records, one file each, so that two windows or processes never overwrite each other's. */
export class RecordStore {
  constructor(
    readonly directory: string,
    /** Told when an unreadable record was set aside. */
    private readonly report: (message: string) => void,
  ) {}

  /** The file of a key such as `["decisions", host, repository, "12"]`. Parts may hold any text. */
  pathOf(key: readonly string[]): string {
    return `${join(this.directory, ...key.map(fileNameFor))}.json`;
  }

  async read<T>(key: readonly string[], format: RecordFormat<T>): Promise<T | undefined> {
    const path = this.pathOf(key);
    let text: string;
    try {
      text = await readFile(path, "utf8");
    } catch (error) {
      if (codeOf(error) === "ENOENT") return undefined;
      throw storageFailure("read", path, error);
    }
    try {
      const data: unknown = JSON.parse(text.replace(/^\ufeff/, ""));
      const { version = format.version } = data as { version?: number };
      if (version > format.version) throw new Error("A newer Premerge wrote it");
      return format.parse(data);
    } catch {
      const aside = `${path}.unreadable-${Date.now()}`;
      await rename(path, aside).catch((error: unknown) => {
        if (codeOf(error) !== "ENOENT") throw storageFailure("set aside", path, error);
      });
      this.report(`${path} is damaged or from a newer Premerge. It was kept as ${aside}.`);
      return undefined;
    }
  }

  write<T extends object>(key: readonly string[], format: RecordFormat<T>, value: T): Promise<void> {
    return writeAtomically(this.pathOf(key), `${JSON.stringify({ version: format.version, ...value }, null, 2)}\n`);
  }

  /** Replaces a record with what `change` makes of the one on disk, so that no write of another process is lost. */
  update<T extends object>(key: readonly string[], format: RecordFormat<T>, change: (old?: T) => T): Promise<T> {
    return this.exclusively(key, async () => {
      const value = change(await this.read(key, format));
      await this.write(key, format, value);
      return value;
    });
  }

  /** Runs a short action once no other, in any process, is running one for the same key. */
  exclusively<T>(key: readonly string[], action: () => Promise<T>): Promise<T> {
    const busy = "Another window or command is writing the same record.";
    return withLock({ path: `${this.pathOf(key)}.lock`, busy, patienceMs: LOCK_PATIENCE_MS }, action);
  }

  remove(key: readonly string[]): Promise<void> {
    return rm(this.pathOf(key), { force: true });
  }
}

/** Where the command line keeps a repository's records and logs: inside git's folder, so the tree stays clean. */
export function repositoryDataDirectory(repository: { commonDirectory: string }): string {
  return join(repository.commonDirectory, "premerge");
}

function fileNameFor(part: string): string {
  const name = encodeURIComponent(part).replace(/^\.|\.$|\*/g, (character) => (character === "." ? "%2E" : "%2A"));
  return name.length > LONGEST_NAME ? `${name.slice(0, 100)}-${digestOf(part)}` : name;
}

import { randomUUID } from "node:crypto";
import { type FileVersions, textOf } from "../../change/model";

const CHARACTERS_A_SLICE = 2_000_000;

interface WithFiles {
  files: FileVersions[];
}

/** A value whose files went to the worker ahead of it. Copying a large change in one go would freeze the editor. */
export interface Parcel<T extends WithFiles> {
  id: string;
  fileCount: number;
  rest: Omit<T, "files">;
}

export interface Slice extends WithFiles {
  id: string;
}

export async function pack<T extends WithFiles>(
  { files, ...rest }: T,
  send: (slice: Slice) => Promise<unknown>,
): Promise<Parcel<T>> {
  const id = randomUUID();
  let [start, characters] = [0, 0];
  for (const [index, { before, after }] of files.entries()) {
    characters += (textOf(before)?.length ?? 0) + (textOf(after)?.length ?? 0);
    if (characters < CHARACTERS_A_SLICE && index < files.length - 1) continue;
    await send({ id, files: files.slice(start, index + 1) });
    [start, characters] = [index + 1, 0];
  }
  return { id, fileCount: files.length, rest };
}

/** The worker's end. */
export class Parcels {
  private readonly received = new Map<string, FileVersions[]>();

  receive({ id, files }: Slice): void {
    this.received.set(id, (this.received.get(id) ?? []).concat(files));
  }

  unpack<T extends WithFiles>({ id, fileCount, rest }: Parcel<T>): T {
    const files = this.received.get(id) ?? [];
    this.received.delete(id);
    // Part of a change must never be reviewed as the whole.
    if (files.length !== fileCount) throw new Error("The worker was restarted while a change was sent to it.");
    return { ...rest, files } as T;
  }
}

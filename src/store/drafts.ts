import { createHash } from "node:crypto";
import { readFile } from "node:fs/promises";
import { join } from "node:path";
import { codeOf } from "../errors";
import { decodeProse, decodeText } from "../text/decode";
import { DRAFT_ENDING } from "./draft-ending";
import { storageFailure, writeAtomically } from "./files";
import type { RecordFormat, RecordStore } from "./records";

/** Whose draft a file is. */
export interface DraftOwner {
  workTree: string;
  branch: string;
}

export interface DraftRecord extends DraftOwner {
  /** The text as it was generated, to tell whether someone has edited it. */
  generated: string;
  /** The URL of the issue that it was drafted for. */
  issue?: string;
}

const FORMAT: RecordFormat<DraftRecord> = {
  version: 1,
  parse(data) {
    const record = data as DraftRecord;
    const texts: unknown[] = [record.workTree, record.branch, record.generated, record.issue ?? ""];
    if (texts.some((text) => typeof text !== "string")) throw new Error("Not a draft's record");
    return record;
  },
};

/** One Markdown file for each branch, outside the work tree, with a record beside it. */
export class DraftStore {
  constructor(private readonly records: RecordStore) {}

  pathOf(owner: DraftOwner): string {
    const name = owner.branch.replace(/[^\p{L}\p{N}._-]+/gu, "-").slice(-60);
    return join(this.records.directory, "handoff", idOf(owner), name + DRAFT_ENDING);
  }

  /** Undefined for any file that is not one of these drafts. */
  async recordAt(path: string): Promise<DraftRecord | undefined> {
    const id = /[\\/]handoff[\\/]([0-9a-f]{16})[\\/][^\\/]+$/.exec(path)?.[1];
    return id === undefined ? undefined : this.records.read(["handoff", id, "draft"], FORMAT);
  }

  /** Refuses a draft that is not UTF-8, whose characters could only be guessed. */
  async textOf(owner: DraftOwner): Promise<string | undefined> {
    const bytes = await this.bytesOf(owner);
    return bytes && decodeProse(bytes, `The draft ${this.pathOf(owner)}`);
  }

  /** Whether the branch's draft holds something that a person wrote. */
  async isEdited(owner: DraftOwner): Promise<boolean> {
    const bytes = await this.bytesOf(owner);
    return bytes !== undefined && (decodeText(bytes) ?? "") !== (await this.recordAt(this.pathOf(owner)))?.generated;
  }

  /** Replaces the branch's draft. An edited one is kept beside it, at the returned path. */
  start(record: DraftRecord): Promise<string | undefined> {
    const key = ["handoff", idOf(record), "draft"];
    return this.records.exclusively(key, async () => {
      const path = this.pathOf(record);
      const kept = (await this.isEdited(record))
        ? `${path.slice(0, -DRAFT_ENDING.length)}.${Date.now()}.md`
        : undefined;
      if (kept !== undefined) await writeAtomically(kept, (await this.bytesOf(record)) ?? "");
      await this.records.write(key, FORMAT, record);
      await writeAtomically(path, record.generated);
      return kept;
    });
  }

  private async bytesOf(owner: DraftOwner): Promise<Buffer | undefined> {
    const path = this.pathOf(owner);
    try {
      return await readFile(path);
    } catch (error) {
      if (codeOf(error) === "ENOENT") return undefined;
      throw storageFailure("read", path, error);
    }
  }
}

function idOf({ workTree, branch }: DraftOwner): string {
  return createHash("sha256").update(`${workTree}\0${branch}`).digest("hex").slice(0, 16);
}

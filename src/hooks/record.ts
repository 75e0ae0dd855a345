import { join } from "node:path";
import type { Content } from "../change/model";
import { type Repository, requireWorkTree } from "../git/repository";
import type { WorkState } from "../git/work-state";
import { digestOf } from "../store/digest";
import { removeOlderThan } from "../store/files";
import { type RecordFormat, RecordStore, repositoryDataDirectory } from "../store/records";

/** Where one session of an agent stands in one work tree. */
export interface Turn {
  /** `opened`: the session began. `working`: a turn began and has not been let go. `ended`: it was. */
  phase: "opened" | "working" | "ended";
  /** Milliseconds since 1970. */
  startedAt: number;
  start: WorkState;
  /** How often each finding has sent the agent back. */
  blocks: Record<string, number>;
}

interface StartFiles {
  /** What each uncommitted file held. */
  contents: Record<string, Content>;
}

const DAYS_KEPT = 7;

const formatWith = <T extends object>(field: keyof T & string): RecordFormat<T> => ({
  version: 1,
  parse(data) {
    if (!(field in (data as object))) throw new Error(`No ${field}`);
    return data as T;
  },
});
const TURN = formatWith<Turn>("start");
const START_FILES = formatWith<StartFiles>("contents");

/** The files have a record of their own, which a turn that changed nothing never reads. */
export class TurnRecord {
  private readonly store: RecordStore;
  private readonly name: string;

  constructor(repository: Repository, session: readonly string[], warn: (message: string) => void) {
    this.store = new RecordStore(join(repositoryDataDirectory(repository), "turns"), warn);
    this.name = digestOf([...session, requireWorkTree(repository)]);
  }

  read(): Promise<Turn | undefined> {
    return this.store.read([this.name], TURN);
  }

  write(turn: Turn): Promise<void> {
    return this.store.write([this.name], TURN, turn);
  }

  async readFiles(): Promise<StartFiles["contents"] | undefined> {
    return (await this.store.read([`${this.name}-files`], START_FILES))?.contents;
  }

  writeFiles(contents: StartFiles["contents"]): Promise<void> {
    return this.store.write([`${this.name}-files`], START_FILES, { contents });
  }

  removeOldSessions(): Promise<void> {
    return removeOlderThan(this.store.directory, DAYS_KEPT);
  }
}

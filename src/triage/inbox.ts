import { setImmediate } from "node:timers/promises";
import type { TriageConfig } from "../config/triage";
import { codeOf, messageOf, PremergeError } from "../errors";
import type { Clone, GitHubAccess } from "../github/access";
import type { RepositoryAddress } from "../github/address";
import { type ListedPullRequest, type PullRequestList, PullRequestSource } from "../github/pull-request-source";
import type { GitHubReader, Meter } from "../github/reader";
import { mapInSlices } from "../process/slices";
import type { FilesReader } from "../review/pull-request-files";
import type { Signal } from "../signals/model";
import type { RecordStore } from "../store/records";
import { commentsOfOthers } from "./comments";
import { readTriageConfig } from "./config";
import { ConflictFinder } from "./conflicts";
import { byUrgency, createRivalFinder, type Entry } from "./entries";
import { IntegrityChecker } from "./integrity";
import { Marks } from "./marks";
import { standingOf } from "./standings";
import { nextStep } from "./steps";
import { StoredList, withoutTexts } from "./stored-list";
import { ViewerRecords } from "./viewer-records";

export interface InboxOutside {
  store: RecordStore;
  readFiles: FilesReader;
  /** Finds the token anew. It must not prompt. */
  connect(): Promise<GitHubReader>;
  clone(): Promise<Clone | undefined>;
  /** Limits what the integrity marks may spend. */
  allowance: Meter;
  onChange(): void;
  /** After `onChange`, if a cursor or a decision was the cause. */
  onRecord?(): void;
}

const KEEP_CLOSED = { milliseconds: 7 * 24 * 3600 * 1000, most: 20 };
const PATIENCE_MS = 5000;
const TOKEN_PROBLEMS = ["bad-token", "sso-required", "denied", "not-found"];

/** The pull requests of one repository as the sidebar shows them. A failed refresh leaves the last list standing. */
export class Inbox {
  list?: PullRequestList;
  /** False for a list from before a reload, or after a refresh failed. */
  fresh = false;
  loading = false;
  /** The refresh under way has taken so long that the list can no longer be vouched for. */
  overdue = false;
  /** How many refreshes have succeeded. */
  readings = 0;
  problem?: Error;
  readonly marks: Marks;
  private closed: ListedPullRequest[] = [];
  private config: TriageConfig = {};
  private session?: { reader: GitHubReader; source: PullRequestSource };
  private computed?: Entry[];
  private refreshing = Promise.resolve();
  private storing?: Promise<void>;
  private readonly cache: StoredList;
  private readonly records: ViewerRecords;
  private readonly checker: IntegrityChecker;
  private readonly conflicts = new ConflictFinder();

  constructor(
    readonly repository: RepositoryAddress,
    private readonly outside: InboxOutside,
  ) {
    this.cache = new StoredList(outside.store, repository);
    this.records = new ViewerRecords(repository, outside.store);
    this.checker = new IntegrityChecker(repository, outside.store, outside.readFiles);
    this.marks = new Marks(this.checker, (number) => this.changed(number));
  }

  /** Most urgent first. */
  get entries(): Entry[] {
    return (this.computed ??= this.computeEntries());
  }

  /** The list is what GitHub last said, and GitHub still answers. Nothing is green otherwise. */
  get current(): boolean {
    return this.fresh && !this.overdue;
  }

  /** One pull request as it is now, listed or not, with the text of its comments. */
  async read(number: number): Promise<ListedPullRequest> {
    try {
      const pull = await (await this.connected()).source.readOne(number);
      await this.records.load([pull]);
      return pull;
    } catch (error) {
      this.dropRefusedToken(error);
      throw error;
    }
  }

  entryOf(pull: ListedPullRequest, mark = this.marks.of(pull), rivalsOf = this.rivalFinder()): Entry {
    const decision = this.records.decisions.get(pull.number);
    const entry = { pull, decision, mark, rivals: rivalsOf(pull), ...this.standingOf(pull) };
    const viewer = { login: this.list?.viewer ?? "", canMerge: this.list?.viewerCanMerge ?? false };
    return Object.assign(entry, { step: nextStep(entry, viewer) });
  }

  entry(number: number): Entry | undefined {
    return this.entries.find(({ pull }) => pull.number === number);
  }

  /** Shows the list from before the reload, with no request. */
  async restore(): Promise<void> {
    const stored = await this.cache.read();
    if (!stored || this.list) return;
    ({ closed: this.closed, config: this.config } = stored);
    for (const [number, mark] of stored.marks) this.marks.byNumber.set(number, mark);
    await this.show(stored.list);
  }

  /** Never rejects: a failure becomes `problem`. A `thorough` one finds the token anew and reads everything again. */
  refresh({ thorough = false } = {}): Promise<void> {
    return (this.refreshing = this.refreshing.then(async () => {
      this.loading = true;
      this.changed();
      const patience = setTimeout(() => {
        this.overdue = true;
        this.changed();
      }, PATIENCE_MS);
      try {
        await this.update(thorough);
        this.readings++;
        this.problem = undefined;
      } catch (error) {
        this.problem = error instanceof Error ? error : new Error(messageOf(error));
        this.dropRefusedToken(error);
      }
      clearTimeout(patience);
      this.loading = this.overdue = false;
      this.changed();
    }));
  }

  async access(): Promise<GitHubAccess> {
    return { reader: (await this.connected()).reader, clone: await this.outside.clone() };
  }

  /** Fills in the integrity marks of these pull requests, in this order. */
  async fillMarks(entries: readonly Entry[]): Promise<void> {
    if (!this.fresh) return;
    const { reader, clone } = await this.access();
    const pulls = entries.map(({ pull }) => pull).filter(({ state }) => state === "OPEN");
    await this.marks.fill({ reader: reader.with(reader.signal, this.outside.allowance), clone }, pulls);
    await this.store();
  }

  async weakeningOf({ pull }: Entry): Promise<Signal | undefined> {
    return this.marks.weakeningOf(await this.access(), pull);
  }

  async markRead(entries: readonly Entry[]): Promise<void> {
    await this.records.markRead(entries);
    this.recorded();
  }

  async markUnread({ pull }: Entry): Promise<void> {
    const comments = commentsOfOthers(pull, this.config);
    if (comments.length === 0) throw new PremergeError("no-comments", `#${pull.number} has no comment to read.`, "");
    await this.records.markUnread(pull, comments);
    this.recorded();
  }

  /** Call it after a decision was saved. */
  async reloadRecords(number: number): Promise<void> {
    await this.records.load([{ number }]);
    this.recorded();
  }

  private get pulls(): ListedPullRequest[] {
    return [...(this.list?.pullRequests ?? []), ...this.closed];
  }

  private async connected() {
    const reader = this.session?.reader ?? (await this.outside.connect());
    return (this.session ??= { reader, source: new PullRequestSource(reader, this.outside.store) });
  }

  private dropRefusedToken(error: unknown): void {
    if (TOKEN_PROBLEMS.includes(codeOf(error) ?? "")) this.session = undefined;
  }

  private async update(thorough: boolean): Promise<void> {
    if (thorough) this.session = undefined;
    const before = this.list;
    const clone = await this.outside.clone();
    try {
      const { source } = await this.connected();
      this.config = await readTriageConfig(clone?.repository);
      const showEarly = before ? undefined : (list: PullRequestList) => this.show(list);
      const list = before && !thorough ? await source.refresh(before) : await source.readOpen(showEarly);
      await this.keepClosed(source, list);
      await this.show(list);
      this.fresh = true;
    } catch (error) {
      this.fresh = false;
      throw error;
    }
    this.marks.resume(thorough || this.problem !== undefined);
    this.changed();
    await this.records.pin(this.pulls);
    await this.conflicts.update(clone, this.pulls, { fetch: false });
    await this.store();
  }

  private async show(list: PullRequestList): Promise<void> {
    const shown = new Set(this.list?.pullRequests);
    const pullRequests = await mapInSlices(list.pullRequests, withoutTexts);
    const fresh = pullRequests.filter((pull) => !shown.has(pull));
    await this.records.load([...fresh, ...this.closed]);
    // Done ahead, or the next redraw would work them all out at once.
    await mapInSlices(fresh, (pull) => this.standingOf(pull));
    this.list = { ...list, pullRequests };
    this.changed();
  }

  /** Of those that left the list, the viewer's own and those that they opened stay for a while. */
  private async keepClosed(source: PullRequestSource, { pullRequests }: PullRequestList): Promise<void> {
    const open = new Set(pullRequests.map(({ number }) => number));
    const gone = (this.list?.pullRequests ?? []).filter(({ number }) => !open.has(number));
    const followed = gone.filter(({ number, viewerDidAuthor }) => viewerDidAuthor || this.records.wasOpened(number));
    const ended = await source.read(followed.map(({ number }) => number));
    const isRecent = ({ closedAt = "" }) => Date.now() - Date.parse(closedAt) < KEEP_CLOSED.milliseconds;
    this.closed = [...ended.map(withoutTexts), ...this.closed]
      .filter((pull) => !open.has(pull.number) && isRecent(pull))
      .slice(0, KEEP_CLOSED.most);
    for (const { number } of gone) {
      this.marks.byNumber.delete(number);
      await this.checker.forget(number);
    }
  }

  /** Every redraw waits for the marks, and then asks for this in the same moment. They share one write. */
  private store(): Promise<void> {
    return (this.storing ??= setImmediate().then(async () => {
      this.storing = undefined;
      const { list, closed, config } = this;
      const marks = [...this.marks.byNumber].filter(([, mark]) => !mark.failed);
      if (list) await this.cache.write({ list, closed, config, marks });
    }));
  }

  private standingOf(pull: ListedPullRequest) {
    const cursor = this.records.cursorOf(pull);
    return standingOf(pull, { cursor, config: this.config, conflictingFiles: this.conflicts.filesOf(pull) });
  }

  private computeEntries(): Entry[] {
    const rivalsOf = this.rivalFinder();
    return this.pulls.map((pull) => this.entryOf(pull, undefined, rivalsOf)).sort(byUrgency);
  }

  private rivalFinder() {
    return createRivalFinder(this.list?.pullRequests ?? []);
  }

  private recorded(): void {
    this.changed();
    this.outside.onRecord?.();
  }

  /** Marks arrive many times a second, and each changes `only` one entry. */
  private changed(only?: number): void {
    const renewed = (it: Entry) => (it.pull.number === only ? this.entryOf(it.pull, undefined, () => it.rivals) : it);
    this.computed = only === undefined ? undefined : this.computed?.map(renewed).sort(byUrgency);
    this.outside.onChange();
  }
}

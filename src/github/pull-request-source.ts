import { pause } from "../process/pause";
import { mapInSlices } from "../process/slices";
import type { RecordStore } from "../store/records";
import type { BatchSize } from "./batch-size";
import type { Parameters, QueryResult } from "./connection";
import { malformed } from "./errors";
import { hasOverflow, readOverflow } from "./overflow";
import { FORWARD, type Page, type Received } from "./pages";
import type { PullRequest } from "./pull-request";
import { missingPullRequest } from "./pull-request-facts";
import {
  DETAILS,
  fingerprintOf,
  OPTIONAL_FIELDS,
  PULSE,
  type PullRequestNode,
  type PulseNode,
  toPullRequest,
} from "./pull-request-node";
import type { GitHubReader } from "./reader";
import { RememberedBatchSize } from "./remembered-batch-size";

export interface ListedPullRequest extends PullRequest {
  /** Changes whenever reading it again could give something else. */
  fingerprint: string;
}

export interface PullRequestList {
  viewer: string;
  viewerCanMerge: boolean;
  /** Newest first. */
  pullRequests: ListedPullRequest[];
  /** How many are open, which is more than are listed while pages arrive. */
  total: number;
  /** How many GitHub did not let the token read. */
  withheld: number;
}

interface Answer<T> {
  viewer: { login: string };
  repository: T & { nameWithOwner: string; viewerPermission: string | null };
}

type Details = Received<PullRequestNode>;
type ByAlias = Record<string, PullRequestNode | null>;
type Listing<T> = { pullRequests: Page<T> & { totalCount: number } };

const inRepository = (name: string, variables: string, selection: string) =>
  `query ${name}($owner: String!, $name: String!, ${variables}) { viewer { login }
    repository(owner: $owner, name: $name) { nameWithOwner viewerPermission ${selection} } }`;

const openPullRequests = (fragment: string) =>
  `pullRequests(states: OPEN, first: $size, after: $after, orderBy: {field: CREATED_AT, direction: DESC}) {
    totalCount ${FORWARD} nodes { ...${fragment} } }`;

const LIST = inRepository("List", "$size: Int!, $after: String, $checks: Int!", openPullRequests("Details")) + DETAILS;
const PULSES = inRepository("Pulses", "$size: Int!, $after: String", openPullRequests("Pulse")) + PULSE;

const checksFor = (size: number) => (size < 10 ? 25 : 100);

// A query costs by the size asked for, not by what comes back.
const ROOM_FOR_NEW = 20;
const MERGEABILITY_WAITS_MS = [500, 1500, 3000];

/** Reads pull requests in batches, and remembers what size of batch this repository can bear. */
export class PullRequestSource {
  private readonly detailSize: BatchSize;
  private readonly pulseSize: BatchSize;
  private header = { viewer: "", viewerCanMerge: false, name: "" };

  constructor(
    private readonly reader: GitHubReader,
    store?: RecordStore,
  ) {
    this.detailSize = new RememberedBatchSize([20, 10, 5, 1], "details", reader.repository, store);
    this.pulseSize = new RememberedBatchSize([100, 50, 20, 5], "pulses", reader.repository, store);
  }

  /** Every open pull request. `onPage` gets the list so far after each request. */
  async readOpen(onPage?: (list: PullRequestList) => unknown): Promise<PullRequestList> {
    const whole: ListedPullRequest[] = [];
    const partial: Details[] = [];
    const early: ListedPullRequest[] = [];
    let counts = { total: 0, withheld: 0 };
    for await (const page of this.pages<PullRequestNode>(LIST, this.detailSize)) {
      counts = page.counts;
      for (const received of page.received) {
        const pull = this.convert(received);
        early.push(pull);
        if (hasOverflow(received)) partial.push(received);
        else whole.push(pull);
      }
      await onPage?.(this.listOf(early, counts));
    }
    return this.listOf([...whole, ...(await this.complete(partial))], counts);
  }

  /** The open pull requests again, reading in full only those that changed. */
  async refresh(known: PullRequestList): Promise<PullRequestList> {
    const previous = new Map(known.pullRequests.map((pull) => [pull.number, pull]));
    const unchanged: ListedPullRequest[] = [];
    const changed: number[] = [];
    let counts = { total: 0, withheld: 0 };
    for await (const page of this.pages<PulseNode>(PULSES, this.pulseSize, previous.size + ROOM_FOR_NEW)) {
      counts = page.counts;
      for (const { node } of page.received) {
        const pull = known.viewer === this.header.viewer ? previous.get(node.number) : undefined;
        const tip = node.baseRef?.target?.oid;
        if (pull?.fingerprint !== fingerprintOf(node) || needsMergeState(pull, tip)) changed.push(node.number);
        else unchanged.push({ ...pull, baseSha: tip ?? pull.baseSha });
      }
    }
    const reread = await this.read(changed);
    const withheld = counts.withheld + changed.length - reread.length;
    return this.listOf([...unchanged, ...reread.filter(({ state }) => state === "OPEN")], { ...counts, withheld });
  }

  /** Those of some numbers that are pull requests, in any state. */
  async read(numbers: readonly number[]): Promise<ListedPullRequest[]> {
    return this.complete((await this.receive(numbers)).filter(wasSent));
  }

  async readOne(number: number): Promise<ListedPullRequest> {
    const answers = await this.receive([number]);
    const [pull] = await this.complete(answers.filter(wasSent));
    if (!pull) throw missingPullRequest(this.reader, number, answers[0]?.errors ?? []);
    return pull;
  }

  /** GitHub works out mergeability only when asked. Asks again, a few times, about those where it has not yet. */
  async settleMergeability(
    pulls: readonly ListedPullRequest[],
    waitsMs = MERGEABILITY_WAITS_MS,
  ): Promise<ListedPullRequest[]> {
    let current = [...pulls];
    for (const wait of waitsMs) {
      const unknown = current.filter(isUnsettled).map(({ number }) => number);
      if (unknown.length === 0) break;
      await pause(wait, this.reader.signal);
      const fresh = new Map((await this.read(unknown)).map((pull) => [pull.number, pull]));
      current = current.map((pull) => fresh.get(pull.number) ?? pull);
    }
    return current;
  }

  private async *pages<Node>(document: string, batchSize: BatchSize, expected = Infinity) {
    let withheld = 0;
    for (let after: string | null = null, more = true; more;) {
      const { data, errors }: QueryResult<Answer<Listing<Node>>> = await batchSize.run((size, shrinkable) => {
        const page = { size: after ? size : Math.min(size, expected), after };
        return this.ask(document, document === LIST ? { ...page, checks: checksFor(size) } : page, shrinkable);
      });
      const { nodes, pageInfo, totalCount } = data.repository.pullRequests;
      const received = (nodes ?? []).flatMap((node, index) =>
        node === null ? [] : [{ node, errors: errors.filter(({ path }) => path?.[3] === index) }],
      );
      withheld += (nodes?.length ?? totalCount) - received.length;
      yield { received, counts: { total: totalCount, withheld } };
      if (pageInfo.more && (pageInfo.cursor ?? after) === after) {
        throw malformed(this.reader.repository.host, "a page of pull requests leads nowhere");
      }
      ({ cursor: after, more } = pageInfo);
    }
  }

  private async receive(numbers: readonly number[]): Promise<Received<PullRequestNode | null>[]> {
    const answers: Received<PullRequestNode | null>[] = [];
    while (answers.length < numbers.length) {
      await this.detailSize.run(async (size, shrinkable) => {
        const batch = numbers.slice(answers.length, answers.length + size);
        const selections = batch.map((number) => `pull${number}: pullRequest(number: ${number}) { ...Details }`);
        const document = inRepository("Details", "$checks: Int!", selections.join(" ")) + DETAILS;
        const { data, errors } = await this.ask<ByAlias>(document, { checks: checksFor(size) }, shrinkable);
        for (const alias of batch.map((number) => `pull${number}`)) {
          answers.push({ node: data.repository[alias] ?? null, errors: errors.filter((it) => it.path?.[1] === alias) });
        }
      });
    }
    return answers;
  }

  private async ask<T>(document: string, variables: Parameters, shrinkable: boolean): Promise<QueryResult<Answer<T>>> {
    const options = { optionalFields: OPTIONAL_FIELDS, shrinkable };
    const result = await this.reader.query<Answer<T>>(document, variables, options);
    const { viewer, repository } = result.data;
    const viewerCanMerge = ["WRITE", "MAINTAIN", "ADMIN"].includes(repository.viewerPermission ?? "");
    this.header = { viewer: viewer.login, viewerCanMerge, name: repository.nameWithOwner };
    return result;
  }

  private async complete(received: readonly Details[]): Promise<ListedPullRequest[]> {
    await readOverflow(this.reader, received);
    return mapInSlices(received, (it) => this.convert(it));
  }

  private convert(received: Details): ListedPullRequest {
    const pull = toPullRequest(received, this.header.viewer, this.header.name);
    return { ...pull, fingerprint: hasOverflow(received) ? "incomplete" : fingerprintOf(received.node) };
  }

  private listOf(
    pulls: readonly ListedPullRequest[],
    counts: Pick<PullRequestList, "total" | "withheld">,
  ): PullRequestList {
    const { viewer, viewerCanMerge } = this.header;
    return { viewer, viewerCanMerge, ...counts, pullRequests: pulls.toSorted((a, b) => b.number - a.number) };
  }
}

function wasSent(answer: Received<PullRequestNode | null>): answer is Details {
  return answer.node !== null;
}

/**
 * A poll leaves out the merge state, which is slow to work out, and it can change unseen: when the base moves, or a
 * thread is resolved. So it is read again where it decides the viewer's next step.
 */
function needsMergeState(pull: PullRequest, baseTip = pull.baseSha): boolean {
  const isApproved = pull.review.decision === "APPROVED";
  if (baseTip !== pull.baseSha) return isApproved || pull.viewerDidAuthor;
  return isApproved && (pull.mergeStateStatus === "BLOCKED" || pull.mergeStateStatus === "UNKNOWN");
}

function isUnsettled({ state, mergeable, mergeStateStatus }: PullRequest): boolean {
  return state === "OPEN" && mergeable === "UNKNOWN" && mergeStateStatus !== "DIRTY";
}

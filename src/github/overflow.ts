import { checksPage, headCommitOf, OPTIONAL_ROLLUP_FIELDS, type RollupNode } from "./check-rollup";
import { commentsPage, type DiscussionNode, reviewsPage } from "./discussion";
import { isTooHeavy, type QueryError } from "./errors";
import type { Page, Received } from "./pages";
import type { GitHubReader } from "./reader";

type Owner = Received<RollupNode & Partial<DiscussionNode>>;

/** A list inside a pull request that has more pages. */
interface Overflow {
  owner: Owner;
  page: Page<unknown>;
  selection: string;
}

interface Selected {
  comments?: Page<unknown>;
  reviews?: Page<unknown> | null;
  statusCheckRollup?: { contexts: Page<unknown> } | null;
}

const LISTS_A_REQUEST = 10;
const MOST_ROUNDS = 20;

/** Reads the rest of long lists of checks, comments and reviews, several lists a request, into their pages. */
export async function readOverflow(reader: GitHubReader, received: readonly Owner[]): Promise<void> {
  const abandoned = new Set<Page<unknown>>();
  for (let round = 0; round < MOST_ROUNDS; round++) {
    const lists = received.flatMap(overflowsOf).filter(({ page }) => !abandoned.has(page));
    for (let at = 0; at < lists.length; at += LISTS_A_REQUEST) {
      for (const { page } of await extend(reader, lists.slice(at, at + LISTS_A_REQUEST))) abandoned.add(page);
    }
  }
}

export function hasOverflow(owner: Owner): boolean {
  return overflowsOf(owner).length > 0;
}

function overflowsOf(owner: Owner): Overflow[] {
  const { number, comments, reviews, headRefOid } = owner.node;
  const inPull = (list: string) => `pullRequest(number: ${number}) { ${list} }`;
  const inHead = (list: string) => `object(oid: ${JSON.stringify(headRefOid)}) { ... on Commit { ${list} } }`;
  const list = (page: Page<unknown> | null | undefined, select: (cursor: string) => string) =>
    page?.pageInfo.more ? [{ owner, page, selection: select(JSON.stringify(page.pageInfo.cursor)) }] : [];
  return [
    ...list(comments, (cursor) => inPull(commentsPage(`last: 100, before: ${cursor}`))),
    ...list(reviews, (cursor) => inPull(reviewsPage(`last: 100, before: ${cursor}`))),
    ...list(headCommitOf(owner.node)?.statusCheckRollup?.contexts, (cursor) =>
      inHead(checksPage(`first: 100, after: ${cursor}`)),
    ),
  ];
}

/** Adds a page to each list. Returns those that got none; they stay marked as having more. */
async function extend(reader: GitHubReader, lists: readonly Overflow[]): Promise<Overflow[]> {
  const selections = lists.map(({ selection }, index) => `list${index}: ${selection}`).join("\n");
  const document = `query Overflow($owner: String!, $name: String!) {
    repository(owner: $owner, name: $name) { ${selections} } }`;
  try {
    const options = { optionalFields: OPTIONAL_ROLLUP_FIELDS, shrinkable: lists.length > 1 };
    const { data, errors } = await reader.query<{ repository: Record<string, Selected | null> }>(document, {}, options);
    return lists.filter((list, index) => {
      const own = errors.filter(({ path }) => path?.[1] === `list${index}`);
      return !append(list, data.repository[`list${index}`], own);
    });
  } catch (error) {
    if (!isTooHeavy(error)) throw error;
    if (lists.length === 1) return [...lists];
    const half = Math.ceil(lists.length / 2);
    return [...(await extend(reader, lists.slice(0, half))), ...(await extend(reader, lists.slice(half)))];
  }
}

function append({ owner, page }: Overflow, selected: Selected | null | undefined, errors: QueryError[]): boolean {
  owner.errors.push(...errors);
  const later = selected?.statusCheckRollup?.contexts;
  const earlier = selected?.comments ?? selected?.reviews;
  const next = later ?? earlier;
  if (!next) return false;
  page.nodes = [...(earlier?.nodes ?? []), ...(page.nodes ?? []), ...(later?.nodes ?? [])];
  page.pageInfo = next.pageInfo;
  return true;
}

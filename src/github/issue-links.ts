import * as z from "zod";
import { FORWARD } from "./pages";
import type { GitHubReader } from "./reader";
import { pageOf, queryStrictly, readWhole } from "./strict-query";

export interface IssueText {
  number: number;
  title: string;
  body: string;
  open: boolean;
}

export interface LinkedPullRequest {
  number: number;
  state: "OPEN" | "CLOSED" | "MERGED";
}

export interface OpenPullRequest {
  number: number;
  title: string;
  /** Up to 100 of its files. */
  paths: string[];
}

const SEARCHED_PAGES = 8;
const SEARCHED_A_PAGE = 25;

const ofIssue = (name: string, selection: string, variables = "") =>
  `query ${name}($owner: String!, $name: String!, $number: Int! ${variables}) {
    repository(owner: $owner, name: $name) { issue(number: $number) { ${selection} } } }`;

const LINK = "number state repository { id }";
const repository = z.object({ id: z.string() });
const link = z.object({ number: z.int(), state: z.enum(["OPEN", "CLOSED", "MERGED"]), repository });

export async function readIssueText(reader: GitHubReader, number: number): Promise<IssueText> {
  const schema = z.object({ title: z.string(), body: z.string(), state: z.string() });
  const query = { document: ofIssue("IssueText", "title body state"), root: "issue", schema } as const;
  const { title, body, state } = await queryStrictly(reader, query, { number });
  return { number, title, body, open: state === "OPEN" };
}

/** The pull requests that close an issue. One in another repository is left out: its number means nothing here. */
export async function readClosers(reader: GitHubReader, number: number): Promise<LinkedPullRequest[]> {
  const selection = `repository { id } list: closedByPullRequestsReferences(first: 100, after: $after,
    includeClosedPrs: true) { totalCount ${FORWARD} nodes { ${LINK} } }`;
  const schema = z.object({ repository, list: pageOf(link) }).transform(({ repository: { id }, list }) => ({
    ...list,
    nodes: list.nodes.map((node) => (node.repository.id === id ? [node] : [])),
  }));
  const query = { document: ofIssue("Closers", selection, "$after: String"), root: "issue", schema } as const;
  return (await readWhole((after) => queryStrictly(reader, query, { number, after }))).flat();
}

/** The pull requests among the last 100 mentions of an issue. */
export async function readMentions(reader: GitHubReader, number: number): Promise<LinkedPullRequest[]> {
  const selection = `repository { id } timelineItems(last: 100, itemTypes: [CROSS_REFERENCED_EVENT]) {
    nodes { ... on CrossReferencedEvent { source { ... on PullRequest { ${LINK} } } } } }`;
  const event = z.object({ source: link }).optional().catch(undefined);
  const schema = z.object({ repository, timelineItems: z.object({ nodes: z.array(event) }) });
  const issue = await queryStrictly(
    reader,
    { document: ofIssue("Mentions", selection), root: "issue", schema },
    { number },
  );
  return issue.timelineItems.nodes.flatMap((it) => (it?.source.repository.id === issue.repository.id ? it.source : []));
}

const RECENTLY_OPEN = `query RecentlyOpen($owner: String!, $name: String!, $after: String, $withFiles: Boolean!) {
  repository(owner: $owner, name: $name) { pullRequests(states: OPEN, first: ${SEARCHED_A_PAGE}, after: $after,
    orderBy: {field: UPDATED_AT, direction: DESC}) { totalCount ${FORWARD}
    nodes { number title files(first: 100) @include(if: $withFiles) { nodes { path } } } } } }`;

export async function readRecentlyOpen(
  reader: GitHubReader,
  withFiles: boolean,
): Promise<{ pulls: OpenPullRequest[]; total: number }> {
  const files = z.object({ nodes: z.array(z.object({ path: z.string() })) }).nullish();
  const schema = pageOf(z.object({ number: z.int(), title: z.string(), files }));
  const query = { document: RECENTLY_OPEN, root: "pullRequests", schema } as const;
  let page = await queryStrictly(reader, query, { withFiles, after: null });
  const nodes = [...page.nodes];
  for (let pages = 1; page.pageInfo.more && pages < SEARCHED_PAGES; pages++) {
    page = await queryStrictly(reader, query, { withFiles, after: page.pageInfo.cursor });
    nodes.push(...page.nodes);
  }
  const pulls = nodes.map(({ number, title, files }) => ({
    number,
    title,
    paths: files?.nodes.map((it) => it.path) ?? [],
  }));
  return { pulls, total: page.totalCount };
}

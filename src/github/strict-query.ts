import * as z from "zod";
import { clauseOf } from "../text/escape";
import type { Parameters } from "./connection";
import { GitHubError, malformed, notFound } from "./errors";
import type { GitHubReader } from "./reader";

export interface StrictQuery<T> {
  document: string;
  /** The field of `repository` that the query selects. */
  root: "pullRequest" | "issue" | "pullRequests";
  schema: z.ZodType<T>;
  optionalFields?: readonly string[];
}

interface StrictPage<T> {
  totalCount: number;
  pageInfo: { more: boolean; cursor: string | null };
  nodes: T[];
}

const MOST_PAGES = 30;

export function pageOf<T>(node: z.ZodType<T>): z.ZodType<StrictPage<T>> {
  const pageInfo = z.object({ more: z.boolean(), cursor: z.string().nullable() });
  return z.object({ totalCount: z.int(), pageInfo, nodes: z.array(node) });
}

/** For facts that a merge recommendation rests on: throws unless the answer is whole and has the expected shape. */
export async function queryStrictly<T>(reader: GitHubReader, query: StrictQuery<T>, variables: Parameters): Promise<T> {
  const { document, root, schema, optionalFields } = query;
  const { data, errors } = await reader.query<{ repository?: Parameters | null }>(document, variables, {
    optionalFields,
  });
  const [error] = errors;
  if (error?.type === "NOT_FOUND" && error.path?.length === 2) {
    const subject = `${root === "issue" ? "Issue" : "Pull request"} #${String(variables.number)}`;
    throw notFound(subject, reader.repository.host);
  }
  if (error) {
    const problem = `GitHub withheld part of its answer: ${clauseOf(error.message)}.`;
    throw new GitHubError("denied", problem, "Check the token's permissions.");
  }
  const parsed = schema.safeParse(data.repository?.[root]);
  if (parsed.success) return parsed.data;
  throw malformed(reader.repository.host, `at ${[root, ...(parsed.error.issues[0]?.path ?? [])].join(".")}`);
}

/** Every item of a list. Throws rather than return a part of it. */
export async function readWhole<T>(readPage: (after: string | null) => Promise<StrictPage<T>>): Promise<T[]> {
  let page = await readPage(null);
  const items = [...page.nodes];
  for (let pages = 1; page.pageInfo.more && page.pageInfo.cursor !== null && pages < MOST_PAGES; pages++) {
    page = await readPage(page.pageInfo.cursor);
    items.push(...page.nodes);
  }
  if (!page.pageInfo.more && items.length === page.totalCount) return items;
  throw new GitHubError("github-refused", `GitHub listed only ${items.length} of ${page.totalCount}.`, "");
}

import * as z from "zod";
import { GitHubError } from "./errors";
import { FORWARD } from "./pages";
import { displayName, type PullRequestFacts } from "./pull-request";
import type { GitHubReader } from "./reader";
import { pageOf, queryStrictly, readWhole } from "./strict-query";

export interface MergeConditions {
  /** Null where the branch requires no review. */
  reviewDecision: "APPROVED" | "CHANGES_REQUESTED" | "REVIEW_REQUIRED" | null;
  approvedBy: string[];
  changesRequestedBy: string[];
  /** Workflows whose run awaits a maintainer's approval. They have no check yet, so the rollup looks green. */
  heldWorkflows: string[];
}

export interface ReviewThread {
  resolved: boolean;
  path: string;
  /** Of its first comment. Null for a deleted account. */
  author: string | null;
  byApp: boolean;
  text: string;
  url: string;
}

export interface CommitSignature {
  sha: string;
  verified: boolean;
  /** GitHub's word for it, such as `UNKNOWN_KEY`. */
  state: string;
}

type Head = Pick<PullRequestFacts, "number" | "headSha">;

const PAGE = `totalCount ${FORWARD}`;
const actor = z.object({ __typename: z.string(), login: z.string() }).nullable();

/** Reads one page of a list in a pull request, and throws if its head is no longer the expected one. */
function listOf<Shape extends z.ZodRawShape>(name: string, selection: string, shape: Shape) {
  const document = `query ${name}($owner: String!, $name: String!, $number: Int!, $after: String) {
    repository(owner: $owner, name: $name) { pullRequest(number: $number) { headRefOid ${selection} } } }`;
  const schema = z.intersection(z.object({ headRefOid: z.string() }), z.object(shape));
  return async (reader: GitHubReader, { number, headSha }: Head, after: string | null) => {
    const query = { document, root: "pullRequest", schema, optionalFields: ["workflowRun"] } as const;
    const answer = await queryStrictly(reader, query, { number, after });
    if (answer.headRefOid === headSha) return answer;
    throw new GitHubError("github-refused", "It was pushed to while it was being read.", "Compare again.");
  };
}

const opinionsPage = listOf(
  "Opinions",
  `reviewDecision latestOpinionatedReviews(first: 100, after: $after, writersOnly: true) { ${PAGE}
    nodes { state author { __typename login } } }`,
  {
    reviewDecision: z.enum(["APPROVED", "CHANGES_REQUESTED", "REVIEW_REQUIRED"]).nullable(),
    latestOpinionatedReviews: pageOf(z.object({ state: z.string(), author: actor })),
  },
);

const suite = z.object({
  conclusion: z.string().nullable(),
  app: z.object({ slug: z.string() }).nullable(),
  workflowRun: z.object({ workflow: z.object({ name: z.string() }) }).nullish(),
});

const suitesPage = listOf(
  "Suites",
  `commits(last: 1) { nodes { commit { checkSuites(first: 100, after: $after) { ${PAGE}
    nodes { conclusion app { slug } workflowRun { workflow { name } } } } } } }`,
  { commits: z.object({ nodes: z.tuple([z.object({ commit: z.object({ checkSuites: pageOf(suite) }) })]) }) },
);

const firstComment = z.object({ author: actor, body: z.string(), url: z.string() });

const threadsPage = listOf(
  "Threads",
  `reviewThreads(first: 100, after: $after) { ${PAGE}
    nodes { isResolved path comments(first: 1) { nodes { body url author { __typename login } } } } }`,
  {
    reviewThreads: pageOf(
      z.object({ isResolved: z.boolean(), path: z.string(), comments: z.object({ nodes: z.tuple([firstComment]) }) }),
    ),
  },
);

const signature = z.object({ isValid: z.boolean(), state: z.string() }).nullable();

const signaturesPage = listOf(
  "Signatures",
  `commits(first: 100, after: $after) { ${PAGE} nodes { commit { oid signature { isValid state } } } }`,
  { commits: pageOf(z.object({ commit: z.object({ oid: z.string(), signature }) })) },
);

export async function readMergeConditions(reader: GitHubReader, pull: Head): Promise<MergeConditions> {
  const first = await opinionsPage(reader, pull, null);
  const opinions = await readWhole(
    async (after) => (after === null ? first : await opinionsPage(reader, pull, after)).latestOpinionatedReviews,
  );
  const suites = await readWhole(
    async (after) => (await suitesPage(reader, pull, after)).commits.nodes[0].commit.checkSuites,
  );
  const saying = (word: string) =>
    opinions.filter(({ state }) => state === word).map(({ author }) => displayName(author?.login ?? null));
  const held = suites.filter(({ conclusion }) => conclusion === "ACTION_REQUIRED");
  return {
    reviewDecision: first.reviewDecision,
    approvedBy: saying("APPROVED"),
    changesRequestedBy: saying("CHANGES_REQUESTED"),
    heldWorkflows: [...new Set(held.flatMap(workflowOf))],
  };
}

/** A token without the Actions permission sees that a workflow ran, and not its name. */
function workflowOf({ app, workflowRun }: z.infer<typeof suite>): string[] {
  if (workflowRun) return [workflowRun.workflow.name];
  return app?.slug === "github-actions" ? ["a workflow"] : [];
}

export async function readThreads(reader: GitHubReader, pull: Head): Promise<ReviewThread[]> {
  const threads = await readWhole(async (after) => (await threadsPage(reader, pull, after)).reviewThreads);
  return threads.map(({ isResolved: resolved, path, comments }) => {
    const [{ author, body: text, url }] = comments.nodes;
    return { resolved, path, author: author?.login ?? null, byApp: author?.__typename === "Bot", text, url };
  });
}

/** GitHub lists at most 250 commits, and may count no more than it lists. */
const MOST_LISTED_COMMITS = 250;

export async function readSignatures(reader: GitHubReader, pull: Head): Promise<CommitSignature[]> {
  const commits = await readWhole(async (after) => (await signaturesPage(reader, pull, after)).commits);
  if (commits.length >= MOST_LISTED_COMMITS || !commits.some(({ commit }) => commit.oid === pull.headSha)) {
    throw new GitHubError("github-refused", `GitHub listed ${commits.length} commits, which may not be all.`, "");
  }
  return commits.map(({ commit: { oid, signature } }) => ({
    sha: oid,
    verified: signature?.isValid ?? false,
    state: signature?.state ?? "UNSIGNED",
  }));
}

import * as z from "zod";
import { messageOf, PremergeError } from "../errors";
import { type CheckContext, latestResults } from "../github/checks";
import { commentsOf, opinionsOf } from "../github/discussion";
import type { PullRequest } from "../github/pull-request";
import { digestOf } from "../store/digest";

const text = z.string().optional();
const word = z.string().toUpperCase();
const time = z.string().refine((value) => !Number.isNaN(Date.parse(value)), "Expected a date and time");
const author = z.object({ login: text, is_bot: z.boolean().optional() }).optional();
const written = {
  id: z.coerce.string().optional(),
  author,
  body: text,
  viewerDidAuthor: z.boolean().optional(),
};

const stateSchema = z.object({
  number: z.int().positive().optional(),
  state: word.pipe(z.enum(["OPEN", "CLOSED", "MERGED"])),
  isDraft: z.boolean().default(false),
  mergedAt: time.optional(),
  mergeable: word.pipe(z.enum(["MERGEABLE", "CONFLICTING", "UNKNOWN"])).default("UNKNOWN"),
  mergeStateStatus: word.optional(),
  reviewDecision: word.optional(),
  headRefName: z.string().default(""),
  baseRefName: z.string().default(""),
  author,
  statusCheckRollup: z
    .array(
      z.object({
        ...{ name: text, status: word.optional(), conclusion: word.optional(), workflowName: text, event: text },
        ...{ context: text, state: word.optional(), startedAt: time.optional(), createdAt: time.optional() },
      }),
    )
    .default([]),
  comments: z.array(z.object({ ...written, createdAt: time })).default([]),
  reviews: z
    .array(z.object({ ...written, state: word.default("COMMENTED"), submittedAt: time.optional() }))
    .default([]),
  commits: z.array(z.object({ committedDate: time.optional(), authoredDate: time.optional() })).default([]),
  reviewRequests: z.array(z.object({ login: text })).default([]),
});

type State = z.output<typeof stateSchema>;

/** A pull request from the output of `gh pr view --json`. Its number is 0 if the file gives none. */
export function parseMockState(json: string, file: string): PullRequest {
  const state = validate(json, file);
  const [comments, reviews] = [toNodes(state.comments), toNodes(state.reviews)];
  const viewer = state.comments.find(({ viewerDidAuthor }) => viewerDidAuthor)?.author?.login;
  const lastCommit = state.commits.at(-1);
  const results = latestResults(state.statusCheckRollup.map(toContext));
  return {
    ...{ title: "", body: "", createdAt: "", baseSha: "", headSha: "", additions: 0, deletions: 0, changedFiles: 0 },
    number: state.number ?? 0,
    author: state.author?.login ?? null,
    viewerDidAuthor: false,
    state: state.state,
    isDraft: state.isDraft,
    closedAt: state.mergedAt,
    baseBranch: state.baseRefName,
    headBranch: state.headRefName,
    lastCommitAt: lastCommit?.committedDate ?? lastCommit?.authoredDate,
    mergeable: state.mergeable,
    mergeStateStatus: state.mergeStateStatus,
    queued: false,
    review: {
      ...opinionsOf(reviews, state.reviewDecision),
      requested: state.reviewRequests.flatMap(({ login }) => login ?? []),
      viewerRequested: false,
    },
    checks: { state: "read", value: { source: "github", results, required: [] } },
    comments: commentsOf(comments, reviews, viewer),
    commentsIncomplete: false,
    closes: [],
  };
}

function validate(json: string, file: string): State {
  const invalid = (why: string) =>
    new PremergeError("bad-argument", `${file} is not a pull request: ${why}.`, "Save gh pr view --json's output.");
  let data: unknown;
  try {
    data = JSON.parse(json, (_key, value: unknown) => (isAbsent(value) ? undefined : value));
  } catch (error) {
    throw invalid(messageOf(error));
  }
  const result = stateSchema.safeParse(data);
  if (result.success) return result.data;
  const [issue] = result.error.issues;
  throw invalid(`${issue?.path.length ? issue.path.join(".") : "the file"}: ${issue?.message ?? "invalid"}`);
}

// The last is how Go prints a time that is not set.
const isAbsent = (value: unknown) => value === null || value === "" || value === "0001-01-01T00:00:00Z";

function toNodes<T extends State["comments" | "reviews"][number]>(items: readonly T[]) {
  return items.map((item, index) => ({
    ...item,
    id: item.id ?? digestOf([item, index]),
    body: item.body ?? "",
    author: item.author?.login ? { __typename: item.author.is_bot ? "Bot" : "User", login: item.author.login } : null,
  }));
}

function toContext({ workflowName, event, ...run }: State["statusCheckRollup"][number]): CheckContext {
  const workflowRun = workflowName === undefined ? null : { event, workflow: { name: workflowName } };
  return { ...run, checkSuite: { workflowRun } };
}

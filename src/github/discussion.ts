import { BACKWARD, type Page } from "./pages";
import { type Comment, type CommentText, displayName, type ReviewState, sameLogin } from "./pull-request";

export interface CommentNode {
  id: string;
  body: string;
  createdAt: string;
  author: { __typename: string; login: string } | null;
  viewerDidAuthor?: boolean;
}

export interface ReviewNode extends Omit<CommentNode, "createdAt"> {
  state: string;
  submittedAt?: string | null;
  authorCanPushToRepository?: boolean;
  commit?: { oid: string } | null;
  comments?: { totalCount: number; nodes: ({ body: string; path: string; line: number | null } | null)[] | null };
}

export interface DiscussionNode {
  comments: Page<CommentNode>;
  reviews: Page<ReviewNode> | null;
}

export const commentsPage = (range: string) =>
  `comments(${range}) { ${BACKWARD} nodes { id body createdAt author { __typename login } } }`;

// Every inline comment, even a lone reply, belongs to a review, which also dates it.
export const reviewsPage = (range: string) => `reviews(${range}) { ${BACKWARD} nodes {
  id body state submittedAt authorCanPushToRepository author { __typename login } commit { oid }
  comments(first: 50) { totalCount nodes { body path line } } } }`;

/** Goes by the last line. A reply that quotes such a comment starts that line with `>`. */
function isPremergeComment({ body }: CommentNode): boolean {
  return /^[_*]*Posted by Premerge/.test(body.trimEnd().split("\n").at(-1) ?? "");
}

/** As on GitHub, a name inside code mentions nobody. */
export function mentions(text: string, login: string | undefined): boolean {
  const names = text.replace(/```[^]*?```|`[^`\n]*`/g, " ").match(/(?<![\w/])@[\w-]+/g) ?? [];
  return names.some((name) => sameLogin(name.slice(1), login));
}

function textsOf(node: CommentNode | ReviewNode): CommentText[] {
  const inline = ("comments" in node ? node.comments?.nodes : undefined) ?? [];
  return [
    ...(node.body.trim() === "" ? [] : [{ body: node.body }]),
    ...inline.flatMap((it) => (it ? { body: it.body, path: it.path, line: it.line ?? undefined } : [])),
  ];
}

export function commentsOf(
  conversation: readonly CommentNode[],
  reviews: readonly ReviewNode[],
  viewer: string | undefined,
): Comment[] {
  const common = (node: CommentNode | ReviewNode) => {
    const { id, author, viewerDidAuthor } = node;
    const texts = textsOf(node);
    return {
      id,
      author: author?.login ?? null,
      byApp: author?.__typename === "Bot",
      byViewer: viewerDidAuthor ?? sameLogin(author?.login, viewer),
      mentionsViewer: texts.some(({ body }) => mentions(body, viewer)),
      texts,
    };
  };
  const written = conversation
    .filter((node) => !isPremergeComment(node))
    .map((node): Comment => ({ ...common(node), kind: "conversation", at: node.createdAt, count: 1 }));
  const submitted = reviews.flatMap((node): Comment[] => {
    const count = Number(node.body.trim() !== "") + (node.comments?.totalCount ?? 0);
    const at = node.submittedAt;
    const opinion = { approves: node.state === "APPROVED", commit: node.commit?.oid };
    return at && node.state !== "PENDING" ? [{ ...common(node), ...opinion, kind: "review", at, count }] : [];
  });
  return [...written, ...submitted].sort((a, b) => Date.parse(a.at) - Date.parse(b.at));
}

/**
 * `decision` is null where the branch requires no review; each reviewer's last word then decides. Anyone can review a
 * public pull request, so as on GitHub only those who can push count.
 */
export function opinionsOf(
  reviews: readonly ReviewNode[],
  decision: string | null | undefined,
): Pick<ReviewState, "decision" | "changesRequestedBy"> {
  const decisive = reviews
    .filter(({ authorCanPushToRepository = true }) => authorCanPushToRepository)
    .filter(({ state }) => ["APPROVED", "CHANGES_REQUESTED", "DISMISSED"].includes(state));
  const lastWords = new Map(decisive.map(({ author, state }) => [displayName(author?.login ?? null), state]));
  const states = decision ? [decision] : [...lastWords.values()];
  return {
    decision: (["CHANGES_REQUESTED", "APPROVED"] as const).find((state) => states.includes(state)),
    changesRequestedBy: [...lastWords].filter(([, state]) => state === "CHANGES_REQUESTED").map(([login]) => login),
  };
}

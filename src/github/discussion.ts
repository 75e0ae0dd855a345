import { BACKWARD, type Page } from "./pages";
import { type Comment, displayName, type ReviewState, sameLogin } from "./pull-request";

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
  comments?: { totalCount: number };
}

export interface DiscussionNode {
  comments: Page<CommentNode>;
  reviews: Page<ReviewNode> | null;
}

export const commentsPage = (range: string) =>
  `comments(${range}) { ${BACKWARD} nodes { id body createdAt author { __typename login } } }`;

// Every inline comment, even a lone reply, belongs to a review, which also dates it.
export const reviewsPage = (range: string) => `reviews(${range}) { ${BACKWARD} nodes {
  id body state submittedAt authorCanPushToRepository author { __typename login } comments(first: 1) { totalCount } } }`;

/** Goes by the last line. A reply that quotes such a comment starts that line with `>`. */
function isPremergeComment({ body }: CommentNode): boolean {
  return /^[_*]*Posted by Premerge/.test(body.trimEnd().split("\n").at(-1) ?? "");
}

export function commentsOf(
  conversation: readonly CommentNode[],
  reviews: readonly ReviewNode[],
  viewer: string | undefined,
): Comment[] {
  const common = ({ id, author, body, viewerDidAuthor }: CommentNode | ReviewNode) => ({
    id,
    author: author?.login ?? null,
    byApp: author?.__typename === "Bot",
    byViewer: viewerDidAuthor ?? sameLogin(author?.login, viewer),
    mentionsViewer: (body.match(/(?<![\w/])@[\w-]+/g) ?? []).some((mention) => sameLogin(mention.slice(1), viewer)),
  });
  const written = conversation
    .filter((node) => !isPremergeComment(node))
    .map((node): Comment => ({ ...common(node), kind: "conversation", at: node.createdAt, count: 1 }));
  const submitted = reviews.flatMap((node): Comment[] => {
    const count = Number(node.body.trim() !== "") + (node.comments?.totalCount ?? 0);
    const at = node.submittedAt;
    return at && node.state !== "PENDING" ? [{ ...common(node), kind: "review", at, count }] : [];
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

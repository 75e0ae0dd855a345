import type { Checks, Stage } from "../signals/model";
import { clauseOf } from "../text/escape";
import { type CheckContext, latestResults } from "./checks";
import { errorIn, FORWARD, itemsOf, type Page, type Received } from "./pages";

interface HeadCommit {
  oid: string;
  committedDate: string;
  statusCheckRollup: { contexts: Page<CheckContext> } | null;
}

interface RuleNode {
  parameters: { requiredStatusChecks?: { context: string }[] } | null;
}

interface ProtectionRule {
  requiredStatusCheckContexts: (string | null)[] | null;
}

export interface RollupNode {
  number: number;
  headRefOid: string;
  protection: {
    repository: { viewerPermission: string | null };
    /** What binds the viewer, so it can be null for an admin. */
    refUpdateRule?: ProtectionRule | null;
    /** For admins only. */
    branchProtectionRule: ProtectionRule | null;
    rules?: { nodes: (RuleNode | null)[] | null } | null;
  } | null;
  commits: { nodes: ({ commit: HeadCommit } | null)[] | null };
}

/** Older Enterprise servers lack these. */
export const OPTIONAL_ROLLUP_FIELDS = ["rules", "refUpdateRule", "workflowRun", "event"];

export const checksPage = (range: string) => `statusCheckRollup { contexts(${range}) { ${FORWARD} nodes {
  ... on CheckRun { name status conclusion startedAt detailsUrl
    checkSuite { id app { slug } workflowRun { event workflow { name } } } }
  ... on StatusContext { context state createdAt targetUrl } } } }`;

// A required check that never started is not in the rollup, so the required names are read from the base.
export const ROLLUP = `fragment Rollup on PullRequest { number headRefOid
  protection: baseRef { name repository { viewerPermission }
    refUpdateRule { requiredStatusCheckContexts } branchProtectionRule { requiredStatusCheckContexts }
    rules(first: 100) { nodes { parameters {
    ... on RequiredStatusChecksParameters { requiredStatusChecks { context } } } } } }
  commits(last: 1) { nodes { commit { oid committedDate ${checksPage("first: $checks")} } } } }`;

export function headCommitOf(node: RollupNode): HeadCommit | undefined {
  return node.commits.nodes?.[0]?.commit;
}

/** Checks that the token may not read are unavailable, which is not the same as no checks. */
export function checksOf({ node, errors }: Received<RollupNode>): Stage<Checks> {
  const commit = headCommitOf(node);
  if (commit && commit.oid !== node.headRefOid) {
    return { state: "unavailable", reason: "GitHub gave the checks of another commit. Retry in a moment." };
  }
  const contexts = commit?.statusCheckRollup?.contexts;
  const results = latestResults(itemsOf(contexts));
  const error = errorIn(errors, "commits", "statusCheckRollup");
  const denial = error && `${clauseOf(error.message)}. Use a token that can read checks.`;
  if (denial && results.length === 0) return { state: "unavailable", reason: denial };
  const isCut = contexts && (contexts.pageInfo.more || (contexts.nodes?.includes(null) ?? true));
  const incomplete = denial ?? (isCut ? "Only some of the checks were read." : undefined);
  const required = areRulesRead({ node, errors }) ? requiredChecksOf(node) : undefined;
  return { state: "read", value: { source: "github", results, required, incomplete } };
}

function areRulesRead({ node: { protection }, errors }: Received<RollupNode>): boolean {
  const needsAdminRule = protection?.repository.viewerPermission === "ADMIN" && !protection.refUpdateRule;
  const denials = needsAdminRule ? errors : errors.filter(({ path }) => !path?.includes("branchProtectionRule"));
  // A server too old for rulesets has none, but one that cannot list its protection rules may still have them.
  return !errorIn(denials, "protection") && (!protection || protection.refUpdateRule !== undefined);
}

function requiredChecksOf({ protection }: RollupNode): string[] {
  const rules = [protection?.refUpdateRule, protection?.branchProtectionRule];
  const protectedBy = rules.flatMap((rule) => rule?.requiredStatusCheckContexts ?? []);
  const ruledBy = itemsOf(protection?.rules).flatMap((rule) => rule.parameters?.requiredStatusChecks ?? []);
  return [...new Set([...protectedBy.filter((name) => name !== null), ...ruledBy.map(({ context }) => context)])];
}

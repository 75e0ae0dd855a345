import type { Checks, Stage } from "../signals/model";
import { checksOf, OPTIONAL_ROLLUP_FIELDS, ROLLUP, type RollupNode } from "./check-rollup";
import type { Parameters } from "./connection";
import { readOverflow } from "./overflow";
import type { Received } from "./pages";
import type { PullRequestFacts } from "./pull-request";
import { FACTS, type FactsNode, missingPullRequest, toFacts } from "./pull-request-facts";
import type { GitHubReader } from "./reader";

const ofPullRequest = (fragment: string, variables = "") =>
  `query PullRequest${fragment}($owner: String!, $name: String!, $number: Int! ${variables}) {
    repository(owner: $owner, name: $name) { pullRequest(number: $number) { ...${fragment} } } }`;

export async function readFacts(reader: GitHubReader, number: number): Promise<PullRequestFacts> {
  return toFacts((await receive<FactsNode>(reader, ofPullRequest("Facts") + FACTS, number)).node);
}

/** The checks of a pull request's head, and which commit that is. */
export async function readChecks(
  reader: GitHubReader,
  number: number,
): Promise<{ head: string; checks: Stage<Checks> }> {
  const document = ofPullRequest("Rollup", "$checks: Int!") + ROLLUP;
  const received = await receive<RollupNode>(reader, document, number, { checks: 50 });
  await readOverflow(reader, [received]);
  return { head: received.node.headRefOid, checks: checksOf(received) };
}

async function receive<Node>(reader: GitHubReader, document: string, number: number, variables?: Parameters) {
  const { data, errors } = await reader.query<{ repository: { pullRequest: Node | null } }>(
    document,
    { number, ...variables },
    { optionalFields: OPTIONAL_ROLLUP_FIELDS },
  );
  const node = data.repository.pullRequest;
  if (!node) throw missingPullRequest(reader, number, errors);
  return { node, errors } satisfies Received<Node>;
}

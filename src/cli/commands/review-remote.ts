import { storedResults } from "../../check/stored-results";
import { openAccess } from "../../github/access";
import { parseReference } from "../../github/address";
import { reviewPullRequest } from "../../review/pull-request";
import type { CliContext } from "../context";

export async function reviewRemote({ directory, signal, analyzer }: CliContext, target: string, body?: string) {
  const { number, repository } = parseReference(target);
  return reviewPullRequest(await openAccess(directory, repository, { signal }), number, analyzer, body, storedResults);
}

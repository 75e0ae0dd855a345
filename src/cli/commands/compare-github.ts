import { compare } from "../../compare/compare";
import type { Comparison } from "../../compare/model";
import { parsePicks } from "../../compare/request";
import { openAccess } from "../../github/access";
import { parseReference } from "../../github/address";
import { type CliContext, printProgress } from "../context";

export async function compareOnGitHub(context: CliContext, targets: string[], issueName?: string): Promise<Comparison> {
  const issue = issueName === undefined ? undefined : parseReference(issueName, "issue");
  const { picked, repository } = parsePicks(targets);
  const access = await openAccess(context.directory, issue?.repository ?? repository, { signal: context.signal });
  // A script that captures stderr should find only the one line of an error there.
  const onProgress = process.stderr.isTTY ? printProgress : undefined;
  return compare(access, { issue: issue?.number, picked }, { analyzerFor: () => context.analyzer, onProgress });
}

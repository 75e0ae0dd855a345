import { stagedEntries } from "../git/changed-entries";
import { type Repository, requireWorkTree, resolveCommit } from "../git/repository";
import { emptyTree } from "../git/snapshot";
import type { Analyzer } from "./analysis";
import { localMetadata } from "./description";
import { analyzeOwnPart, policyFor } from "./earlier";
import { buildReport, type ReviewReport } from "./report";

export interface StagedRequest {
  /** In place of the work tree's own index. */
  indexFile?: string;
  body?: string;
}

/** Reviews the commit being made: the index against HEAD, less what a merge brings in. */
export async function reviewStaged(
  repository: Repository,
  analyzer: Analyzer,
  { indexFile, body }: StagedRequest,
): Promise<ReviewReport> {
  const { git } = repository;
  requireWorkTree(repository);
  const [parent, merged] = await Promise.all([resolveCommit(git, "HEAD"), resolveCommit(git, "MERGE_HEAD")]);
  const head = parent ?? (await emptyTree(git));
  const [policy, uncommitted] = await Promise.all([policyFor(repository, head), stagedEntries(git, head, indexFile)]);
  const difference = { base: head, head, policyAt: policy.sha, commits: [], committed: [], uncommitted };
  const earlier = merged === undefined ? [] : [{ head: merged }];
  const headName = "staged changes";
  return buildReport(
    { base: head, head, baseName: "HEAD", headName },
    {
      metadata:
        body === undefined
          ? { state: "unavailable", reason: "The commit has no message yet." }
          : { state: "read", value: localMetadata([], headName, undefined, body) },
      files: { state: "read", value: await analyzeOwnPart(git, analyzer, { difference, policy, earlier }) },
      checks: { state: "unavailable", reason: "No check has tested the staged changes." },
    },
    analyzer,
  );
}

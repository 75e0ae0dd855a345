import { resolve } from "node:path";
import { storedResults } from "../../check/stored-results";
import { readRefs } from "../../git/refs";
import { openRepository } from "../../git/repository";
import { blockingFindings, unreadMessage } from "../../review/blocking";
import { reviewBranch } from "../../review/branch";
import { NO_PULL_REQUEST, readBranchOnGitHub } from "../../review/pull-request-branch";
import { type CliContext, type ExitCode, printProgress, readFlagFile } from "../context";
import type { ReviewFlags } from "./review";
import { printReview } from "./review-print";

export async function runReview(context: CliContext, flags: ReviewFlags): Promise<ExitCode> {
  const body = flags.bodyFile === undefined ? undefined : await readFlagFile(context, "--body-file", flags.bodyFile);
  const { report, filesError } =
    flags.pr === undefined
      ? { report: await reviewLocal(context, flags, body) }
      : await (await import("./review-remote")).reviewRemote(context, flags.pr, body);
  printReview(report, flags);
  // With no files there are no findings, and that must not look like a pass.
  if (filesError) throw filesError;
  const isGate = flags.failOn !== "never";
  const blocks = flags.failOn !== "never" && blockingFindings(report, flags.failOn).length > 0;
  const unread = unreadMessage(report);
  if (unread !== undefined && (flags.quiet || (isGate && !blocks))) printProgress(`premerge: ${unread}`);
  if (blocks) return 1;
  return isGate && unread !== undefined ? 2 : 0;
}

async function reviewLocal({ directory, signal, analyzer }: CliContext, flags: ReviewFlags, body?: string) {
  const repository = await openRepository(directory, { signal, offline: flags.offline });
  if (flags.staged) {
    const { reviewStaged } = await import("../../review/staged");
    const index = process.env.GIT_INDEX_FILE;
    return reviewStaged(repository, analyzer, { indexFile: index ? resolve(index) : undefined, body });
  }
  const online = !flags.offline && (flags.head ?? "HEAD") === "HEAD";
  const [{ base, pullRequest, warnings }, refs] = online
    ? await Promise.all([readBranchOnGitHub(repository.git), readRefs(repository.git)])
    : [NO_PULL_REQUEST];
  const hints = { chosen: flags.base, pullRequestBase: base };
  return reviewBranch(
    repository,
    analyzer,
    { base: hints, head: flags.head, body, pullRequest, refs, warnings },
    storedResults,
  );
}

import { appendFileSync } from "node:fs";
import { resolve } from "node:path";
import { openRepository } from "../../git/repository";
import { openAccess } from "../../github/access";
import { parseReference } from "../../github/address";
import { blockingFindings, unreadMessage } from "../../review/blocking";
import { reviewBranch } from "../../review/branch";
import { reviewAsAnnotations } from "../../review/formats/github";
import { reviewAsMarkdown } from "../../review/formats/markdown";
import { reviewAsSarif } from "../../review/formats/sarif";
import { reviewAsText } from "../../review/formats/text";
import { reviewPullRequest } from "../../review/pull-request";
import { NO_PULL_REQUEST, readBranchOnGitHub } from "../../review/pull-request-branch";
import type { ReviewReport } from "../../review/report";
import { reviewStaged } from "../../review/staged";
import { findingSummary, reviewCaveats } from "../../review/wording";
import { plainLine } from "../../text/escape";
import { withoutRepeats } from "../../weakening/repeats";
import { type CliContext, type ExitCode, printJson, printProgress, printResult, readFlagFile } from "../context";
import type { ReviewFlags } from "./review";

const PRINTERS: Record<ReviewFlags["format"], (report: ReviewReport) => void> = {
  text: (report) => printResult(reviewAsText(report)),
  json: printJson,
  markdown: (report) => printResult(reviewAsMarkdown(report)),
  sarif: (report) => printJson(reviewAsSarif(report)),
  github(report) {
    for (const annotation of reviewAsAnnotations(report)) printResult(annotation);
    const summary = process.env.GITHUB_STEP_SUMMARY;
    if (summary) appendFileSync(summary, `${reviewAsMarkdown(report)}\n`);
  },
};

function printFindings(report: ReviewReport): void {
  for (const finding of withoutRepeats(report.findings)) printResult(plainLine(findingSummary(finding)));
  for (const caveat of reviewCaveats(report)) printProgress(`premerge: ${caveat}`);
}

export async function runReview(context: CliContext, flags: ReviewFlags): Promise<ExitCode> {
  const body = flags.bodyFile === undefined ? undefined : await readFlagFile(context, "--body-file", flags.bodyFile);
  const { report, filesError } =
    flags.pr === undefined
      ? { report: await reviewLocal(context, flags, body) }
      : await reviewRemote(context, flags.pr, body);
  (flags.quiet && flags.format === "text" ? printFindings : PRINTERS[flags.format])(report);
  // With no files there are no findings, and that must not look like a pass.
  if (filesError) throw filesError;
  if (flags.failOn === "never") return 0;
  if (blockingFindings(report, flags.failOn).length > 0) return 1;
  const unread = unreadMessage(report);
  if (unread !== undefined) printProgress(`premerge: ${unread}`);
  return unread === undefined ? 0 : 2;
}

async function reviewLocal({ directory, signal, analyzer }: CliContext, flags: ReviewFlags, body?: string) {
  const repository = await openRepository(directory, { signal, offline: flags.offline });
  if (flags.staged) {
    const index = process.env.GIT_INDEX_FILE;
    return reviewStaged(repository, analyzer, { indexFile: index ? resolve(index) : undefined, body });
  }
  const online = !flags.offline && (flags.head ?? "HEAD") === "HEAD";
  const { base, pullRequest, warnings } = online ? await readBranchOnGitHub(repository.git) : NO_PULL_REQUEST;
  const hints = { chosen: flags.base, pullRequestBase: base };
  return reviewBranch(repository, analyzer, { base: hints, head: flags.head, body, pullRequest, warnings });
}

async function reviewRemote({ directory, signal, analyzer }: CliContext, target: string, body?: string) {
  const { number, repository } = parseReference(target);
  return reviewPullRequest(await openAccess(directory, repository, { signal }), number, analyzer, body);
}

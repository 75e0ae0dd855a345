import { PremergeError } from "../errors";
import type { Repository } from "../git/repository";
import { findBranchPullRequest } from "../github/branch-pull-request";
import { connect } from "../github/connection";
import type { GitHubSettings } from "../github/hosts";
import { requireGitHubLocation } from "../github/locate";
import { GitHubWriter, MOST_COMMENT_CHARACTERS } from "../github/writer";
import { RecordStore, repositoryDataDirectory } from "../store/records";
import { shortSha, truncate } from "../text/format";
import type { CheckRun } from "./model";
import { summaryOf } from "./summary";
import { type Verdict, verdictOf, verdictText } from "./verdict";

export interface Publication {
  pullRequest: number;
  /** Of the comment. */
  url: string;
  status: Verdict["status"];
}

const FOOTER = "_Posted by Premerge check_";

/**
 * Publishes a run as the pull request's one check comment and as a status on the tested commit.
 * Repeating it, also after a failure halfway, never doubles the comment.
 */
export async function publishRun(
  repository: Repository,
  run: CheckRun,
  settings: GitHubSettings,
): Promise<Publication> {
  const { git } = repository;
  const location = await requireGitHubLocation(git, settings);
  const writer = new GitHubWriter(await connect(location.repository, settings), git.options.signal);
  const pull = await findBranchPullRequest(writer.reader, git, location, run.branch);
  if (pull?.state !== "OPEN") {
    throw new PremergeError(
      "no-pull-request",
      `${run.branch} has no open pull request.`,
      "Open one and publish again.",
    );
  }
  if (pull.headRefOid !== run.head) {
    const problem = `The check tested ${shortSha(run.head)}, but #${pull.number} is at ${shortSha(pull.headRefOid)}.`;
    throw new PremergeError("stale-run", problem, "Push the tested commit, or run the check on the pushed one.");
  }

  const body = `${truncate(summaryOf(run), MOST_COMMENT_CHARACTERS - 100)}\n${FOOTER}`;
  // Two at once would each find no comment, and both post one.
  const store = new RecordStore(repositoryDataDirectory(repository), () => undefined);
  const comment = await store.exclusively([`publish-${pull.number}`], () => keepComment(writer, pull.number, body));

  const verdict = verdictOf(run);
  const status = { state: verdict.status, context: "pr-check", description: verdictText(verdict) };
  await writer.setCommitStatus(run.head, { ...status, targetUrl: comment.url }).catch((error: unknown) => {
    if (!(error instanceof PremergeError)) throw error;
    const problem = `The summary is at ${comment.url}, but its commit status, which needs push access, was not set.`;
    throw new PremergeError(error.code, problem, error.message);
  });
  return { pullRequest: pull.number, url: comment.url, status: verdict.status };
}

async function keepComment(writer: GitHubWriter, number: number, body: string) {
  const earlier = (await writer.ownComments(number)).find((it) => it.body.trimEnd().endsWith(`\n${FOOTER}`));
  const comment = earlier ?? (await writer.postComment(number, body));
  return comment.body === body ? comment : writer.updateComment(comment.id, body);
}

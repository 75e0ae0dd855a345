import type { Revision } from "../change/revision";
import { type RepositoryAddress, webUrl } from "../github/address";
import type { PullRequestFacts } from "../github/pull-request";
import type { Metadata } from "../signals/model";
import { normalizeText } from "../text/decode";
import type { Subject } from "./report";

const STATES = { OPEN: "open", CLOSED: "closed", MERGED: "merged" } as const;

export function pullRequestUrl(repository: RepositoryAddress, number: number): string {
  return `${webUrl(repository)}/pull/${number}`;
}

export function metadataOf(pull: PullRequestFacts, repository: RepositoryAddress): Metadata {
  const { number, title, author, changedFiles } = pull;
  const url = pullRequestUrl(repository, number);
  return {
    source: "pull-request",
    title,
    body: normalizeText(pull.body),
    branch: pull.headBranch,
    pullRequest: { number, url, author, state: STATES[pull.state], draft: pull.isDraft, changedFiles },
  };
}

export function revisionOf({ baseBranch, headSha }: PullRequestFacts): Revision {
  return { base: baseBranch, head: headSha };
}

export function subjectOf({ baseSha, headSha, baseBranch, headBranch, fork }: PullRequestFacts): Subject {
  const forkOwner = fork === undefined ? "" : `${fork?.split("/")[0] ?? "deleted fork"}:`;
  return { base: baseSha, head: headSha, baseName: baseBranch, headName: forkOwner + headBranch };
}

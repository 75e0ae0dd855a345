import type * as vscode from "vscode";
import { type RepositoryAddress, repositoryKey } from "../../github/address";

/** What a command on a pull request receives, from a row of the view or from the review panel. */
export interface PullRequestTarget {
  pullRequest: { repository: RepositoryAddress; number: number };
  /** A clone of the repository, if one is open. */
  rootUri?: vscode.Uri;
}

export function isTarget(value: unknown): value is PullRequestTarget {
  return typeof value === "object" && value !== null && "pullRequest" in value;
}

export function repositoryId(repository: RepositoryAddress): string {
  return repositoryKey(repository).join("/");
}

export function targetId({ pullRequest }: PullRequestTarget): string {
  return `${repositoryId(pullRequest.repository)}/pull/${pullRequest.number}`;
}

export function parseTargetId(id: string): PullRequestTarget["pullRequest"] | undefined {
  const [, host, owner, name, number] = /^([^/]+)\/([^/]+)\/([^/]+)\/pull\/(\d+)$/.exec(id) ?? [];
  return host && owner && name ? { repository: { host, owner, name }, number: Number(number) } : undefined;
}

import { codeOf } from "../errors";
import type { GitOptions } from "../git/git";
import { openRepository, type Repository } from "../git/repository";
import { type RepositoryAddress, sameRepository } from "./address";
import { connect } from "./connection";
import type { GitHubSettings } from "./hosts";
import { findGitHubLocation, type GitHubLocation, requireGitHubLocation } from "./locate";
import { GitHubReader } from "./reader";

/** A local repository that can fetch from the one on GitHub. */
export interface Clone {
  repository: Repository;
  remote: string;
}

/** The ways to read a repository on GitHub: always the API, and git where there is a clone of it. */
export interface GitHubAccess {
  reader: GitHubReader;
  clone?: Clone;
}

export function cloneOf(address: RepositoryAddress, repository: Repository, location?: GitHubLocation) {
  const remote = location?.remotes.find((it) => sameRepository(it.repository, address));
  return remote && ({ repository, remote: remote.name } satisfies Clone);
}

/** Access to a named repository, which needs no clone, or else to the one that a folder is a clone of. */
export async function openAccess(
  directory: string,
  named: RepositoryAddress | undefined,
  options: GitOptions & { settings?: GitHubSettings } = {},
): Promise<GitHubAccess & { local?: Repository }> {
  const local = named ? await findRepository(directory, options) : await openRepository(directory, options);
  const location = local && (await (named ? findGitHubLocation : requireGitHubLocation)(local.git, options.settings));
  const address = named ?? (location as GitHubLocation).repository;
  const reader = new GitHubReader(await connect(address, options.settings), options.signal);
  return { reader, clone: local && cloneOf(address, local, location), local };
}

/** The repository that holds a folder, if one does. */
export async function findRepository(directory: string, options?: GitOptions): Promise<Repository | undefined> {
  return openRepository(directory, options).catch((error: unknown) => {
    if (codeOf(error) === "no-repository" || codeOf(error) === "git-missing") return undefined;
    throw error;
  });
}

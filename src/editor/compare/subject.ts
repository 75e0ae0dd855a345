import type { CompareRequest } from "../../compare/compare";
import type { GitHubAccess } from "../../github/access";
import { type RepositoryAddress, sameRepository } from "../../github/address";
import { connect } from "../../github/connection";
import { findGitHubLocation, requireGitHubLocation } from "../../github/locate";
import { GitHubReader } from "../../github/reader";
import { accessFor } from "../github/access";
import { githubSettings } from "../github/settings";
import type { PullRequestLists } from "../pull-requests/lists";
import { repositoryId } from "../pull-requests/target";
import type { Services } from "../services";
import type { WorkspaceRepository } from "../workspace-repository";

export interface CompareServices extends Services {
  lists: PullRequestLists;
}

/** A repository on GitHub, and a clone of it if one is open. */
interface Home {
  repository: RepositoryAddress;
  checkout?: WorkspaceRepository;
}

export interface Subject extends Home {
  request: CompareRequest;
}

export type StoredSubject = Omit<Subject, "checkout">;

/** A named repository needs no clone. Otherwise it is that of the clone that the user picks. */
export async function locate(
  { repositories }: Services,
  named: RepositoryAddress | undefined,
): Promise<Home | undefined> {
  if (!named) {
    const checkout = await repositories.pick();
    if (!checkout) return undefined;
    const { repository } = await requireGitHubLocation((await checkout.open()).git, githubSettings(checkout.root));
    return { repository, checkout };
  }
  for (const checkout of repositories.all) {
    const location = await findGitHubLocation((await checkout.open()).git, githubSettings(checkout.root));
    if (location?.remotes.some((remote) => sameRepository(remote.repository, named)))
      return { repository: named, checkout };
  }
  return { repository: named };
}

export async function accessTo({ repository, checkout }: Home, signal: AbortSignal): Promise<GitHubAccess> {
  if (checkout) return accessFor(checkout, repository, signal);
  return { reader: new GitHubReader(await connect(repository, githubSettings()), signal) };
}

/** Such as "Issue #7" or "#11, #12". */
export function labelOf({ issue, picked }: CompareRequest): string {
  if (issue !== undefined) return `Issue #${issue}`;
  return picked
    .toSorted((a, b) => a - b)
    .map((number) => `#${number}`)
    .join(", ");
}

export function subjectId({ repository, request }: Subject): string {
  return `${repositoryId(repository)} ${labelOf(request)}`;
}

import { codeOf } from "../../errors";
import { type GitHubAccess, openAccess } from "../../github/access";
import type { RepositoryAddress } from "../../github/address";
import { requireGitHubLocation } from "../../github/locate";
import type { WorkspaceRepository } from "../workspace-repository";
import { githubSettings } from "./settings";
import { signIn } from "./sign-in";

/** Access to a work tree's repository on GitHub, or to a named one. For commands: it may ask the user to sign in. */
export async function accessFor(
  repository: WorkspaceRepository,
  named?: RepositoryAddress,
  signal?: AbortSignal,
): Promise<GitHubAccess> {
  const settings = githubSettings(repository.root);
  const open = () => openAccess(repository.root.fsPath, named, { ...repository.gitOptions, signal, settings });
  return open().catch(async (error: unknown) => {
    if (codeOf(error) !== "signed-out") throw error;
    const { host } = named ?? (await requireGitHubLocation((await repository.open(signal)).git, settings)).repository;
    await signIn(host, false);
    return open();
  });
}

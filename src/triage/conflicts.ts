import { codeOf, PremergeError } from "../errors";
import type { Git } from "../git/git";
import { conflictsBetween } from "../git/merge";
import { fetchPullCommits, isFullClone, withLocalCommits } from "../git/pull-refs";
import type { Clone } from "../github/access";
import { hasConflicts, type PullRequest } from "../github/pull-request";

const keyOf = ({ baseSha, headSha }: PullRequest) => `${baseSha} ${headSha}`;

/** Names the conflicting files of those pull requests for which a clone can tell. No API does. */
export class ConflictFinder {
  private readonly found = new Map<string, string[]>();

  filesOf(pull: PullRequest): string[] | undefined {
    return this.found.get(keyOf(pull));
  }

  async update(clone: Clone | undefined, pulls: readonly PullRequest[], { fetch }: { fetch: boolean }): Promise<void> {
    const unknown = pulls.filter((pull) => hasConflicts(pull) && !this.filesOf(pull));
    if (!clone || unknown.length === 0 || !(await isFullClone(clone.repository))) return;
    // Nobody asked for this fetch, so it must not ask for a password.
    const git = clone.repository.git.with({ credentials: undefined });
    const present = fetch ? fetchPullCommits(git, clone.remote, unknown) : withLocalCommits(git, unknown);
    for (const pull of await present.catch(cannotTell)) {
      this.found.set(keyOf(pull), await conflictingFilesOf(git, pull.baseSha, pull.headSha));
    }
  }
}

export async function conflictingFilesOf(git: Git, base: string, head: string): Promise<string[]> {
  return (await conflictsBetween(git, base, head).catch(cannotTell)).map(({ path }) => path);
}

// The verdict stands without the names.
function cannotTell(error: unknown): [] {
  if (error instanceof PremergeError && codeOf(error) !== "cancelled") return [];
  throw error;
}

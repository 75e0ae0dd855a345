import type { OpenSnapshot } from "../change/unchanged";
import { codeOf, PremergeError } from "../errors";
import { fetchPullCommits, isFullClone, withLocalCommits } from "../git/pull-refs";
import { readSnapshot } from "../git/snapshot";
import type { Clone, GitHubAccess } from "../github/access";
import type { PullRequestFacts } from "../github/pull-request";
import { readApiSnapshot } from "../github/snapshot";

/**
 * A pull request's change: from git where the clone has or can fetch its commits, and else from the API. Background
 * work must not `fetch`, which can prompt for a passphrase.
 */
export async function readPullRequestSnapshot(
  { reader, clone }: GitHubAccess,
  pull: PullRequestFacts,
  { fetch }: { fetch: boolean },
): Promise<OpenSnapshot> {
  const fromGit =
    clone &&
    (await readFromClone(clone, pull, fetch).catch((error: unknown) => {
      if (error instanceof PremergeError && codeOf(error) !== "cancelled") return undefined;
      throw error;
    }));
  return fromGit ?? readApiSnapshot(reader, pull);
}

async function readFromClone({ repository, remote }: Clone, pull: PullRequestFacts, fetch: boolean) {
  if (!(await isFullClone(repository))) return undefined;
  // The API can stand in, so a password prompt would be noise.
  const git = repository.git.with({ credentials: undefined });
  const [present] = await (fetch ? fetchPullCommits(git, remote, [pull]) : withLocalCommits(git, [pull]));
  const base = { name: pull.baseBranch, sha: pull.baseSha };
  return present && readSnapshot(repository, { base, head: pull.headSha });
}

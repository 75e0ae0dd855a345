import type { Git } from "./git";
import { fetchRefs } from "./remote";
import type { Repository } from "./repository";

export interface PullCommits {
  number: number;
  baseSha: string;
  headSha: string;
}

export const pullHeadRef = (number: number) => `refs/premerge/pull/${number}/head`;

/** Whether the clone has whole history and every blob. If not, reading a change from it could be slow or wrong. */
export async function isFullClone({ git, shallow }: Repository): Promise<boolean> {
  const partial = ["config", "--get-regexp", "^(remote\\..*\\.promisor|extensions\\.partialclone)$"];
  return !shallow && (await git.answer(partial)) === undefined;
}

/** Those pull requests whose base and head the clone has. */
export async function withLocalCommits<T extends PullCommits>(git: Git, pulls: readonly T[]): Promise<T[]> {
  if (pulls.length === 0) return [];
  const input = pulls.map(({ baseSha, headSha }) => `${baseSha}\n${headSha}\n`).join("");
  const { stdout } = await git.with({ offline: true }).run(["cat-file", "--batch-check"], { input });
  const present = new Set(stdout.toString().match(/^\w+(?= commit )/gm));
  return pulls.filter(({ baseSha, headSha }) => present.has(baseSha) && present.has(headSha));
}

/** Fetches what the clone lacks into `refs/premerge/`, and returns the pull requests whose commits it then has. */
export async function fetchPullCommits<T extends PullCommits>(git: Git, remote: string, pulls: readonly T[]) {
  const present = new Set(await withLocalCommits(git, pulls));
  if (present.size === pulls.length) return [...pulls];
  const refspecs = pulls
    .filter((pull) => !present.has(pull))
    .flatMap(({ number, baseSha }) => [
      `+refs/pull/${number}/head:${pullHeadRef(number)}`,
      `+${baseSha}:refs/premerge/pull/${number}/base`,
    ]);
  await fetchRefs(git, remote, refspecs);
  return withLocalCommits(git, pulls);
}

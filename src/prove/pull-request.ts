import { PremergeError } from "../errors";
import { fetchPullCommits } from "../git/pull-refs";
import type { Repository } from "../git/repository";
import type { GitHubAccess } from "../github/access";
import { fullName } from "../github/address";
import { readFacts } from "../github/pull-request-stages";
import { subjectOf } from "../review/pull-request-metadata";
import type { ProofSubject } from "./subject";

/** A pull request's commits, fetched into the clone without touching its branches or its work tree. */
export async function pullRequestSubject(
  { reader, clone }: GitHubAccess,
  number: number,
): Promise<{ repository: Repository; subject: ProofSubject }> {
  if (!clone) {
    const problem = `Running the tests of #${number} needs a clone of ${fullName(reader.repository)}.`;
    throw new PremergeError("no-github-remote", problem, "Clone it, and run this there.");
  }
  const pull = await readFacts(reader, number);
  const { repository, remote } = clone;
  if ((await fetchPullCommits(repository.git, remote, [pull])).length === 0) {
    const problem = `The commits of #${number} could not be fetched from ${remote}.`;
    throw new PremergeError("git-failed", problem, `Check that git fetch ${remote} works, and run this again.`);
  }
  const { baseName, headName } = subjectOf(pull);
  const stranger = pull.viewerDidAuthor ? undefined : { number, author: pull.author };
  const subject = {
    base: { name: baseName, sha: pull.baseSha },
    head: { name: headName, sha: pull.headSha },
    stranger,
  };
  return { repository, subject };
}

import * as z from "zod";
import { malformed } from "./errors";
import type { PullRequest } from "./pull-request";
import { PullRequestSource } from "./pull-request-source";
import type { GitHubReader } from "./reader";

const sha = z.string().regex(/^[0-9a-f]{40,64}$/);
const facts = z.object({
  number: z.int(),
  title: z.string(),
  body: z.string(),
  state: z.enum(["OPEN", "CLOSED", "MERGED"]),
  isDraft: z.boolean(),
  baseBranch: z.string(),
  baseSha: sha,
  headSha: sha,
  additions: z.int(),
  deletions: z.int(),
  changedFiles: z.int(),
});

/** Each of some pull requests, in their order. Throws if one is absent, withheld or malformed. */
export async function readEachPullRequest(
  reader: GitHubReader,
  numbers: readonly number[],
  { settle }: { settle: boolean },
): Promise<PullRequest[]> {
  const source = new PullRequestSource(reader);
  const { host } = reader.repository;
  try {
    const batch = await source.read(numbers);
    const pulls = [];
    // Asking alone for one that the batch lacks throws the reason.
    for (const number of numbers) {
      pulls.push(batch.find((it) => it.number === number) ?? (await source.readOne(number)));
    }
    const settled = settle ? await source.settleMergeability(pulls) : pulls;
    const [fault] = z.array(facts).safeParse(settled).error?.issues ?? [];
    if (fault) throw malformed(host, `at a pull request's ${String(fault.path[1])}`);
    return settled;
  } catch (error) {
    throw error instanceof TypeError ? malformed(host, "a part of a pull request is absent") : error;
  }
}

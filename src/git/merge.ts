import type { Git } from "./git";
import { trialMerge } from "./trial-merge";

export interface Conflict {
  path: string;
  /** The other side's latest commits that touched it. */
  commits: { sha: string; subject: string }[];
}

const MOST_FILES_EXPLAINED = 20;
const MOST_COMMITS_A_FILE = 5;

/** The files in which a merge would conflict, found without touching the work tree, the index or any ref. */
export async function conflictsBetween(git: Git, other: string, head: string): Promise<Conflict[]> {
  const paths = (await trialMerge(git, other, head)).conflicts;
  return Promise.all(
    paths.map(async (path, index) => ({
      path,
      commits: index < MOST_FILES_EXPLAINED ? await commitsTouching(git, `${head}..${other}`, path) : [],
    })),
  );
}

async function commitsTouching(git: Git, range: string, path: string): Promise<Conflict["commits"]> {
  const options = ["-z", "--no-show-signature", "--encoding=UTF-8", `--max-count=${MOST_COMMITS_A_FILE}`];
  const records = await git.fields(["log", ...options, "--format=%H %s", range, "--", `:(literal)${path}`]);
  return records.map((record) => ({ sha: record.replace(/ .*/s, ""), subject: record.replace(/^\w+ /, "") }));
}

export async function isAncestor(git: Git, ancestor: string, descendant: string): Promise<boolean> {
  return (await git.answer(["merge-base", "--is-ancestor", ancestor, descendant])) !== undefined;
}

/** How many commits `git rev-list` lists for some arguments. */
export async function countCommits(git: Git, ...revisions: string[]): Promise<number> {
  return Number(await git.text(["rev-list", "--count", ...revisions, "--"]));
}

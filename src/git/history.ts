import { LIMITS } from "../change/limits";
import type { Commit } from "../change/model";
import { normalizeText } from "../text/decode";
import type { Git } from "./git";

/** The commits that `head` has and `base` lacks, oldest first. */
export async function commitsBetween(git: Git, base: string, head: string): Promise<Commit[]> {
  return (await historyBetween(git, base, head)).commits;
}

/** The same with the merge base, where they show it: they all grew from one commit of the base. */
export async function historyBetween(git: Git, base: string, head: string) {
  const options = ["-z", "--no-show-signature", "--encoding=UTF-8", "--reverse", `--max-count=${LIMITS.commits}`];
  const log = ["log", ...options, "--format=%H %P%n%s%n%b", `${base}..${head}`, "--"];
  const starts = new Set([head]);
  const commits = (base === head ? [] : await git.fields(log)).map((record): Commit => {
    const [ids = "", subject = "", ...body] = normalizeText(record).split("\n");
    const [sha = "", ...parents] = ids.trim().split(" ");
    for (const parent of parents) starts.add(parent);
    return { sha, subject, body: body.join("\n").trim() };
  });
  for (const { sha } of commits) starts.delete(sha);
  return { commits, forkPoint: starts.size === 1 && commits.length < LIMITS.commits ? [...starts][0] : undefined };
}

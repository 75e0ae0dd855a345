import type { Git } from "./git";

/** One move of a work tree's HEAD. */
export interface HeadMove {
  sha: string;
  /** Seconds since 1970. */
  time: number;
  /** The commit was made by this move, not reached by it. */
  made: boolean;
}

const MOST_MOVES = 1000;
const MAKES_A_COMMIT =
  /^(?:commit|revert|cherry-pick|am)\b|^[^:]*(?:\((?:pick|reword|edit|squash|fixup|continue|merge)\):|: Merge made)/;

/** The latest moves, newest first. Each work tree has its own. Empty if git keeps no reflog. */
export async function headMoves(git: Git, most = MOST_MOVES): Promise<HeadMove[]> {
  const options = ["--walk-reflogs", "--no-show-signature", "--date=unix", `--max-count=${most}`];
  const log = (await git.answer(["log", ...options, "--format=%H %gd %gs", "HEAD", "--"])) ?? "";
  return [...log.matchAll(/^(\w+) \S*\{(\d+)\} ?(.*)$/gm)].map(([, sha = "", time, subject = ""]) => ({
    sha,
    time: Number(time),
    made: MAKES_A_COMMIT.test(subject),
  }));
}

/** The moves that came after some others. Counting would not do, since git drops old ones at any time. */
export function movesAfter(all: readonly HeadMove[], earlier: readonly HeadMove[]): HeadMove[] {
  const startsAt = (index: number) =>
    earlier.every(({ sha, time }, offset) => all[index + offset]?.sha === sha && all[index + offset]?.time === time);
  const index = earlier.length === 0 ? -1 : all.findLastIndex((_, at) => startsAt(at));
  return index < 0 ? all.filter(({ time }) => time >= (earlier[0]?.time ?? 0)) : all.slice(0, index);
}

/** The parents of each of some commits. */
export async function parentsOf(git: Git, commits: readonly string[]): Promise<Map<string, string[]>> {
  if (commits.length === 0) return new Map();
  const listing = await git.text(["rev-list", "--no-walk", "--parents", "--stdin"], { input: commits.join("\n") });
  const rows = listing.trim().split("\n");
  return new Map(rows.map((row) => row.split(" ")).map(([sha = "", ...parents]) => [sha, parents]));
}

import { type Snapshot, textOf } from "../change/model";
import type { Git } from "./git";
import { readFilesAt } from "./objects";

const COMMENT = "premerge-ignore";
const TRAILER = /^Premerge-Ignore:/im;
const MOST_PATHS = 100;

/** The `history` of a snapshot. A change with no acknowledgement costs nothing. */
export async function readAcknowledgedFiles(
  git: Git,
  { base, head, commits, files }: Pick<Snapshot, "base" | "head" | "commits" | "files">,
): Promise<NonNullable<Snapshot["history"]>> {
  const commented = files.flatMap(({ path, after }) => (textOf(after)?.includes(COMMENT) ? path : []));
  const pathspecs = commented.length > MOST_PATHS ? [] : commented.map((path) => `:(top,literal)${path}`);
  const search = ["log", "-z", "--no-show-signature", "--no-textconv", "--format=%H", `-G${COMMENT}`];
  const commenting =
    commented.length > 0 && commits.length > 0
      ? await git.answer([...search, `${base}..${head}`, "--", ...pathspecs])
      : "";
  const history = new Map<string, ReadonlyMap<string, string>>();
  for (const { sha, body } of commits) {
    const named = (TRAILER.test(body) ? files : [])
      .map(({ path, oldPath = path }) => [path, oldPath])
      .filter((names) => names.some((name) => body.includes(name)));
    const paths = [...named.flat(), ...(commenting?.includes(sha) ? commented : [])];
    if (paths.length > 0) history.set(sha, await readFilesAt(git, sha, paths));
  }
  return history;
}

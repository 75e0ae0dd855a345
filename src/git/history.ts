import { LIMITS } from "../change/limits";
import type { Commit } from "../change/model";
import { normalizeText } from "../text/decode";
import type { Git } from "./git";

/** The commits that `head` has and `base` lacks, oldest first. */
export async function commitsBetween(git: Git, base: string, head: string): Promise<Commit[]> {
  if (base === head) return [];
  const options = ["-z", "--no-show-signature", "--encoding=UTF-8", "--reverse", `--max-count=${LIMITS.commits}`];
  const records = await git.fields(["log", ...options, "--format=%H%n%s%n%b", `${base}..${head}`, "--"]);
  return records.map((record) => {
    const [sha = "", subject = "", ...body] = normalizeText(record).split("\n");
    return { sha, subject, body: body.join("\n").trim() };
  });
}

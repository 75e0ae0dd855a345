import type { Git } from "./git";

/** The address of a range's latest author if the user wrote none of its commits. Undefined if git knows no user. */
export async function otherAuthor(git: Git, base: string, head: string): Promise<string | undefined> {
  const [own, authors] = await Promise.all([
    git.answer(["config", "user.email"]),
    git.fields(["log", "-z", "--no-show-signature", "--format=%ae", `${base}..${head}`, "--"]),
  ]);
  const isOwn = (author: string) => author.toLowerCase() === own?.toLowerCase();
  return own === undefined || authors.some(isOwn) ? undefined : authors[0];
}

import { commandEnvironment, restrictedEnvironment } from "../process/environment";
import type { Git } from "./git";
import { currentBranch } from "./repository";

export interface Authorship {
  /** Whose branch it is, if not the user's alone. */
  otherAuthor?: string;
  /** What its code may see, however it comes to run. Give it to git too, whose hooks may be the branch's. */
  env: NodeJS.ProcessEnv;
}

/** Who opened the branch's pull request, as GitHub says. */
export interface Opener {
  viewerDidAuthor: boolean;
  author: string | null;
}

// GitHub commits the edits that are made on its site.
const WEB_COMMITTER = "noreply@github.com";

/** Whose code the commits from `base` to `head` are. With no `opener`, `head` is the checked-out branch. */
export async function authorshipOf(git: Git, base: string, head: string, opener?: Opener): Promise<Authorship> {
  const [ofPullRequest, ofCommits] = await Promise.all([otherOpener(git, opener), otherAddress(git, base, head)]);
  const otherAuthor = ofPullRequest ?? ofCommits;
  if (otherAuthor === undefined) return { env: commandEnvironment() };
  // Git's configuration is the user's own, and no commit can change it.
  const named = (await git.answer(["config", "--get-all", "premerge.passEnv"])) ?? "";
  return { otherAuthor, env: restrictedEnvironment(named.split(/[\s,]+/)) };
}

export function restrictionNotice(otherAuthor: string): string {
  const remedy = "Allow another with git config --add premerge.passEnv NAME.";
  return `The branch is by ${otherAuthor}, so its commands get only basic environment variables. ${remedy}`;
}

/** Anyone can write the user's address into a commit, so a pull request's opener counts too. */
async function otherOpener(git: Git, opener: Opener | undefined): Promise<string | undefined> {
  if (opener) return opener.viewerDidAuthor ? undefined : (opener.author ?? "someone else");
  const number = await trackedPullRequest(git);
  return number === undefined ? undefined : `the author of #${number}`;
}

/** The pull request from which the current branch was checked out. */
export async function trackedPullRequest(git: Git): Promise<number | undefined> {
  const branch = await currentBranch(git);
  const tracked = branch && (await git.answer(["config", "--get", `branch.${branch}.merge`]));
  const number = /^refs\/pull\/(\d+)\/head$/.exec(tracked ?? "")?.[1];
  return number === undefined ? undefined : Number(number);
}

/** The latest author or committer who is not the user. If git knows no user, that is anyone. */
async function otherAddress(git: Git, base: string, head: string): Promise<string | undefined> {
  const [own, addresses] = await Promise.all([
    git.answer(["config", "user.email"]),
    git.fields(["log", "-z", "--no-show-signature", "--format=%ae%x00%ce", `${base}..${head}`, "--"]),
  ]);
  const isOwn = (address: string) => address !== "" && address.toLowerCase() === own?.toLowerCase();
  const other = addresses.find((address, index) => !isOwn(address) && (index % 2 === 0 || address !== WEB_COMMITTER));
  return other === "" ? "someone with no address" : other;
}

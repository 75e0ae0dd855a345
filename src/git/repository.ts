import { resolve } from "node:path";
import { PremergeError } from "../errors";
import { Git, gitComplaint, type GitOptions } from "./git";

export interface Repository {
  /** Runs at the root of the work tree, if there is one. */
  git: Git;
  /** Absent in a bare repository. */
  workTree?: string;
  /** The git directory that all worktrees share. */
  commonDirectory: string;
  shallow: boolean;
}

/** The repository that holds a folder. */
export async function openRepository(directory: string, options?: GitOptions): Promise<Repository> {
  const git = new Git(directory, options);
  // In a bare repository only the last question fails.
  const result = await git.run(["rev-parse", "--is-shallow-repository", "--git-common-dir", "--show-toplevel"]);
  const [shallow, commonDirectory, workTree] = result.stdout.toString().split("\n");
  if (!commonDirectory) {
    const complaint = gitComplaint(result);
    if (!complaint.startsWith("not a git repository")) {
      throw new PremergeError("git-failed", `Git cannot open ${directory}: ${complaint}.`, "Run git status there.");
    }
    throw new PremergeError("no-repository", `${directory} is not in a git repository.`, "Open one, or run git init.");
  }
  return {
    git: workTree ? git.with({ directory: resolve(workTree) }) : git,
    workTree: workTree ? resolve(workTree) : undefined,
    commonDirectory: resolve(directory, commonDirectory),
    shallow: shallow === "true",
  };
}

export function requireWorkTree({ workTree, git }: Repository, remedy = "Run this in a checkout."): string {
  if (workTree === undefined) throw new PremergeError("no-work-tree", `${git.directory} has no work tree.`, remedy);
  return workTree;
}

/** The SHA of the commit that a user-supplied revision names. */
export function resolveCommit(git: Git, revision: string): Promise<string | undefined> {
  return git.answer(["rev-parse", "--verify", "--quiet", "--end-of-options", `${revision}^{commit}`]);
}

export async function requireHead(git: Git): Promise<string> {
  const head = await resolveCommit(git, "HEAD");
  if (!head) throw new PremergeError("no-commits", "This branch has no commits yet.", "Make a first commit.");
  return head;
}

/** Undefined when HEAD is detached. */
export async function currentBranch(git: Git): Promise<string | undefined> {
  return (await git.answer(["symbolic-ref", "--quiet", "HEAD"]))?.replace(/^refs\/heads\//, "");
}

export async function mergeBase(repository: Repository, base: { name: string; sha: string }, head: string) {
  const sha = base.sha === head ? head : await repository.git.answer(["merge-base", base.sha, head]);
  if (sha) return sha;
  if (repository.shallow) {
    const problem = `This shallow clone lacks the commit where the branch left ${base.name}.`;
    throw new PremergeError("shallow", problem, "Run git fetch --unshallow.");
  }
  throw new PremergeError("no-base", `The branch shares no history with ${base.name}.`, "Choose another base.");
}

import { existsSync } from "node:fs";
import { copyFile, mkdir, writeFile } from "node:fs/promises";
import { join } from "node:path";
import type { Git } from "./git";
import type { Repository } from "./repository";

// A relative hooks path would run the checked-out commit's own scripts. The rest belongs to the user's checkout.
const SETTINGS = {
  "core.hooksPath": "/dev/null",
  "core.fsmonitor": "false",
  "core.sparseCheckout": "false",
  "core.splitIndex": "false",
  "submodule.recurse": "false",
};

/**
 * A commit checked out in a throwaway repository that borrows the objects of the user's. Unlike `git worktree add`, it
 * shares no configuration, hooks or refs, so a setup script that installs hooks cannot reach the user's repository.
 */
export class ScratchTree {
  private constructor(
    private readonly source: Repository,
    readonly directory: string,
  ) {}

  static async create(source: Repository, sha: string, directory: string): Promise<ScratchTree> {
    const own = (path: string) => join(directory, ".git", path);
    const theirs = (path: string) => join(source.commonDirectory, path);
    await mkdir(directory, { recursive: true });
    const format = `--object-format=${sha.length > 40 ? "sha256" : "sha1"}`;
    const git = source.git.with({ directory });
    await git.text(["init", "--quiet", format]);
    await writeFile(own("objects/info/alternates"), `${theirs("objects")}\n`);
    if (source.shallow) await copyFile(theirs("shallow"), own("shallow"));
    // Some builds take their version from the tags.
    const tags = await source.git.text(["for-each-ref", "--format=%(objectname) %(refname)", "refs/tags"]);
    if (tags !== "" && !existsSync(own("reftable"))) await writeFile(own("packed-refs"), tags);
    await git.text(["update-ref", "--no-deref", "HEAD", sha], { env: settings() });
    const tree = new ScratchTree(source, directory);
    await tree.write(["read-tree", "--reset", "-u", sha]);
    return tree;
  }

  /** Makes some paths as they are at a commit, deleting those that it lacks. Each must be on one of the two sides. */
  async take(sha: string, paths: readonly string[]): Promise<void> {
    if (paths.length === 0) return;
    const options = ["--staged", "--worktree", "--pathspec-from-file=-", "--pathspec-file-nul"];
    await this.write(["restore", `--source=${sha}`, ...options], paths.join("\0"));
  }

  /** The user's repository writes the files, so that its filters apply and a partial clone fetches what it lacks. */
  private async write(args: string[], input?: string): Promise<void> {
    const env = {
      ...settings(),
      GIT_DIR: this.source.commonDirectory,
      GIT_WORK_TREE: this.directory,
      GIT_INDEX_FILE: join(this.directory, ".git", "index"),
      GIT_LITERAL_PATHSPECS: "1",
    };
    await this.source.git.with({ directory: this.directory }).text(args, { env, input });
  }
}

/** `SETTINGS` as variables, after any that the user passes to git in the same way. */
function settings(): Record<string, string> {
  const first = Number(process.env.GIT_CONFIG_COUNT ?? 0);
  const variables = Object.entries(SETTINGS).flatMap(([key, value], index) => [
    [`GIT_CONFIG_KEY_${first + index}`, key] as const,
    [`GIT_CONFIG_VALUE_${first + index}`, value] as const,
  ]);
  return { ...Object.fromEntries(variables), GIT_CONFIG_COUNT: String(first + Object.keys(SETTINGS).length) };
}

export function filesAt(git: Git, sha: string): Promise<string[]> {
  return git.fields(["ls-tree", "-r", "-z", "--name-only", "--full-tree", sha]);
}

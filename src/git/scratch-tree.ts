import { existsSync } from "node:fs";
import { copyFile, mkdir, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { codeOf } from "../errors";
import { removeAll } from "../store/folders";
import type { Git } from "./git";
import type { Repository } from "./repository";

// A relative hooks path would run the checked-out commit's own scripts. The rest belongs to the user's checkout.
const SETTINGS = {
  "core.hooksPath": "/dev/null",
  "core.fsmonitor": "false",
  "core.ignoreStat": "false",
  "core.sparseCheckout": "false",
  "core.splitIndex": "false",
  "submodule.recurse": "false",
};

/**
 * A folder that holds one commit after another, as a repository that borrows the objects of the user's. Unlike
 * `git worktree add`, it shares no configuration, hooks or refs, so a setup script cannot reach the user's repository.
 */
export class ScratchTree {
  constructor(
    private readonly source: Repository,
    readonly directory: string,
  ) {}

  /** Makes the tracked files those of a commit, and writes only the ones that differ. Untracked files stay. */
  async checkOut(sha: string): Promise<void> {
    try {
      await this.switchTo(sha);
    } catch (error) {
      if (codeOf(error) === "cancelled") throw error;
      // A crash or a test can leave anything behind.
      await removeAll(this.directory);
      await this.switchTo(sha);
    }
  }

  private async switchTo(sha: string): Promise<void> {
    const { source, directory } = this;
    const own = (path: string) => join(directory, ".git", path);
    const theirs = (path: string) => join(source.commonDirectory, path);
    if (!existsSync(own("index"))) {
      await removeAll(directory);
      await mkdir(directory, { recursive: true });
      const format = `--object-format=${sha.length > 40 ? "sha256" : "sha1"}`;
      const env = { GIT_DEFAULT_REF_FORMAT: "files" };
      await source.git.with({ directory }).text(["init", "--quiet", format], { env });
    }
    await writeFile(own("objects/info/alternates"), `${theirs("objects")}\n`);
    await writeFile(own("HEAD"), `${sha}\n`);
    await (source.shallow ? copyFile(theirs("shallow"), own("shallow")) : removeAll(own("shallow")));
    // Some builds take their version from the tags.
    const tags = await source.git.text(["for-each-ref", "--format=%(objectname) %(refname)", "refs/tags"]);
    await writeFile(own("packed-refs"), tags);
    // The user's repository writes the files, so that its filters apply and a partial clone fetches what it lacks.
    const env = {
      ...settings(),
      GIT_DIR: source.commonDirectory,
      GIT_WORK_TREE: directory,
      GIT_INDEX_FILE: own("index"),
    };
    await source.git.with({ directory }).text(["read-tree", "--reset", "-u", sha], { env });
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

/** The object id of each file of a commit, by path. */
export async function filesAt(git: Git, sha: string): Promise<Map<string, string>> {
  const rows = await git.fields(["ls-tree", "-r", "-z", "--full-tree", sha]);
  return new Map(rows.map((row) => [row.slice(row.indexOf("\t") + 1), row.split(/[ \t]/, 3)[2] ?? ""]));
}

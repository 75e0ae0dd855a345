import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { delimiter, join } from "node:path";
import { condaPackage } from "../../scripts/lib/conda";
import { cloneChecking, cloneWithBranch, statusOf } from "../check/support";
import { premerge } from "../support/cli";
import { TestRepository } from "../support/repository";
import { temporaryFolder } from "../support/temporary";

const OLD_GIT = condaPackage("git", "2.34.1");
const LINES = [..."abcdefgh"].map((line) => `${line}\n`).join("");

describe("git 2.34, which Ubuntu 22.04 ships", () => {
  const env = { PATH: join(OLD_GIT.prefix, "bin") + delimiter + process.env.PATH };
  const run = ({ root }, ...args) => premerge(root, args, env);

  before(function () {
    this.timeout(600_000);
    OLD_GIT.install();
    assert.match(execFileSync("git", ["--version"], { env, encoding: "utf8" }), /2\.34/);
  });

  it("checks a branch that is behind, and rebases it with its base in another worktree", async () => {
    const edit = { "old.txt": LINES.replace("a", "mine") };
    const clone = cloneChecking([{ name: "Tests", run: "true" }], edit, { "old.txt": LINES });
    const remote = new TestRepository(clone.git("remote", "get-url", "origin").replace("file://", ""));
    const tip = remote.commit({ "old.txt": null, "new.txt": LINES.replace("h", "theirs") });
    clone.git("worktree", "add", "--quiet", join(temporaryFolder(), "main"), "main");
    const behind = await run(clone, "check", "--yes");
    assert.equal(behind.code, 0, behind.stderr);
    assert.match(behind.stdout, /1 commit behind origin\/main\. It merges cleanly/);
    assert.equal((await run(clone, "check", "--yes", "--rebase")).code, 0);
    assert.deepEqual(clone.git("rev-parse", "HEAD^", "main").split("\n"), [tip, tip]);
  });

  it("names conflicts, and leaves the tree alone", async () => {
    const { clone, remote } = cloneWithBranch();
    remote.commit({ "a.ts": "theirs\n" });
    for (const command of [["rebase-check"], ["rebase", "--yes"]]) {
      const { code, stdout } = await run(clone, ...command);
      assert.deepEqual([code, statusOf(clone), clone.read("a.ts")], [1, "", "new\n"]);
      assert.match(stdout, /conflicts.*1 file[^]*a\.ts/);
    }
  });

  it("finds an edit in a merge commit", async () => {
    const { clone, remote } = cloneWithBranch();
    remote.commit({ "c.ts": "" });
    clone.git("pull", "--quiet", "--no-rebase", "--no-commit", "origin", "main");
    clone.commit({ "fix.ts": "fix\n" }, "Merge");
    remote.commit({ "d.ts": "" });
    assert.match((await run(clone, "rebase", "--yes")).stdout, /only in a merge commit[^]*fix\.ts/);
  });
});

import assert from "node:assert/strict";
import { appendFileSync, existsSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { Git } from "../../src/git/git";
import { checkOutPullRequest } from "../../src/git/pull-checkout";
import { fetchPullCommits } from "../../src/git/pull-refs";
import { useStandIn } from "../support/github";
import { TestRepository } from "../support/repository";
import { temporaryFolder } from "../support/temporary";

describe("checking out a pull request", () => {
  const standIn = useStandIn();
  let repository, clone;
  beforeEach(() => {
    repository = standIn.github.addRepository("acme/shop", { ".gitignore": "local.env\n" });
    clone = repository.clone("--single-branch");
  });

  const checkOut = ({ number, branch, fork }) =>
    checkOutPullRequest(new Git(clone.root), "origin", { number, headBranch: branch, onRemote: fork === undefined });
  const position = () => [clone.git("branch", "--show-current"), clone.git("rev-parse", "HEAD")];

  it("uses its own branch, and moves that forward later", async () => {
    const pull = repository.openPullRequest({ branch: "fix" });
    await checkOut(pull);
    pull.push({ "a.txt": "a\n" });
    await checkOut(pull);
    assert.deepEqual(position(), ["fix", pull.headRefOid]);
    assert.equal(clone.git("config", "branch.fix.merge"), "refs/heads/fix");
  });

  it("gives a name of its own to a fork's main, and to a branch that is named like an option", async () => {
    for (const fields of [{ branch: "main", fork: null }, { branch: "-f" }]) {
      const pull = repository.openPullRequest(fields);
      await checkOut(pull);
      assert.deepEqual(position(), [`pr/${pull.number}`, pull.headRefOid]);
    }
    assert.equal(clone.git("rev-parse", "main"), repository.tip("main"));
  });

  it("keeps local commits", async () => {
    const pull = repository.openPullRequest({ branch: "fix" });
    await checkOut(pull);
    const own = clone.commit({ "mine.txt": "mine\n" });
    pull.push({ "a.txt": "a\n" });
    assert.equal((await checkOut(pull)).diverged, true);
    assert.deepEqual(position(), ["fix", own]);
  });

  it("follows the author's force-push, and keeps the replaced commits", async () => {
    for (const fields of [{ branch: "fix" }, { branch: "theirs", fork: null }]) {
      const pull = repository.openPullRequest(fields);
      const { branch } = await checkOut(pull);
      const old = pull.headRefOid;
      pull.headRefOid = repository.tip("main");
      pull.push({ "a.txt": "again\n" });
      // The sidebar has usually fetched by then.
      await fetchPullCommits(new Git(clone.root), "origin", [{ ...pull, headSha: pull.headRefOid, baseSha: old }]);
      const { diverged, backup } = await checkOut(pull);
      assert.deepEqual([diverged, position(), clone.git("rev-parse", backup)], [false, [branch, pull.headRefOid], old]);
    }
  });

  it("leaves a branch alone that another worktree has checked out or is rebasing", async () => {
    const pull = repository.openPullRequest({ branch: "fix" });
    await checkOut(pull);
    const old = pull.headRefOid;
    clone.git("switch", "--quiet", "main");
    const other = new TestRepository(join(temporaryFolder(), "other"));
    clone.git("worktree", "add", "--quiet", other.root, "fix");
    pull.push({ "a.txt": "a\n" });
    await assert.rejects(checkOut(pull), /fix is checked out in .*other\./);
    assert.throws(() => other.git("rebase", "--exec", "false", "main"));
    await assert.rejects(checkOut(pull), /fix is checked out in .*other\./);
    assert.equal(clone.git("rev-parse", "fix"), old);
  });

  it("orphans no commit of a detached HEAD", async () => {
    const pull = repository.openPullRequest({ branch: "fix" });
    clone.git("switch", "--quiet", "--detach");
    const own = clone.commit({ "mine.txt": "mine\n" });
    await assert.rejects(checkOut(pull), new RegExp(`1 commit on no branch.*${own.slice(0, 7)}`));
    clone.git("branch", "kept");
    assert.equal((await checkOut(pull)).branch, "fix");
  });

  it("runs no hook, since the pull request may bring its own", async () => {
    const pull = repository.openPullRequest({ branch: "fix" });
    for (const name of ["post-checkout", "reference-transaction"]) {
      writeFileSync(join(clone.root, ".git/hooks", name), "#!/bin/sh\ntouch .git/ran\n", { mode: 0o755 });
    }
    await checkOut(pull);
    assert.ok(!existsSync(join(clone.root, ".git/ran")));
  });

  it("takes back a checkout that a filter cut short", async () => {
    const pull = repository.openPullRequest({ files: { ".gitignore": "", "a.txt": "a\n", "z.bin": "z\n" } });
    clone.write({ ".git/info/attributes": "*.bin filter=big\n" });
    appendFileSync(join(clone.root, ".git/config"), '[filter "big"]\nclean = cat\nsmudge = false\nrequired = true\n');
    await assert.rejects(checkOut(pull), /The checkout failed: .*Nothing was changed/);
    assert.deepEqual([position()[0], clone.git("status", "--porcelain")], ["main", ""]);
  });

  it("refuses a dirty tree, and never overwrites an ignored file", async () => {
    const pull = repository.openPullRequest({ files: { "local.env": "theirs\n" } });
    clone.write({ "notes.txt": "mine\n", "local.env": "mine\n" });
    await assert.rejects(checkOut(pull), { code: "dirty", message: /notes\.txt/ });
    clone.write({ "notes.txt": null });
    await assert.rejects(checkOut(pull), { code: "dirty", message: /overwrite 1 file.*local\.env/ });
    assert.deepEqual([position()[0], clone.read("local.env")], ["main", "mine\n"]);
  });
});

import assert from "node:assert/strict";
import { Git } from "../../src/git/git";
import { findBranchPullRequest } from "../../src/github/branch-pull-request";
import { requireGitHubLocation } from "../../src/github/locate";
import { readerOf, useStandIn } from "../support/github";

describe("a branch's pull request", () => {
  const standIn = useStandIn();
  let repository;
  beforeEach(() => {
    repository = standIn.github.addRepository("acme/shop", { "README.md": "Shop\n" });
  });

  async function numberFor(clone, branch) {
    const git = new Git(clone.root);
    const location = await requireGitHubLocation(git);
    return (await findBranchPullRequest(await readerOf(repository), git, location, branch))?.number;
  }

  it("is the open one from the clone's own fork, when others used the same branch name", async () => {
    const fork = repository.fork("maintainer/shop");
    repository.openPullRequest({ branch: "fix", fork }).merge();
    repository.openPullRequest({ branch: "fix", fork: "contributor/shop" });
    const own = repository.openPullRequest({ branch: "fix", fork, files: { "a.txt": "a\n" } });
    const clone = fork.clone();
    repository.attach(clone, "upstream");
    clone.git("checkout", "--quiet", "fix");
    clone.commit({ "b.txt": "not pushed yet\n" });
    assert.equal(await numberFor(clone, "fix"), own.number);
  });

  it("is a merged one only until the branch moves on", async () => {
    repository.openPullRequest({ branch: "fix" }).merge();
    const clone = repository.clone("--branch=fix");
    assert.equal(await numberFor(clone, "fix"), 1);
    clone.commit({ "b.txt": "new work\n" });
    assert.equal(await numberFor(clone, "fix"), undefined);
  });

  it("is not that of the branch which a new one started from", async () => {
    repository.openPullRequest({ branch: "first" });
    const clone = repository.clone();
    clone.git("checkout", "--quiet", "-b", "second", "origin/first");
    clone.commit({ "b.txt": "stacked\n" });
    assert.equal(await numberFor(clone, "second"), undefined);
  });

  it("is the one whose head ref the branch tracks", async () => {
    repository.openPullRequest({ fork: null });
    const clone = repository.clone();
    clone.git("fetch", "--quiet", "origin", "refs/pull/1/head:theirs");
    clone.git("config", "branch.theirs.merge", "refs/pull/1/head");
    assert.equal(await numberFor(clone, "theirs"), 1);
  });

  it("follows a push made with git", async () => {
    const pull = repository.openPullRequest({ branch: "fix" });
    const clone = repository.clone("--branch=fix");
    const sha = clone.commit({ "b.txt": "more\n" });
    clone.git("push", "--quiet");
    assert.equal(await numberFor(clone, "fix"), 1);
    assert.equal(pull.headRefOid, sha);
  });
});

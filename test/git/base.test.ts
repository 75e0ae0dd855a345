import assert from "node:assert/strict";
import { resolveBase, stackedWarning } from "../../src/git/base";
import { adoptChosenBases, storeChosenBase } from "../../src/git/base-choice";
import { Git } from "../../src/git/git";
import { commitsBetween } from "../../src/git/history";
import { readRefs } from "../../src/git/refs";
import { openRepository } from "../../src/git/repository";
import { TestRepository } from "../support/repository";

const baseOf = async ({ root }, hints = {}) => (await resolveBase(await openRepository(root), hints)).name;

/** A clone on a new branch, of a remote with the given default branch and a `release` branch. */
function cloneWith(trunk, files = {}) {
  const origin = TestRepository.empty();
  origin.commit(files);
  origin.git("branch", "--move", trunk);
  origin.git("branch", "release");
  const clone = origin.clone();
  clone.git("checkout", "--quiet", "-b", "feature");
  return clone;
}

describe("base resolution", () => {
  it("prefers the user's choice, then the pull request's base, then the configuration", async () => {
    const clone = cloneWith("main", { ".premerge.yaml": "\ufeffbase: release\r\n" });
    assert.equal(await baseOf(clone, { chosen: "main", pullRequestBase: "release" }), "origin/main");
    assert.equal(await baseOf(clone, { pullRequestBase: "main" }), "origin/main");
    assert.equal(await baseOf(clone), "origin/release");
  });

  it("finds a chosen branch that exists only on the remote", async () => {
    assert.equal(await baseOf(cloneWith("main"), { chosen: "release" }), "origin/release");
  });

  it("discovers a default branch of any name, and ignores the branch's own configuration", async () => {
    const clone = cloneWith("trunk");
    clone.git("branch", "main");
    clone.commit({ ".premerge.yml": "base: release\n" });
    assert.equal(await baseOf(clone), "origin/trunk");
  });

  it("takes a remote's trunk over the local one when no default is recorded", async () => {
    const clone = cloneWith("master");
    clone.git("remote", "set-head", "origin", "--delete");
    assert.equal(await baseOf(clone), "origin/master");
    clone.git("remote", "remove", "origin");
    assert.equal(await baseOf(clone), "master");
  });

  it("takes upstream over origin, though only origin's default is recorded", async () => {
    for (const trunk of ["main", "develop"]) {
      const clone = cloneWith(trunk);
      clone.git("remote", "add", "--fetch", "upstream", clone.git("remote", "get-url", "origin"));
      clone.git("remote", "set-head", "upstream", "--delete");
      assert.equal(await baseOf(clone), `upstream/${trunk}`);
    }
  });

  it("never takes the remote of a contributor whose branch is checked out", async () => {
    const clone = cloneWith("main");
    clone.git("remote", "add", "--fetch", "contributor", clone.clone("--mirror").root);
    clone.git("switch", "--quiet", "--create", "theirs", "--track", "contributor/feature");
    assert.equal(await baseOf(clone), "origin/main");
    clone.git("remote", "rename", "origin", "company");
    assert.equal(await baseOf(clone), "company/main");
    clone.git("remote", "remove", "company");
    assert.equal(await baseOf(clone), "main");
  });

  it("reads a chosen name as the copy that the branch started from", async () => {
    const clone = cloneWith("main");
    const chosen = { chosen: "main" };
    const moveMain = (message) =>
      clone.git("branch", "-f", "main", clone.git("commit-tree", "-p", "main", "-m", message, "HEAD^{tree}"));
    moveMain("Unpushed");
    assert.equal(await baseOf(clone, chosen), "main");
    clone.git("update-ref", "refs/remotes/origin/main", clone.commit({ a: "1" }));
    assert.equal(await baseOf(clone, chosen), "origin/main");
    clone.git("reset", "--quiet", "--hard", "main");
    assert.equal(await baseOf(clone, chosen), "main");
    clone.git("branch", "--force", "main", "main^");
    assert.equal(await baseOf(clone, chosen), "origin/main");
    assert.equal(await baseOf(clone, { chosen: "heads/main" }), "heads/main");
  });

  it("keeps a choice through a rename of the branch, and forgets it with the branch", async () => {
    const clone = cloneWith("main");
    await storeChosenBase(new Git(clone.root), "release");
    clone.git("branch", "--move", "Fix.1");
    assert.equal(await baseOf(clone, { pullRequestBase: "main" }), "origin/release");
    assert.equal(await baseOf(clone, { chosen: "main" }), "origin/main");
    clone.git("switch", "--quiet", "main");
    assert.equal(await baseOf(clone, { head: "Fix.1" }), "origin/release");
    clone.git("branch", "--delete", "Fix.1");
    clone.git("switch", "--quiet", "--create", "Fix.1");
    assert.equal(await baseOf(clone), "origin/main");
  });

  it("adopts the choices that the editor kept, for branches that still exist", async () => {
    const clone = cloneWith("main");
    await adoptChosenBases(new Git(clone.root), new Map(Object.entries({ feature: "release", gone: "release" })));
    assert.equal(clone.git("config", "--get-regexp", "premergebase"), "branch.feature.premergebase release");
  });

  it("names a configured base that the clone lacks", async () => {
    await assert.rejects(baseOf(cloneWith("main", { ".premerge.yml": "base: next\n" })), /configured base "next"/);
  });

  it("warns when the branch is stacked on another", async () => {
    const stacked = TestRepository.withBranch({}, { a: "1" });
    stacked.git("checkout", "--quiet", "-b", "second");
    const head = stacked.commit({ b: "2" });
    const repository = await openRepository(stacked.root);
    const warningFor = async (hints) => {
      const base = await resolveBase(repository, hints);
      return stackedWarning(await readRefs(repository.git), base, await commitsBetween(repository.git, base.sha, head));
    };
    assert.match(await warningFor({}), /stacked on feature/);
    assert.equal(await warningFor({ chosen: "feature" }), undefined);
  });
});

import assert from "node:assert/strict";
import { resolveBase, stackedWarning } from "../../src/git/base";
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
    assert.equal(await baseOf(clone, { chosen: "main", pullRequestBase: "release" }), "main");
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

  it("falls back to a local trunk, then to a remote one", async () => {
    const clone = cloneWith("master");
    clone.git("remote", "set-head", "origin", "--delete");
    assert.equal(await baseOf(clone), "master");
    clone.git("branch", "--delete", "master");
    assert.equal(await baseOf(clone), "origin/master");
  });

  it("takes upstream over origin", async () => {
    const clone = cloneWith("main");
    clone.git("remote", "add", "--fetch", "upstream", clone.git("remote", "get-url", "origin"));
    clone.git("remote", "set-head", "upstream", "--auto");
    assert.equal(await baseOf(clone), "upstream/main");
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

import assert from "node:assert/strict";
import { Git } from "../../src/git/git";
import { checkOutPullRequest } from "../../src/git/pull-checkout";
import { useStandIn } from "../support/github";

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

  it("refuses a dirty tree, and never overwrites an ignored file", async () => {
    const pull = repository.openPullRequest({ files: { "local.env": "theirs\n" } });
    clone.write({ "notes.txt": "mine\n", "local.env": "mine\n" });
    await assert.rejects(checkOut(pull), { code: "dirty", message: /notes\.txt/ });
    clone.write({ "notes.txt": null });
    await assert.rejects(checkOut(pull), { code: "git-failed" });
    assert.deepEqual([position()[0], clone.read("local.env")], ["main", "mine\n"]);
  });
});

import assert from "node:assert/strict";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { preflight } from "../../src/check/preflight";
import { openRepository } from "../../src/git/repository";
import { TestRepository } from "../support/repository";
import { temporaryFolder } from "../support/temporary";
import { cloneWithBranch } from "./support";

const problemOf = async ({ root }, hints = {}) => preflight(await openRepository(root), hints);

function startConflicting(clone, operation) {
  clone.git("checkout", "--quiet", "main");
  clone.commit({ "a.ts": "theirs\n" });
  clone.git("checkout", "--quiet", "feature");
  assert.throws(() => clone.git(operation, "main"));
}

describe("preflight", () => {
  it("passes a clean feature branch", async () => {
    assert.equal(await problemOf(cloneWithBranch().clone), undefined);
  });

  for (const [name, code, prepare] of [
    ["the base branch", "on-base", (clone) => clone.git("checkout", "main")],
    ["the base branch, before its dirt", "on-base", (clone) => clone.git("checkout", "main") + clone.write({ x: "" })],
    ["a detached HEAD", "detached", (clone) => clone.git("checkout", "--detach")],
    ["a rebase under way", "operation-under-way", (clone) => startConflicting(clone, "rebase")],
    ["a merge under way", "operation-under-way", (clone) => startConflicting(clone, "merge")],
    ["a cherry-pick under way", "operation-under-way", (clone) => startConflicting(clone, "cherry-pick")],
  ]) {
    it(`stops on ${name}`, async () => {
      const { clone } = cloneWithBranch();
      prepare(clone);
      assert.equal((await problemOf(clone)).code, code);
    });
  }

  it("lists modified, staged and untracked files by their exact names", async () => {
    const { clone } = cloneWithBranch();
    clone.write({ "a.ts": "edit", "b.ts": "edit", "new/naïve file.ts": "" });
    clone.git("add", "b.ts");
    assert.deepEqual((await problemOf(clone)).files, [
      { path: "a.ts", detail: "modified" },
      { path: "b.ts", detail: "staged" },
      { path: "new/naïve file.ts", detail: "untracked" },
    ]);
  });

  for (const flag of ["--assume-unchanged", "--skip-worktree"]) {
    it(`sees an edit behind ${flag}, and only an edit`, async () => {
      const { clone } = cloneWithBranch();
      clone.git("update-index", flag, "a.ts", "b.ts");
      assert.equal(await problemOf(clone), undefined);
      clone.write({ "b.ts": "edit" });
      assert.deepEqual(
        (await problemOf(clone)).files.map(({ path }) => path),
        ["b.ts"],
      );
    });
  }

  it("accepts a sparse checkout", async () => {
    const { clone } = cloneWithBranch({ "far/x.ts": "", "near/y.ts": "" });
    clone.git("sparse-checkout", "set", "near");
    assert.equal(await problemOf(clone), undefined);
  });

  it("sees an edit in a submodule that the settings ignore", async () => {
    const { clone, remote } = cloneWithBranch();
    clone.git("submodule", "add", "--quiet", `file://${remote.root}`, "library");
    clone.commit();
    clone.write({ "library/a.ts": "edit" });
    assert.deepEqual((await problemOf(clone)).files, [{ path: "library", detail: "modified" }]);
  });

  it("judges each linked worktree alone", async () => {
    const { clone } = cloneWithBranch();
    const linked = new TestRepository(join(temporaryFolder(), "linked"));
    clone.git("worktree", "add", "-b", "other", linked.root);
    startConflicting(clone, "merge");
    assert.equal(await problemOf(linked), undefined);
    assert.throws(() => linked.git("rebase", "main"));
    assert.match((await problemOf(linked)).message, /rebase/);
  });

  describe("files hidden by personal ignore rules", () => {
    const base = { ".gitignore": "shared.ts\n", "api/package.json": "{}", "web/package.json": "{}" };
    const cloneIgnoring = (rules, files) => {
      const { clone } = cloneWithBranch(base, { "api/src/a.ts": "new" });
      clone.write({ ".git/info/exclude": rules, ...files });
      return clone;
    };

    it("names the file and the rule in .git/info/exclude", async () => {
      const problem = await problemOf(cloneIgnoring("# mine\n*.local.ts\n", { "api/lib/é x.local.ts": "" }));
      assert.equal(problem.code, "hidden-source");
      assert.deepEqual(problem.files, [
        { path: "api/lib/é x.local.ts", detail: "ignored by .git/info/exclude:2: *.local.ts" },
      ]);
    });

    it("counts core.excludesFile, even one named .gitignore, and build files", async () => {
      const clone = cloneIgnoring("", { "api/build.gradle": "" });
      const personal = join(temporaryFolder(), ".gitignore");
      writeFileSync(personal, "*.gradle\n");
      clone.git("config", "core.excludesFile", personal);
      assert.deepEqual((await problemOf(clone)).files, [
        { path: "api/build.gradle", detail: `ignored by ${personal}:1: *.gradle` },
      ]);
    });

    for (const [name, rules, path] of [
      ["in a module that the branch left alone", "x.ts", "web/x.ts"],
      ["that .gitignore ignores too", "shared.ts", "api/shared.ts"],
      ["in a folder that is ignored whole", "scratch/", "api/scratch/x.ts"],
      ["that is editor litter", ".#*", "api/src/.#a.ts"],
      ["that is no source", "*.txt", "api/notes.txt"],
    ]) {
      it(`allows one ${name}`, async () => {
        assert.equal(await problemOf(cloneIgnoring(rules, { [path]: "" })), undefined);
      });
    }
  });
});

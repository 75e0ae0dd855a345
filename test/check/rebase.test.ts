import assert from "node:assert/strict";
import { spawn, spawnSync } from "node:child_process";
import { appendFileSync, chmodSync, existsSync } from "node:fs";
import { join } from "node:path";
import { rebaseOntoBase } from "../../src/check/rebase";
import { CLI_PATH } from "../support/cli";
import { until } from "../support/processes";
import { TestRepository } from "../support/repository";
import { temporaryFolder } from "../support/temporary";
import { cloneWithBranch, contextOf, statusOf } from "./support";

async function rebase(clone, { confirmed = true, ...options } = {}) {
  const context = await contextOf(clone, options);
  return { ...(await rebaseOntoBase(context, confirmed)), questions: context.questions };
}

function behind(files = { "c.ts": "theirs\n" }) {
  const { clone, remote } = cloneWithBranch();
  return { clone, remote, tip: remote.commit(files, "Move on"), head: clone.git("rev-parse", "HEAD") };
}

const isRebasing = (clone) => existsSync(join(clone.root, ".git/rebase-merge"));
const stateOf = (clone) => [
  clone.git("rev-parse", "HEAD", "main", "--abbrev-ref", "HEAD"),
  statusOf(clone),
  isRebasing(clone),
];

function addHook(clone, name, script) {
  clone.write({ [`.git/hooks/${name}`]: `#!/bin/sh\n${script}\n` });
  chmodSync(join(clone.root, ".git/hooks", name), 0o755);
}

describe("the rebase", () => {
  it("fast-forwards the local base, keeps a backup and moves no other branch", async () => {
    const { clone, tip } = behind();
    clone.git("branch", "below");
    const below = clone.git("rev-parse", "below");
    const head = clone.commit({ "d.ts": "" }, "fixup! Change things");
    const { outcome, backup } = await rebase(clone);
    assert.equal(outcome, "rebased");
    assert.deepEqual(clone.git("rev-parse", "HEAD~2", "main", backup, "below").split("\n"), [tip, tip, head, below]);
  });

  it("does nothing to a branch that is up to date", async () => {
    assert.equal((await rebase(cloneWithBranch().clone)).outcome, "not-needed");
  });

  it("asks first, warning of pushed and merge commits", async () => {
    const { clone, remote } = behind();
    clone.git("pull", "--quiet", "--no-rebase", "--no-edit", "origin", "main");
    clone.git("push", "--quiet", "origin", "feature");
    remote.commit({ "e.ts": "" });
    const before = stateOf(clone);
    const { outcome, questions } = await rebase(clone, { confirmed: false });
    assert.deepEqual([outcome, stateOf(clone)], ["declined", before]);
    assert.match(questions[0].details.join("\n"), /2 pushed commits.*\n.*1 merge commit/);
  });

  it("refuses a dirty tree, also one edited while the question was open", async () => {
    const { clone, head } = behind();
    const confirm = async () => clone.write({ "b.ts": "mine" }) ?? true;
    assert.equal((await rebase(clone, { confirmed: false, confirm })).problem.code, "dirty-tree");
    assert.equal((await rebase(clone)).problem.code, "dirty-tree");
    assert.deepEqual([clone.read("b.ts"), clone.git("rev-parse", "HEAD")], ["mine", head]);
  });

  it("fast-forwards a base that is checked out in another worktree, unless work there is in the way", async () => {
    const { clone, tip, head } = behind({ "b.ts": "theirs\n" });
    const other = new TestRepository(join(temporaryFolder(), "main tree"));
    clone.git("worktree", "add", other.root, "main");
    other.write({ "b.ts": "mine\n" });
    assert.match((await rebase(clone)).problem.message, /main cannot be fast-forwarded.*main tree/);
    assert.deepEqual([other.read("b.ts"), clone.git("rev-parse", "HEAD")], ["mine\n", head]);

    other.git("checkout", "b.ts");
    assert.equal((await rebase(clone)).outcome, "rebased");
    assert.deepEqual([other.git("rev-parse", "HEAD"), other.read("b.ts"), statusOf(other)], [tip, "theirs\n", ""]);
  });

  it("stops if the local base has diverged", async () => {
    const { clone, head } = behind();
    clone.git("branch", "--force", "main", "feature");
    assert.match((await rebase(clone)).problem.message, /commits of its own/);
    assert.equal(clone.git("rev-parse", "HEAD"), head);
  });

  it("on a conflict lists the files and leaves HEAD and the tree as they were", async () => {
    const { clone, tip } = behind({ "a.ts": "theirs\n" });
    const before = stateOf(clone);
    const { problem, questions } = await rebase(clone);
    assert.deepEqual(problem.files, [{ path: "a.ts", detail: `${tip.slice(0, 7)} Move on` }]);
    assert.deepEqual([questions.map(({ id }) => id), stateOf(clone)], [["resolve"], before]);
  });

  it("leaves the conflict for a user who wants to resolve it", async () => {
    const { clone } = behind({ "a.ts": "theirs\n" });
    assert.equal((await rebase(clone, { accept: ["resolve"] })).problem.code, "operation-under-way");
    assert.ok(isRebasing(clone));
    assert.match(clone.read("a.ts"), /^<<<<<<< /);
  });

  it("reports a hook's refusal", async () => {
    const { clone } = behind();
    addHook(clone, "pre-rebase", "exit 1");
    const before = stateOf(clone);
    assert.match((await rebase(clone)).problem.message, /pre-rebase hook/);
    assert.deepEqual(stateOf(clone), before);
  });

  const IN_THE_WAY = {
    "that the base tracks": [{ ".env": "theirs" }, ".env"],
    "in a folder where the base has a file": [{ cache: "theirs" }, "cache/deep/mine"],
    "where the base has a folder": [{ "cache/theirs": "theirs" }, "cache"],
    "where the base's new name for a folder puts the branch's file": [{ lib: null, "src/c.ts": "c\n" }, "src/new.ts"],
  };
  for (const [place, [theirs, mine]] of Object.entries(IN_THE_WAY)) {
    it(`refuses to overwrite an ignored file ${place}`, async () => {
      const { clone, remote } = cloneWithBranch({ "lib/c.ts": "c\n" }, { "lib/new.ts": "new\n" });
      remote.commit(theirs);
      clone.write({ ".git/info/exclude": `/${mine}\nunrelated\n`, [mine]: "mine", unrelated: "mine" });
      const before = stateOf(clone);
      assert.deepEqual(
        (await rebase(clone)).problem.files.map(({ path }) => path),
        [mine],
      );
      assert.deepEqual([clone.read(mine), stateOf(clone)], ["mine", before]);
    });
  }

  it("refuses to delete an ignored file that the branch stopped tracking", async () => {
    const { clone } = behind();
    clone.commit({ "settings.json": "shared" });
    clone.commit({ "settings.json": null, ".gitignore": "settings.json\n" });
    clone.write({ "settings.json": "mine" });
    assert.equal((await rebase(clone)).problem.files[0].path, "settings.json");
    assert.equal(clone.read("settings.json"), "mine");
  });

  it("drops a plain merge commit, but none that holds an edit", async () => {
    for (const edit of [{}, { "fix.ts": "fix\n" }, { "c.ts": null }]) {
      const { clone, remote } = behind();
      clone.git("pull", "--quiet", "--no-rebase", "--no-commit", "origin", "main");
      clone.commit(edit, "Merge");
      remote.commit({ "e.ts": "" });
      const { problem } = await rebase(clone);
      assert.deepEqual(problem?.files.map(({ path }) => path) ?? [], Object.keys(edit));
    }
  });

  it("says that nothing was changed after a failed filter only once that is so", async () => {
    const { clone } = behind({ "b.ts": "theirs\n", "c.ts": "theirs\n", "d.log": "theirs\n", "z.bin": "data\n" });
    clone.write({ ".git/info/attributes": "*.bin filter=big\n", ".git/info/exclude": "*.log\n" });
    appendFileSync(join(clone.root, ".git/config"), '[filter "big"]\nclean = cat\nsmudge = false\nrequired = true\n');
    const before = stateOf(clone);
    assert.match((await rebase(clone)).problem.message, /nothing was changed/);
    assert.deepEqual([stateOf(clone), existsSync(join(clone.root, "d.log"))], [before, false]);
  });

  it("says what is left when files cannot be written whole, as on a full disk", () => {
    const { clone, head } = behind({ "big.txt": "a line\n".repeat(500_000) });
    const limited = ['trap "" XFSZ; ulimit -f 2000; exec "$@"', "sh", process.execPath, CLI_PATH, "rebase", "--yes"];
    const { status, stdout } = spawnSync("sh", ["-c", ...limited], { cwd: clone.root, encoding: "utf8" });
    assert.equal(status, 1);
    assert.match(stdout, /not fully undone[^]*big\.txt/);
    assert.equal(clone.git("rev-parse", "feature"), head);
  });

  it("does not abort over a file that was saved meanwhile, and says what is left", async () => {
    const { clone } = behind({ "a.ts": "theirs\n" });
    addHook(clone, "post-checkout", "echo saved meanwhile > b.ts");
    const { problem } = await rebase(clone);
    assert.match(problem.message, /not fully undone.*still under way.*refs\/premerge\/backup/);
    assert.ok(problem.files.some(({ path }) => path === "b.ts"));
    assert.equal(clone.read("b.ts"), "saved meanwhile\n");
  });

  it("runs no hook for someone else's branch", async () => {
    const { clone } = behind();
    clone.git("commit", "--quiet", "--amend", "--no-edit", "--author=Other <other@example.com>");
    for (const name of ["pre-rebase", "post-checkout", "reference-transaction"]) addHook(clone, name, "touch .git/ran");
    assert.equal((await rebase(clone)).outcome, "rebased");
    assert.ok(!existsSync(join(clone.root, ".git/ran")));
  });

  it("leaves no half-finished rebase when Premerge is killed in the middle", async () => {
    const { clone } = behind({ "a.ts": "theirs\n" });
    const before = stateOf(clone);
    addHook(clone, "post-checkout", "touch .git/begun; until [ -e .git/killed ]; do sleep 0.05; done");
    const cli = spawn(process.execPath, [CLI_PATH, "-C", clone.root, "rebase"], { stdio: "pipe" });
    await until(() => existsSync(join(clone.root, ".git/begun")));
    assert.ok(isRebasing(clone));
    await new Promise((done) => cli.once("exit", done).kill("SIGKILL"));
    clone.write({ ".git/killed": "" });
    await until(() => !isRebasing(clone));
    assert.deepEqual(stateOf(clone), before);
  });
});

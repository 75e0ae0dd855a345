import assert from "node:assert/strict";
import { readFileSync, rmSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { openRepository } from "../../src/git/repository";
import { readSnapshot } from "../../src/git/snapshot";
import { TestRepository } from "../support/repository";
import { temporaryFolder } from "../support/temporary";

async function snapshotOf(repository, { includeWorkTree = true, offline = false, base = "main" } = {}) {
  const request = { base: { name: base, sha: repository.git("rev-parse", base) }, includeWorkTree };
  const opened = await openRepository(repository.root, { offline });
  return readSnapshot(opened, { ...request, head: repository.git("rev-parse", "HEAD") });
}

/** Each file as "status path: before → after". */
async function describeFiles(repository, options = {}) {
  const side = (content) => content.text?.trim() ?? content.kind;
  const { files } = await snapshotOf(repository, options);
  const nameOf = ({ oldPath, path }) => (oldPath ? `${oldPath} to ${path}` : path);
  return files.map((file) => `${file.status} ${nameOf(file)}: ${side(file.before)} → ${side(file.after)}`).sort();
}

describe("reading a change from git", () => {
  it("lays staged, unstaged and untracked work over the commits", async () => {
    const repository = TestRepository.withBranch(
      { a: "a1", b: "b1", c: "c1", d: "d1", e: "e1", f: "f1", ".gitignore": "ignored" },
      { a: "a2", b: "b2", gone: "new", f: null, g: "f1" },
    );
    repository.write({ c: "c2" });
    repository.git("add", "c");
    repository.write({ a: "a3", b: "b1", d: null, gone: null, e: null, "moved/e": "e1", fresh: "n", ignored: "i" });
    assert.deepEqual(await describeFiles(repository), [
      "added fresh: absent → n",
      "deleted d: d1 → absent",
      "modified a: a1 → a3",
      "modified c: c1 → c2",
      "renamed e to moved/e: e1 → e1",
      "renamed f to g: f1 → f1",
    ]);
  });

  it("reads odd names exactly, whatever the user's git settings", async () => {
    const names = ["-rf", "$(touch x).ts", 'a "b"\t.ts', "line\nbreak/x.ts", "ünï 日本.ts", ":(glob)*.ts"];
    const tree = (text) => Object.fromEntries(names.map((name) => [name, text + names.indexOf(name)]));
    const repository = TestRepository.withBranch(tree("old"), tree("new"));
    const hostile = { "color.ui": "always", "diff.external": "false", "status.showUntrackedFiles": "no" };
    for (const [key, value] of Object.entries(hostile)) repository.git("config", key, value);
    repository.write({ "line\nbreak/x.ts": "new3\n\n", "un tracked": "u" });
    const expected = names.map((name, index) => `modified ${name}: old${index} → new${index}`);
    assert.deepEqual(await describeFiles(repository), ["added un tracked: absent → u", ...expected].sort());
  });

  it("gives the same text however a file was saved", async () => {
    const utf16 = Buffer.from("\ufeffcafé\r\nx", "utf16le");
    const repository = TestRepository.withBranch(
      {},
      { bom: "\ufeffcafé\r\nx", latin: Buffer.from("café\nx", "latin1"), le: utf16, be: Buffer.from(utf16).swap16() },
    );
    const { files } = await snapshotOf(repository);
    assert.deepEqual(
      files.map(({ after }) => after.text),
      Array(4).fill("café\nx"),
    );
  });

  it("reads source with a stray NUL, which git would call binary", async () => {
    const text = `// \0\n${"const a = 1;\n".repeat(20)}`;
    assert.equal((await snapshotOf(TestRepository.withBranch({}, { "a.js": text }))).files[0].after.text, text);
  });

  it("does not follow symlinks or enter submodules", async () => {
    const repository = TestRepository.withBranch({ "a.ts": "a" }, { "logo.png": "png" });
    repository.git("update-index", "--add", "--cacheinfo", `160000,${repository.git("rev-parse", "HEAD")},module`);
    repository.git("commit", "--quiet", "--message", "Add a submodule");
    repository.write({ "module/.keep": "" });
    rmSync(join(repository.root, "a.ts"));
    symlinkSync("logo.png", join(repository.root, "a.ts"));
    symlinkSync("logo.png", join(repository.root, "link.ts"));
    assert.deepEqual(await describeFiles(repository), [
      "added link.ts: absent → symlink",
      "added logo.png: absent → binary",
      "added module: absent → submodule",
      "modified a.ts: a → symlink",
    ]);
  });

  it("reads a file with merge conflicts", async () => {
    const repository = TestRepository.withBranch({ a: "base\n" }, { a: "ours\n" });
    repository.git("checkout", "--quiet", "-b", "other", "main");
    repository.commit({ a: "theirs\n" });
    repository.git("checkout", "--quiet", "feature");
    assert.throws(() => repository.git("merge", "other"));
    assert.match((await describeFiles(repository)).join(), /^modified a: base → <<<<<<< /);
  });

  it("reports what a partial clone lacks, and does not fetch it when offline", async () => {
    const origin = TestRepository.withBranch({ "a.ts": "old" }, { "a.ts": "new" });
    origin.git("config", "uploadpack.allowFilter", "true");
    const partial = origin.clone("--filter=blob:none");
    const [offline] = await describeFiles(partial, { base: "origin/main", offline: true });
    assert.equal(offline, "modified a.ts: unread → new");
    assert.deepEqual(await describeFiles(partial, { base: "origin/main" }), ["modified a.ts: old → new"]);
  });

  it("starts the same number of git processes for 2 files as for 300", async () => {
    const processesFor = async (files) => {
      const tree = (text) => Object.fromEntries(Array.from({ length: files }, (_, n) => [`d${n}/f.ts`, text + n]));
      const repository = TestRepository.withBranch(tree("old"), tree("new"));
      repository.write(tree("edited"));
      const trace = (process.env.GIT_TRACE = join(temporaryFolder(), "trace"));
      const snapshot = await snapshotOf(repository).finally(() => delete process.env.GIT_TRACE);
      assert.equal(snapshot.files.length, files);
      return readFileSync(trace, "utf8").match(/built-in: git/g).length;
    };
    assert.equal(await processesFor(300), await processesFor(2));
  });
});

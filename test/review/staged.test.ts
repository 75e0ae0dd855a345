import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { project, skipped, sound } from "../hooks/support";
import { premerge } from "../support/cli";
import { TestRepository } from "../support/repository";

const review = ({ root }) => premerge(root, ["review", "--staged", "--quiet", "--fail-on", "medium"]);
const CLEAN = { code: 0, stdout: "", stderr: "" };

describe("premerge review --staged", function () {
  this.timeout(30_000);

  it("reads the index, and leaves it as it was", async () => {
    const repository = project();
    repository.write(skipped("cart"));
    assert.deepEqual(await review(repository), CLEAN);
    repository.git("rm", "--quiet", "--cached", "test/tax.test.js");
    const index = () => readFileSync(join(repository.root, ".git/index"));
    const before = index();
    const { code, stdout } = await review(repository);
    assert.deepEqual([code, index()], [1, before]);
    assert.match(stdout, /^test\/tax\.test\.js:1: high test-removed: [^\n]+\n$/);
  });

  it("passes a first commit", async () => {
    const repository = TestRepository.empty();
    repository.write(sound("cart"));
    repository.git("add", "--all");
    assert.deepEqual(await review(repository), CLEAN);
  });

  it("leaves out what a merge brings in", async () => {
    const repository = project();
    repository.git("branch", "feature");
    repository.commit({ ...skipped("cart"), "test/binary.test.js": "\0\0\0" });
    repository.git("checkout", "--quiet", "feature");
    repository.git("merge", "--no-commit", "--no-ff", "main");
    assert.deepEqual(await review(repository), CLEAN);
    repository.write(skipped("tax"));
    repository.git("add", "--all");
    assert.match((await review(repository)).stdout, /^test\/tax\.test\.js[^\n]+\n$/);
  });
});

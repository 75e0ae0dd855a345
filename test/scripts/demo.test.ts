import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { createDemo } from "../../scripts/demo/create";
import { TestRepository } from "../support/repository";
import { temporaryFolder } from "../support/temporary";

function failingTests(demo) {
  const { status, stdout } = spawnSync(process.execPath, ["--test", "--test-reporter=tap"], { cwd: demo.root });
  assert.match(String(stdout), /^# pass [1-9]/m);
  const names = [...String(stdout).matchAll(/^ +not ok \d+ - (.*)$/gm)].map(([, name]) => name);
  assert.equal(status === 0, names.length === 0);
  return names;
}

describe("the demo repository", () => {
  let demo;
  beforeEach(() => (demo = new TestRepository(createDemo(temporaryFolder()))));

  it("is clean and green on both branches", () => {
    assert.equal(demo.git("status", "--porcelain"), "");
    assert.deepEqual(failingTests(demo), []);
    demo.git("checkout", "main");
    assert.deepEqual(failingTests(demo), []);
  });

  it("hides a real regression behind the skipped test and the relaxed assertion", () => {
    demo.git("checkout", "main", "--", "test");
    assert.deepEqual(failingTests(demo), ["accepts a decimal comma", "adds the tip before splitting"]);
  });

  it("fixes a real bug", () => {
    demo.git("checkout", "main", "--", "src");
    assert.deepEqual(failingTests(demo), ["reads thousands separators"]);
  });
});

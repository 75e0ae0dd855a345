import assert from "node:assert/strict";
import { premerge } from "../support/cli";
import { TestRepository } from "../support/repository";

const testOf = (name) => `it("${name}", () => { expect(${name}(1)).toBe(2); });\n`;
const json = async ({ root }, ...args) => JSON.parse((await premerge(root, [...args, "--format", "json"])).stdout);

describe("one base for every command", () => {
  it("sees a test that only upstream has, with or without --base main", async () => {
    const upstream = TestRepository.empty();
    upstream.commit({ "a.test.js": testOf("add") });
    const clone = upstream.clone("--bare").clone();
    const tip = upstream.commit({ "a.test.js": testOf("add") + testOf("negate") });
    clone.git("remote", "add", "--fetch", "upstream", upstream.root);
    clone.git("switch", "--quiet", "--create", "feature", "upstream/main");
    clone.commit({ "a.test.js": testOf("add") });
    for (const flags of [[], ["--base", "main"]]) {
      const { base, findings } = await json(clone, "review", ...flags);
      assert.deepEqual([base, findings.map(({ rule }) => rule)], [tip, ["test-removed"]]);
      assert.match((await premerge(clone.root, ["rebase-check", ...flags])).stdout, /up to date with upstream\/main/);
    }
  });

  it("remembers the default branch that a remote told a check, for the review", async () => {
    const upstream = TestRepository.withBranch({}, { a: "1" });
    const clone = upstream.clone("--branch=main");
    clone.git("remote", "set-head", "origin", "--delete");
    clone.git("switch", "--quiet", "--create", "mine", "origin/feature");
    await premerge(clone.root, ["rebase-check"]);
    assert.equal((await json(clone, "review")).base, upstream.git("rev-parse", "feature"));
  });

  it("never moves main onto a contributor's commit, even if told to rebase there", async () => {
    const origin = TestRepository.empty();
    const tip = origin.commit({ a: "1" });
    const [clone, fork] = [origin.clone(), origin.clone()];
    fork.git("branch", "theirs");
    fork.commit({ b: "1" });
    clone.git("remote", "add", "--fetch", "contributor", fork.root);
    clone.git("switch", "--quiet", "theirs");
    for (const flags of [[], ["--base", "contributor/main"]]) {
      assert.equal((await premerge(clone.root, ["rebase", "--yes", ...flags])).code, 0);
      assert.equal(clone.git("rev-parse", "main"), tip);
    }
  });
});

describe("a mistake in the base's configuration", () => {
  const CHECK = "check:\n  validations: [{ name: Tests, run: 'true' }]\n";
  const COMMANDS = [["review"], ["preflight"], ["rebase-check"], ["check", "--yes"], ["handoff", "--dry-run"]];
  const MISTAKES = { "a key": "bsae: main\n", "the syntax": "base: [main\n", "the base's name": "base: mian\n" };

  for (const [place, mistake] of Object.entries(MISTAKES)) {
    it(`in ${place} stops other branches, and not the one that mends it`, async () => {
      const repository = TestRepository.withBranch({ ".premerge.yml": CHECK + mistake }, { "notes.md": "1" });
      assert.equal((await premerge(repository.root, ["review"])).code, 2);
      repository.write({ ".premerge.yml": `${CHECK}base: main\n` });
      assert.equal((await premerge(repository.root, ["review"])).code, 0);
      repository.commit();
      for (const command of COMMANDS) {
        const { code, stderr } = await premerge(repository.root, command);
        assert.equal(code, 0, `${command}: ${stderr}`);
      }
    });
  }

  it("lets the mending branch neither drop the sound rules nor bring its own", async () => {
    const repository = TestRepository.withBranch(
      { ".premerge.yml": "bsae: main\nreview:\n  files: { test: [checks/*] }\n", "checks/a.js": testOf("add") },
      { ".premerge.yml": "review:\n  files: { docs: [checks/*] }\n", "checks/a.js": "" },
    );
    const { findings, warnings } = await json(repository, "review");
    assert.ok(findings.some(({ rule }) => rule === "test-removed"));
    assert.match(warnings.join(), /mends \.premerge\.yml on main, line 1/);
  });
});

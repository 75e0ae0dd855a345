import assert from "node:assert/strict";
import { chmodSync } from "node:fs";
import { join } from "node:path";
import { premerge } from "../support/cli";
import { TestRepository } from "../support/repository";
import { configOf, traceOf, tracing } from "./support";

const VARIABLES = { DEMO_TOKEN: "made-up", MYSQL_PWD: "made-up", DATABASE_URL: "made-up" };
const ALL = "DATABASE_URL DEMO_TOKEN MYSQL_PWD";
const seeing = (who) => tracing(`${who}: $(env | grep =made-up | cut -d= -f1 | sort)`);
const THEIRS = ["-c", "user.email=contributor@example.com"];

/** A branch of the user's, whose validation, hook, handoff step and gate each note the variables that they see. */
function branch() {
  const format = { name: "Format", run: `${seeing("validation")}; echo x >> a.ts`, writes: ["a.ts"], autocommit: "F" };
  const handoff = {
    steps: [{ name: "Docs", run: seeing("step") }],
    gate: { run: `${seeing("gate")}; echo []` },
  };
  const repository = TestRepository.empty();
  repository.write({ ".hooks/pre-commit": `#!/bin/sh\n${seeing("hook")}\n` });
  chmodSync(join(repository.root, ".hooks/pre-commit"), 0o755);
  repository.commit(configOf({ validations: [format] }, { handoff }));
  repository.git("checkout", "--quiet", "-b", "feature");
  repository.commit({ "a.ts": "new\n" });
  return repository;
}

async function seenByCheck(repository) {
  repository.git("config", "core.hooksPath", ".hooks");
  repository.write({ ".git/trace": "" });
  const { code, stderr } = await premerge(repository.root, ["check"], VARIABLES);
  assert.equal(code, 0, stderr);
  return traceOf(repository);
}

describe("the environment of a branch's code", () => {
  it("is whole for the user's own branch", async () => {
    assert.deepEqual(await seenByCheck(branch()), [`validation: ${ALL}`, `hook: ${ALL}`]);
  });

  it("is restricted, also in hooks, while any commit is someone else's", async () => {
    const repository = branch();
    repository.git(...THEIRS, "commit", "--allow-empty", "--message=Theirs");
    repository.commit({ "b.ts": "mine\n" });
    assert.deepEqual(await seenByCheck(repository), ["validation:", "hook:"]);
  });

  for (const [name, ...command] of [
    ["someone else amended the user's commit", ...THEIRS, "commit", "--amend", "--no-edit"],
    ["the branch was checked out from a pull request", "config", "branch.feature.merge", "refs/pull/7/head"],
  ]) {
    it(`is restricted if ${name}`, async () => {
      const repository = branch();
      repository.git(...command);
      assert.deepEqual(await seenByCheck(repository), ["validation:", "hook:"]);
    });
  }

  it("is restricted if git knows no user", async () => {
    const repository = branch();
    await premerge(repository.root, ["check"], { ...VARIABLES, GIT_CONFIG_GLOBAL: "/dev/null" });
    assert.deepEqual(traceOf(repository), ["validation:"]);
  });

  it("holds the variables that the user names", async () => {
    const repository = branch();
    repository.git(...THEIRS, "commit", "--allow-empty", "--message=Theirs");
    repository.git("config", "--add", "premerge.passEnv", "DATABASE_URL");
    assert.deepEqual(await seenByCheck(repository), ["validation: DATABASE_URL", "hook: DATABASE_URL"]);
  });

  it("is restricted in a handoff's steps and gate", async () => {
    const repository = branch();
    repository.git(...THEIRS, "commit", "--allow-empty", "--message=Theirs");
    const { stdout } = await premerge(repository.root, ["handoff", "--dry-run"]);
    repository.write({ ".git/draft.md": stdout.replace(/\[Fill in:[^\]]*\]/g, "Done.") });
    await premerge(repository.root, ["handoff", "--body-file", ".git/draft.md", "--yes"], VARIABLES);
    assert.deepEqual(traceOf(repository), ["step:", "gate:"]);
  });
});

import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { existsSync } from "node:fs";
import { join } from "node:path";
import { CLI_PATH, premerge } from "../support/cli";
import { hasEnded, until } from "../support/processes";
import { cloneChecking, cloneWithBranch, traceOf, tracing } from "./support";

async function json({ root }, ...args) {
  const { code, stdout } = await premerge(root, [...args, "--format", "json"]);
  const output = JSON.parse(stdout);
  assert.equal(output.version, 1);
  return { code, ...output };
}

describe("premerge preflight", () => {
  it("exits 0 when clean, and 1 with one line and the files when dirty", async () => {
    const { clone } = cloneWithBranch();
    assert.deepEqual(await json(clone, "preflight"), { code: 0, version: 1, outcome: "clean" });
    clone.write({ "é \u001b[31m.ts": "" });
    const { code, stdout } = await premerge(clone.root, ["preflight"]);
    assert.deepEqual([code, stdout.split("\n").slice(1)], [1, ["  é \ufffd[31m.ts (untracked)", ""]]);
  });
});

describe("premerge rebase-check and rebase", () => {
  it("exit 1 when behind or conflicting, 0 when current, and 2 when the base cannot be fetched", async () => {
    const { clone, remote } = cloneWithBranch();
    const standing = () => json(clone, "rebase-check").then(({ code, state }) => [code, state]);
    remote.commit({ "c.ts": "" });
    assert.deepEqual(await standing(), [1, "behind"]);
    assert.equal((await json(clone, "rebase")).outcome, "rebased");
    assert.deepEqual(await standing(), [0, "up-to-date"]);

    clone.git("remote", "set-url", "origin", `${remote.root}/gone`);
    const offline = await premerge(clone.root, ["rebase-check"]);
    assert.deepEqual([offline.code, offline.stdout], [2, ""]);

    clone.git("remote", "set-url", "origin", remote.root);
    remote.commit({ "a.ts": "theirs\n" }, "Rework a");
    const { code, stdout } = await premerge(clone.root, ["rebase-check"]);
    assert.equal(code, 1);
    assert.match(stdout, /\n {2}a\.ts \(\w{7} Rework a\)/);
  });
});

describe("premerge check", () => {
  it("prints the summary and hints on stdout, and progress with the decisive lines on stderr", async () => {
    const validations = [{ name: "Tests", run: "echo 'Error: boom'; exit 1" }];
    const clone = cloneChecking({ validations, after: [{ hint: "Update the changelog." }] });
    const { code, stdout, stderr } = await premerge(clone.root, ["check"]);
    assert.equal(code, 1);
    assert.match(stdout, new RegExp(`^\\*\\*pr-check: FAIL\\*\\* — tested on \`${clone.git("rev-parse", "HEAD")}\``));
    assert.match(stdout, /\n\nUpdate the changelog\.\n$/);
    assert.match(stderr, /Tests: FAIL in .*\n {2}\| Error: boom\n {2}Log: /);
    assert.equal((await premerge(clone.root, ["summary"])).stdout, stdout);
  });

  it("passes as incomplete with a skip, unless --strict", async () => {
    const clone = cloneChecking([
      { name: "A", run: "true" },
      { name: "B", run: "false" },
    ]);
    const { code, state, incomplete, rows } = await json(clone, "check", "--skip", "B=needs a=b");
    assert.deepEqual(
      [code, state, incomplete, rows[1].note],
      [0, "PASS", ["1 skipped"], "Skipped by the user: needs a=b."],
    );
    assert.equal((await json(clone, "check", "--skip", "B=why", "--strict")).code, 1);
  });

  it("runs nothing for --plan, or for a long run without --yes", async () => {
    const clone = cloneChecking([{ name: "Slow", run: tracing("ran"), minutes: 21 }]);
    const { code, plan } = await json(clone, "check", "--plan");
    assert.deepEqual([code, plan.minutes, plan.validations[0].paths], [0, 21, ["a.ts"]]);
    const refused = await premerge(clone.root, ["check"]);
    assert.match(refused.stderr, /21 minutes\. Pass --yes/);
    assert.deepEqual([refused.code, existsSync(join(clone.root, ".git/trace"))], [2, false]);
    assert.equal((await json(clone, "check", "--yes")).state, "PASS");
  });

  it("prints no summary when a setup fails", async () => {
    const setup = [{ name: "install", run: "echo 'error: no disk'; false" }];
    const clone = cloneChecking({ setup, validations: [{ name: "Tests", needs: ["install"], run: "true" }] });
    const { code, stdout } = await premerge(clone.root, ["check"]);
    assert.equal(code, 2);
    assert.match(stdout, /Tests could not run.*\n {2}\| error: no disk/);
    assert.doesNotMatch(stdout, /pr-check/);
  });

  for (const [args, change, message] of [
    [["check", "--skip", "Tests"], undefined, /needs a name and a reason/],
    [["check"], { ".premerge.yml": "check:\n  validations:\n    - { name: A, run: x, match: '(' }" }, /line 3/],
    [["summary"], undefined, /No check has run on feature/],
  ]) {
    it(`exits 2 with one line that says ${message}`, async () => {
      const { code, stdout, stderr } = await premerge(cloneWithBranch({}, change).clone.root, args);
      assert.deepEqual([code, stdout, stderr.trimEnd().split("\n").length], [2, "", 1]);
      assert.match(stderr, message);
    });
  }

  for (const signal of ["SIGINT", "SIGKILL"]) {
    it(`after ${signal} leaves no process and a failed record, and runs again`, async () => {
      const hang = `test -e .git/trace || { sleep 600 & ${tracing("$!")}; wait; }`;
      const clone = cloneChecking([{ name: "Hang", run: hang }]);
      const cli = spawn(process.execPath, [CLI_PATH, "-C", clone.root, "check"], { stdio: "ignore" });
      await until(() => existsSync(join(clone.root, ".git/trace")) && traceOf(clone)[0]);
      await new Promise((done) => cli.once("exit", done).kill(signal));
      await until(() => hasEnded(traceOf(clone)[0]));
      const { code, rows } = await json(clone, "summary");
      assert.deepEqual([code, rows[0].result], [1, "NOT RUN"]);
      assert.equal((await json(clone, "check")).state, "PASS");
    });
  }
});

import assert from "node:assert/strict";
import { readdirSync } from "node:fs";
import { join } from "node:path";
import { premerge } from "../support/cli";
import { BLOCKING, BODY, branchWith, GATE, setFindings, useTrackers } from "./support";

describe("premerge handoff", () => {
  const start = useTrackers();

  it("prints a draft, takes it back completed, and names each outcome", async () => {
    const repository = branchWith({ to: "linear", gate: GATE });
    const { server, openIssue } = await start("linear");
    const issue = openIssue();
    const handoff = (args, env?) => premerge(repository.root, ["handoff", ...args], { ...server.env, ...env });
    const files = () => readdirSync(repository.root, { recursive: true });
    setFindings(repository, []);

    const before = files();
    const drafted = await handoff(["--dry-run"]);
    assert.equal(drafted.code, 0);
    assert.match(drafted.stdout, /^## Review Summary[^]*`_\n$/);
    assert.deepEqual(files(), before);

    const posting = ["--body-file", "draft.md"];
    repository.write({ "draft.md": drafted.stdout });
    const incomplete = await handoff([...posting, "--yes"]);
    assert.equal(incomplete.code, 1);
    assert.match(incomplete.stdout, /^Stopped: .*prompt left.*\n {2}line \d+: \[Fill in/);

    repository.write({ "draft.md": drafted.stdout.replaceAll(/\[Fill in.*/g, "None.") });
    const unattended = await handoff(posting);
    assert.equal(unattended.code, 2);
    assert.match(unattended.stderr, /premerge: stopped: .*--yes/);
    assert.deepEqual(server.writes, []);

    const posted = await handoff([...posting, "--yes"]);
    assert.deepEqual([posted.code, issue.state()], [0, "review"]);
    assert.match(posted.stdout, /^Handed off: ENG-1 .*In Review\.\n {2}https:/);
    assert.match((await handoff(posting, { PREMERGE_AUTONOMOUS: "1" })).stdout, /^Already handed off/);

    setFindings(repository, BLOCKING);
    const halted = await handoff([...posting, "--yes", "--format", "json"]);
    const { version, outcome, issue: seen, followUps } = JSON.parse(halted.stdout);
    assert.deepEqual([halted.code, version, outcome, seen.state, followUps.length], [0, 1, "halted", "In Progress", 2]);
  });

  it("needs no account, and then prints only the comment", async () => {
    const repository = branchWith();
    repository.write({ "src/draft.md": BODY });
    const { code, stdout, stderr } = await premerge(join(repository.root, "src"), [
      "handoff",
      "--body-file",
      "draft.md",
    ]);
    assert.equal(code, 0);
    assert.ok(stdout.startsWith(BODY));
    assert.match(stderr, /^Handed off/m);
  });

  it("goes by the form of --issue", async () => {
    const repository = branchWith();
    const { server, openIssue } = await start("github-issue", repository);
    const issue = openIssue();
    repository.write({ "draft.md": BODY });
    await premerge(repository.root, ["handoff", "--issue", "#1", "--body-file", "draft.md", "--yes"], server.env);
    assert.equal(issue.state(), "review");
  });

  it("drafts against the base of the branch's pull request, with its checks", async () => {
    const repository = branchWith();
    repository.git("branch", "release");
    repository.commit({ "src/tax.ts": "" }, "Add tax");
    const { server, openIssue } = await start("pull-request", repository);
    repository.git("push", "--quiet", "origin", "release");
    openIssue({ base: "release" }).item.check("unit tests", "FAILURE");
    const { stdout } = await premerge(repository.root, ["handoff", "--dry-run"], server.env);
    assert.match(stdout, /Against `origin\/release`[^]*Validation evidence[^]*unit tests/);
    assert.deepEqual(server.writes, []);
  });

  it("gives the stopped outcome in JSON when it cannot run", async () => {
    const { root } = branchWith();
    for (const [args, reason] of [
      [["--to", "linear"], "no-linear-key"],
      [["--body-file", "missing.md"], "bad-argument"],
    ]) {
      const { code, stdout, stderr } = await premerge(root, ["handoff", "--format", "json", ...args]);
      const result = JSON.parse(stdout);
      assert.deepEqual([code, result.outcome, result.reason.code], [2, "stopped", reason]);
      assert.ok(stderr.includes(result.message));
    }
  });
});

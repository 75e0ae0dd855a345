import assert from "node:assert/strict";
import { checkRebase } from "../../src/check/rebase-check";
import { summaryOf } from "../../src/check/summary";
import { TestRepository } from "../support/repository";
import { check, cloneWithBranch, configOf, contextOf, hostile, statusOf, traceOf, tracing } from "./support";

const standingOf = async (clone, options = {}) => (await checkRebase(await contextOf(clone, options))).status;
const breakRemote = (clone) => clone.git("remote", "set-url", "origin", `${clone.root}/gone`);
const PASSING = [{ name: "Tests", run: "true" }];

describe("the rebase check", () => {
  it("reports a branch that is up to date", async () => {
    const { state, base, warnings } = await standingOf(cloneWithBranch().clone);
    assert.deepEqual([state, base.name, warnings], ["up-to-date", "origin/main", []]);
  });

  it("fetches the base and changes nothing else", async () => {
    const { clone, remote } = cloneWithBranch();
    remote.commit({ "c.ts": "1" });
    remote.commit({ "c.ts": "2" });
    remote.git("tag", "v1");
    remote.git("branch", "other");
    clone.write({ "b.ts": "work in progress" });
    const others = () =>
      clone.git("for-each-ref", "--no-color").replace(/.*origin\/(main|HEAD)/g, "") + statusOf(clone);
    const before = others();
    const { state, behind } = await standingOf(clone);
    assert.deepEqual([state, behind, others()], ["behind", 2, before]);
  });

  it("gives the conflicting files with the base commits that touched them", async () => {
    const { clone, remote } = cloneWithBranch({}, { "a.ts": "ours\n", "é [1].ts": "ours\n" });
    const first = remote.commit({ "a.ts": "theirs\n" }, "Rework a");
    const second = remote.commit({ "é [1].ts": "theirs\n", "b.ts": "x" }, "Add é");
    assert.deepEqual((await standingOf(clone)).conflicts, [
      { path: "a.ts", commits: [{ sha: first, subject: "Rework a" }] },
      { path: "é [1].ts", commits: [{ sha: second, subject: "Add é" }] },
    ]);
  });

  it("with no remote, compares with the local base and warns", async () => {
    const { state, base, warnings } = await standingOf(TestRepository.withBranch({ a: "1" }, { a: "2" }));
    assert.deepEqual([state, base.name], ["up-to-date", "main"]);
    assert.match(warnings.join(), /No remote has main/);
  });

  it("never calls a base current that it could not fetch", async () => {
    const { clone } = cloneWithBranch();
    breakRemote(clone);
    const { state, stale } = await standingOf(clone);
    assert.equal(state, "unknown");
    assert.match(stale, /origin\/main could not be fetched/);
  });

  it("takes a chosen local name to mean the remote's newer branch", async () => {
    const { clone, remote } = cloneWithBranch();
    remote.commit({ "c.ts": "" });
    const { state, base } = await standingOf(clone, { hints: { chosen: "main" } });
    assert.deepEqual([state, base.name], ["behind", "origin/main"]);
  });

  it("prefers upstream in a fork", async () => {
    const { remote: upstream } = cloneWithBranch();
    const clone = hostile(upstream.clone().clone());
    clone.git("remote", "add", "upstream", upstream.root);
    clone.git("checkout", "-b", "feature");
    upstream.commit({ "c.ts": "" });
    const { base, behind } = await standingOf(clone);
    assert.deepEqual([base.name, behind], ["upstream/main", 1]);
  });

  for (const [name, base, hints] of [
    ["the pull request's base", {}, { pullRequestBase: "release" }],
    ["a chosen base", {}, { chosen: "origin/release" }],
    ["the configured base", configOf({}, { base: "release" }), {}],
    ["a profile's base", configOf({ profiles: [{ name: "p", remote: "^file:", base: "release" }] }), {}],
  ]) {
    it(`uses ${name}, not the trunk, though the clone has yet to fetch it`, async () => {
      const { clone, remote } = cloneWithBranch(base);
      remote.git("branch", "release");
      remote.commit({ "a.ts": "conflicting\n" });
      const status = await standingOf(clone, { hints });
      assert.deepEqual([status.state, status.base.name], ["up-to-date", "origin/release"]);
    });
  }

  it("warns of a stacked branch, and checks only its own commits once its base is chosen", async () => {
    const { clone } = cloneWithBranch(configOf({ validations: [{ name: "List", run: tracing("{files}") }] }));
    clone.git("checkout", "-b", "second");
    clone.commit({ "b.ts": "new\n" });
    assert.match((await standingOf(clone)).warnings.join(), /stacked on feature/);
    await check(clone, {}, { hints: { chosen: "feature" } });
    assert.deepEqual(traceOf(clone), ["./b.ts"]);
  });

  it("discovers a trunk that is not main, and offers to deepen a shallow clone", async () => {
    const remote = TestRepository.withBranch({ a: "1" }, { b: "1" });
    remote.git("checkout", "main");
    remote.git("branch", "--move", "trunk");
    remote.commit({ c: "1" });
    const clone = hostile(remote.clone("--depth=1", "--branch=feature"));
    await assert.rejects(standingOf(clone), { code: "shallow" });
    const { state, base, behind } = await standingOf(clone, { accept: ["deepen"] });
    assert.deepEqual([state, base.name, behind], ["behind", "origin/trunk", 1]);
  });

  it("says how to set a base that does not exist", async () => {
    const hints = { chosen: "--no-such:branch" };
    await assert.rejects(standingOf(cloneWithBranch().clone, { hints }), { code: "no-base" });
  });
});

describe("a check of a branch that is not up to date", () => {
  const moveOn = ({ remote }) => remote.commit({ "c.ts": "" });
  const conflict = ({ remote }) => remote.commit({ "a.ts": "theirs\n" });
  const offline = ({ clone }) => breakRemote(clone);

  for (const [name, rules, prepare, code] of [
    ["a conflict", {}, conflict, "conflict"],
    ["being behind, with require", { upToDate: "require" }, moveOn, "behind"],
    ["a failed fetch, with require", { upToDate: "require" }, offline, "stale-base"],
    ["a failed fetch, with rules from the base", { rulesFrom: "base" }, offline, "stale-base"],
    ["a stale local base, with rules from the base", { rulesFrom: "base" }, moveOn, "stale-base"],
  ]) {
    it(`stops on ${name}`, async () => {
      const repositories = cloneWithBranch(configOf({ ...rules, validations: PASSING }));
      prepare(repositories);
      assert.equal((await check(repositories.clone)).problem.code, code);
    });
  }

  for (const [prepare, note] of [
    [moveOn, /1 commit behind origin\/main/],
    [offline, /^origin\/main could not be fetched, so the branch may be behind\.$/],
  ]) {
    it(`by default goes on with a row that says ${note}`, async () => {
      const repositories = cloneWithBranch(configOf({ validations: PASSING }));
      prepare(repositories);
      const { results, row } = await check(repositories.clone);
      assert.deepEqual(results, { "Up to date": "NOT VERIFIED", Tests: "PASS" });
      assert.match(row("Up to date").note, note);
    });
  }

  it("rebases when told to, and tests the result with the rules that came with it", async () => {
    const { clone, remote } = cloneWithBranch(configOf({ rulesFrom: "base", validations: PASSING }));
    remote.commit(configOf({ rulesFrom: "base", validations: [{ name: "Newer", run: "true" }] }));
    const { results, run } = await check(clone, { rebase: "always" });
    assert.deepEqual([results, run.head], [{ Newer: "PASS" }, clone.git("rev-parse", "HEAD")]);
  });

  it("offers the rebase, and goes on without it", async () => {
    const repositories = cloneWithBranch(configOf({ validations: PASSING }));
    moveOn(repositories);
    const { questions, results } = await check(repositories.clone, { rebase: "ask" });
    assert.deepEqual([questions.map(({ id }) => id), results["Up to date"]], [["rebase"], "NOT VERIFIED"]);
  });

  it("ends with one line when the three-dot diff is empty", async () => {
    const repositories = cloneWithBranch({}, {});
    moveOn(repositories);
    assert.equal((await check(repositories.clone)).outcome, "no-changes");
  });
});

describe("a forward target", () => {
  function withTarget() {
    const target = TestRepository.empty();
    const validations = [{ name: "List", run: tracing("{files}") }];
    const { clone, remote } = cloneWithBranch(configOf({ forwardTarget: { url: target.root }, validations }));
    return { clone, target, copyBase: () => target.git("pull", "--quiet", remote.root, "main") };
  }

  it("that merges cleanly changes nothing", async () => {
    const { clone, target, copyBase } = withTarget();
    copyBase();
    target.commit({ "c.ts": "" });
    const { state, forwardTarget, base } = await standingOf(clone);
    assert.deepEqual([state, forwardTarget, base.name], ["up-to-date", "merges", "origin/main"]);
  });

  it("that conflicts stops the run with files and commits, and no rebase", async () => {
    const { clone, target, copyBase } = withTarget();
    copyBase();
    const sha = target.commit({ "a.ts": "theirs\n" }, "Diverge");
    const { problem } = await check(clone, { rebase: "always" });
    assert.match(problem.message, /conflicts with the forward target/);
    assert.deepEqual(problem.files, [{ path: "a.ts", detail: `${sha.slice(0, 7)} Diverge` }]);
  });

  for (const [name, prepare] of [
    ["cannot be fetched", (target) => target.write({ ".git": null })],
    ["lacks the branch", () => {}],
    ["shares no history", (target) => target.commit({ x: "" })],
  ]) {
    it(`that ${name} is a warning`, async () => {
      const { clone, target } = withTarget();
      prepare(target);
      const { results, warnings, run } = await check(clone);
      assert.deepEqual(results, { List: "PASS" });
      assert.match(warnings.join(), /forward target was not checked/);
      assert.match(summaryOf(run), /forward target could not be checked/);
    });
  }

  it("on which the branch sits is what it is rebased onto and compared with", async () => {
    const { clone, target, copyBase } = withTarget();
    copyBase();
    target.commit({ "only-in-target.ts": "" });
    clone.git("pull", "--quiet", "--rebase", target.root, "main");
    const tip = target.commit({ "later.ts": "" });
    const { run } = await check(clone, { rebase: "always" });
    assert.deepEqual([clone.git("rev-parse", "HEAD^"), traceOf(clone)], [tip, ["./a.ts"]]);
    assert.match(summaryOf(run), /sits on the forward target's main/);
  });
});

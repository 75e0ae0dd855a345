import assert from "node:assert/strict";
import { publishRun } from "../../src/check/publish";
import { openRepository } from "../../src/git/repository";
import { premerge } from "../support/cli";
import { FAULTS, useStandIn } from "../support/github";
import { check, configOf, hostile } from "./support";

describe("a check on a pull request", () => {
  const standIn = useStandIn();

  function openPullRequest(options = {}) {
    const files = configOf({ validations: [{ name: "Tests", run: "test ! -e broken" }] });
    const repository = standIn.github.addRepository("acme/shop", files);
    const clone = hostile(repository.clone());
    clone.git("push", "--quiet", "origin", "main:release");
    clone.git("checkout", "--quiet", "-b", "feature");
    clone.commit({ "a.ts": "" });
    clone.git("push", "--quiet", "origin", "feature");
    return { clone, pull: repository.openPullRequest({ branch: "feature", author: "maintainer", ...options }) };
  }

  const run = (clone, options = {}) => check(clone, {}, { github: standIn.github.settings, ...options });
  const publish = async (clone, { run }) => publishRun(await openRepository(clone.root), run, standIn.github.settings);
  const statuses = () => standIn.github.writes.filter(({ path }) => path.includes("/statuses/"));

  it("uses the pull request's own base", async () => {
    const hints = { chosen: undefined, pullRequestBase: undefined };
    assert.equal((await run(openPullRequest({ base: "release" }).clone, { hints })).run.base.name, "origin/release");
  });

  it("asks before running someone else's, and writes nothing", async () => {
    const { outcome, questions } = await run(openPullRequest({ author: "contributor" }).clone);
    assert.deepEqual([outcome, standIn.github.writes], ["declined", []]);
    assert.match(questions[0].message, /contributor/);
  });

  it("goes on with a warning when GitHub is down", async () => {
    const { clone } = openPullRequest();
    standIn.github.fail({ when: () => true, with: FAULTS.dropped, times: Infinity });
    const { results, warnings } = await run(clone);
    assert.deepEqual(results, { Tests: "PASS" });
    assert.match(warnings.join(), /pull request could not be read/);
  });

  it("posts one comment when two publish at once", async () => {
    const { clone, pull } = openPullRequest();
    const checked = await run(clone);
    await Promise.all([publish(clone, checked), publish(clone, checked)]);
    assert.equal(pull.comments.length, 1);
  });

  it("publishes one comment, kept current, and a status on each tested commit", async () => {
    const { clone, pull } = openPullRequest();
    pull.comment("contributor", "**pr-check: PASS**\n_Posted by Premerge check_");
    const first = await premerge(clone.root, ["check", "--publish", "--format", "json"], standIn.github.env);
    const head = clone.commit({ broken: "" });
    clone.git("push", "--quiet", "origin", "feature");
    await publish(clone, await run(clone));

    assert.deepEqual(
      statuses().map(({ path, body }) => [path.slice(-40), body.context, body.state]),
      [
        [JSON.parse(first.stdout).head, "pr-check", "success"],
        [head, "pr-check", "failure"],
      ],
    );
    assert.deepEqual(
      pull.comments.map(({ body }) => /pr-check: (\w+)/.exec(body)[1]),
      ["PASS", "FAIL"],
    );
  });

  it("refuses once the tested commit is not the head, and still prints the summary", async () => {
    const { clone } = openPullRequest();
    clone.commit({ unpushed: "" });
    const { code, stdout, stderr } = await premerge(clone.root, ["check", "--publish"], standIn.github.env);
    assert.deepEqual([code, standIn.github.writes], [2, []]);
    assert.match(stdout, /pr-check: PASS/);
    assert.match(stderr, /Push the tested commit/);
  });

  for (const applied of [false, true]) {
    for (const write of ["comments", "statuses"]) {
      it(`posts once when the write to ${write} fails ${applied ? "after" : "before"} it was applied`, async () => {
        const { clone, pull } = openPullRequest();
        const result = await run(clone);
        standIn.github.fail({ when: (it) => it.isWrite && it.path.includes(write), with: FAULTS.dropped, applied });
        await assert.rejects(publish(clone, result));
        await publish(clone, result);
        assert.deepEqual([pull.comments.length, statuses().at(-1).status], [1, 201]);
      });
    }
  }
});

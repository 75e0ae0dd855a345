import assert from "node:assert/strict";
import { readFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import { FAULTS } from "../support/github";
import {
  assertStopped,
  BLOCKING,
  BODY,
  branchWith,
  draft,
  GATE,
  person,
  run,
  setFindings,
  TRACKERS,
  useTrackers,
} from "./support";

const footer = (sha) => `_Posted by Premerge for revision \`${sha}\`_`;

for (const name of Object.keys(TRACKERS)) {
  describe(`a handoff to ${name}`, () => {
    const start = useTrackers();
    let repository, tracker, issue, head;
    const handOff = (options?) => run(repository, { ...issue.options, ...options });

    beforeEach(async () => {
      repository = branchWith({ gate: GATE });
      setFindings(repository, []);
      head = repository.git("rev-parse", "HEAD");
      tracker = await start(name, repository);
      issue = tracker.openIssue();
    });

    it("posts once for a revision, and again for a new one", async () => {
      const first = await handOff();
      assert.deepEqual([first.outcome, first.revision, issue.state()], ["handed-off", head, "review"]);
      assert.equal(first.comment.url, issue.item.comments[0].url);
      assert.equal(tracker.server.writes.length, 2);

      assert.equal((await handOff()).outcome, "already-handed-off");
      assert.equal(tracker.server.writes.length, 2);

      const next = repository.commit({ "src/cart.ts": "export const total = 3;\n" });
      assert.equal((await handOff()).outcome, "handed-off");
      assert.equal(tracker.server.writes.length, 3);
      assert.ok(issue.item.comments[1].body.includes(next));
    });

    it("halts after a handoff at one revision, leaving both comments and the issue in progress", async () => {
      await handOff();
      setFindings(repository, BLOCKING);
      const halted = await handOff();
      assert.deepEqual([halted.outcome, issue.state(), issue.item.comments.length], ["halted", "progress", 2]);
      for (const { url } of issue.followUps()) assert.ok(issue.item.comments[1].body.includes(`](${url})`));
      assert.equal(halted.followUps.length, 2);
    });

    it("updates a halt comment that is already there, and goes on", async () => {
      setFindings(repository, BLOCKING.slice(0, 1));
      await handOff();
      issue.setState("review");
      setFindings(repository, [...BLOCKING, BLOCKING[1]]);
      await handOff();
      assert.deepEqual([issue.item.comments.length, issue.followUps().length, issue.state()], [1, 2, "progress"]);
      assert.match(issue.item.comments[0].body, /Retries are missing/);
    });

    it("keeps a state that the operator set during either path", async () => {
      tracker.server.beforeRequest = ({ isWrite }) => isWrite && issue.setState("other");
      for (const [findings, outcome] of [
        [[], "handed-off"],
        [BLOCKING, "halted"],
      ]) {
        issue.setState("progress");
        setFindings(repository, findings);
        const result = await handOff();
        assert.deepEqual([result.outcome, issue.state()], [outcome, "other"]);
        assert.match(result.notes.join(), /left there/);
      }
    });

    it("writes nothing for an unexpected or unknown issue, a draft, or without consent", async () => {
      assert.equal((await draft(repository, issue.options)).outcome, "drafted");
      assertStopped(await handOff({ operator: "nobody" }), "unconfirmed", /--yes/);
      const declining = person(true, false);
      assertStopped(await handOff({ operator: declining }), "cancelled");
      assert.ok(declining.questions[1].details.includes(issue.item.url));
      assert.match(declining.questions[1].details.join("\n"), /In Progress → In Review|Draft → Ready for review/);
      assertStopped(await handOff({ issue: name === "linear" ? "ENG-404" : "404" }), "no-issue", /404/);
      issue.setState("other");
      assertStopped(await handOff(), "unexpected-state", /Canceled|Blocked|Closed/);
      assert.deepEqual(tracker.server.writes, []);
    });

    it("posts nothing if HEAD moves while it waits for consent", async () => {
      const operator = person(true, () => repository.commit({ "src/tax.ts": "" }));
      assertStopped(await handOff({ operator }), "head-moved");
      assert.deepEqual(tracker.server.writes, []);
    });

    it("ignores a marker that someone else posted, or that its own account only quoted", async () => {
      issue.item.comment("contributor", footer(head));
      issue.item.comment(null, footer(head));
      issue.item.comment("maintainer", `> ${footer(head)}\n\n- ${footer(head)}`);
      assert.equal((await handOff()).outcome, "handed-off");
      assert.equal(issue.item.comments.length, 4);
    });

    it("finds its marker on the 300th comment", async () => {
      for (let made = 1; made < 300; made++) issue.item.comment("maintainer", `Is ${head} deployed?`);
      issue.item.comment("maintainer", `Done.\r\n\r\n${footer(head)}\r\n`);
      issue.setState("review");
      assert.equal((await handOff({ body: undefined })).outcome, "already-handed-off");
    });

    it("updates the comment for a corrected draft, keeping what was added below its footer", async () => {
      await handOff();
      const [comment] = issue.item.comments;
      const before = (comment.body += "\n\nDeployed to staging.");
      const operator = person(true, true);
      const result = await handOff({ operator, body: BODY.replace("three", "-3") });
      assert.deepEqual(
        [result.outcome, result.written, operator.questions[1].yes],
        ["handed-off", ["updated the handoff comment"], "Update"],
      );
      assert.equal(issue.item.comments.length, 1);
      assert.match(comment.body, /Buy -3 items[^]*Posted by Premerge.*\n\nDeployed to staging\.$/);
      assert.equal(readFileSync(result.notes.at(-1).split(" kept in ")[1], "utf8"), before);
      await handOff({ body: BODY.replace("three", "3") });
      assert.match(comment.body, /Buy 3 items/);
    });

    it("renews the evidence with no draft, keeping edits made on the tracker", async () => {
      await handOff();
      const [comment] = issue.item.comments;
      comment.body = comment.body.replace("three", "four");
      assert.equal((await handOff()).outcome, "already-handed-off");
      setFindings(repository, [{ title: "A typo", level: "note" }]);
      assert.match((await handOff({ body: undefined })).message, /updated comment/);
      assert.match(comment.body, /Buy four items[^]*A typo/);
    });

    it("sends nothing again from another clone", async () => {
      await handOff();
      rmSync(join(repository.root, ".git/premerge"), { recursive: true });
      for (const body of [BODY, undefined]) assert.equal((await handOff({ body })).outcome, "already-handed-off");
    });

    it("says what went out when it is cancelled half-way", async () => {
      setFindings(repository, BLOCKING);
      const cancel = new AbortController();
      tracker.server.beforeRequest = ({ isWrite }) => isWrite && issue.followUps().length === 1 && cancel.abort();
      const result = await handOff({ signal: cancel.signal });
      assertStopped(result, "cancelled", /not finished.*Before it stopped, it filed (#|ENG-)2\.$/);
    });

    it("says that the comment was posted when the transition fails, and finishes on the next run", async () => {
      tracker.server.fail({ when: ({ isWrite }) => isWrite && issue.item.comments.length > 0, with: tracker.fault });
      const stopped = await handOff();
      assert.match(stopped.message, /^The comment was posted.*run it again/);
      assert.equal(stopped.comment.url, issue.item.comments[0].url);
      assert.equal((await handOff({ body: undefined })).outcome, "handed-off");
      assert.equal(issue.state(), "review");
    });
  });
}

describe("a handoff on GitHub", () => {
  const start = useTrackers();
  const halting = (options?) => {
    const repository = branchWith({ gate: GATE }, options);
    setFindings(repository, BLOCKING.slice(0, 1));
    return repository;
  };

  it("finds the issue in the branch's name, swaps configured labels, and swaps them back", async () => {
    const states = { inProgress: "status: doing", inReview: "status: review" };
    const repository = branchWith({ to: "github-issue", states, gate: GATE }, { name: "fix/1-round" });
    const { server, hosted, openIssue } = await start("github-issue", repository);
    const { item } = openIssue({ labels: ["Status: Doing", "bug"] });
    hosted.labelNames = [states.inProgress];
    setFindings(repository, []);
    await run(repository, { github: server.settings });
    assert.deepEqual(item.labels, ["bug", "status: review"]);
    setFindings(repository, BLOCKING);
    await run(repository, { github: server.settings });
    assert.deepEqual(item.labels, ["bug", "status: doing"]);
  });

  it("halts with links alone on a server without relations", async () => {
    const repository = halting();
    const { hosted, openIssue } = await start("github-issue", repository);
    hosted.hasRelations = false;
    const issue = openIssue();
    assert.equal((await run(repository, issue.options)).outcome, "halted");
    assert.ok(issue.item.comments[0].body.includes(issue.followUps()[0].url));
  });

  it("reuses a closed follow-up and a colleague's that blocks, but not a stranger's", async () => {
    const repository = halting();
    const issue = (await start("github-issue", repository)).openIssue();
    await run(repository, issue.options);
    const [followUp] = issue.followUps();
    const found = async () => (await run(repository, issue.options)).followUps[0].url;
    followUp.close();
    issue.item.blockedBy = [];
    assert.equal(await found(), followUp.url);
    followUp.author = "contributor";
    assert.equal(await found(), followUp.url);
    issue.item.blockedBy = [];
    assert.notEqual(await found(), followUp.url);
  });

  it("stops with the remedy when Issues is off or the token is wrong", async () => {
    const repository = halting();
    const { server, hosted, openIssue } = await start("pull-request", repository);
    const { options } = openIssue();
    hosted.hasIssuesEnabled = false;
    assertStopped(await run(repository, options), "github-refused", /Issues turned off/);
    server.fail({ with: FAULTS.expiredToken });
    assertStopped(await run(repository, options), "bad-token");
    assertStopped(await run(repository, { ...options, to: "github-issue" }), "no-issue");
  });

  it("finds the branch's pull request, uses its base, and says when the revision is not pushed", async () => {
    const repository = branchWith({ to: "pull-request" });
    repository.git("branch", "release");
    const { server, openIssue } = await start("pull-request", repository);
    repository.git("push", "--quiet", "origin", "release");
    const { item } = openIssue({ base: "release" });
    repository.commit({ "src/tax.ts": "" }, "Add tax");
    const operator = person(true);
    await run(repository, { github: server.settings, operator });
    assert.match(operator.questions[0].details.at(-1), /is not pushed yet/);
    assert.match(item.comments[0].body, /Add tax/);
    assert.doesNotMatch(item.comments[0].body, /Round totals/);
  });
});

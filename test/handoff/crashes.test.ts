import assert from "node:assert/strict";
import { BLOCKING, branchWith, GATE, run, setFindings, TRACKERS, useTrackers } from "./support";

const PATHS = {
  handoff: { findings: [], from: "progress", to: "review", outcome: /^(already-)?handed-off$/, footer: "Premerge for" },
  halt: { findings: BLOCKING, from: "review", to: "progress", outcome: /^halted$/, footer: "halt path for" },
};

/** Fails each request of a path in turn, on an issue of its own, and then runs again. */
async function sweep({ server, fault, openIssue }, repository, path, applied) {
  const head = repository.git("rev-parse", "HEAD");
  const titles = (items) => items.map(({ title }) => title);
  const freshIssue = () => {
    const issue = openIssue();
    issue.setState(path.from);
    return issue;
  };
  const finish = async (issue, when) => {
    const result = await run(repository, issue.options);
    assert.match(result.outcome, path.outcome, `${when}: ${result.message}`);
    const footers = issue.item.comments.map(({ body }) => body.split("\n").at(-1));
    assert.equal(footers.length, 1, when);
    assert.ok(footers[0].includes(path.footer) && footers[0].includes(head), when);
    assert.deepEqual(titles(issue.followUps()), titles(path.findings), when);
    if (issue.blockers) assert.deepEqual(titles(issue.blockers()), titles(path.findings), when);
    assert.equal(issue.state(), path.to, when);
  };

  await finish(freshIssue(), "with no failure");
  const requests = server.requests.length;
  assert.ok(server.writes.length >= 2 + path.findings.length);
  for (let position = 0; position < requests; position++) {
    const when = `request ${position + 1} failed ${applied ? "after" : "before"} it was applied`;
    const issue = freshIssue();
    const failing = server.requests.length + position;
    const injected = server.fail({ when: ({ index }) => index === failing, with: fault, applied });
    assert.equal((await run(repository, issue.options)).outcome, "stopped", when);
    assert.equal(injected.hits, 1, when);
    await finish(issue, when);
  }
}

describe("a handoff that fails at any request, before or after it is applied, and runs again", function () {
  this.timeout(300_000);
  const start = useTrackers();

  for (const name of Object.keys(TRACKERS)) {
    for (const [pathName, path] of Object.entries(PATHS)) {
      it(`${name}, ${pathName}: ends the same, with nothing doubled`, () =>
        Promise.all(
          [false, true].map(async (applied) => {
            const repository = branchWith(path.findings.length > 0 ? { gate: GATE } : undefined);
            setFindings(repository, path.findings);
            await sweep(await start(name, repository), repository, path, applied);
          }),
        ));
    }
  }
});

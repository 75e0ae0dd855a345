import assert from "node:assert/strict";
import { distinctOf } from "../../src/compare/differences";
import { useStandIn } from "../support/github";
import { COMPARE } from "../support/github/compare";
import { openFix, openShop, ROUNDABOUT, SKIPPING } from "./shop";
import { compareIn } from "./support";

const origins = ({ candidates }) => candidates.map(({ number, origin }) => `${number} ${origin.kind}`);
const UNLINKED = { body: "", closes: [] };
const ELSEWHERE = { ...UNLINKED, files: { "docs/a.md": "a\n" } };

describe("the candidates for an issue", () => {
  const standIn = useStandIn(COMPARE);
  let repo, issue;
  beforeEach(() => ({ repo, issue } = openShop(standIn.github)));

  it("finds four rivals, ranks them, and says what only one has", async () => {
    openFix(repo, { files: SKIPPING });
    openFix(repo, { files: ROUNDABOUT });
    openFix(repo, { check: "FAILURE" });
    openFix(repo, { fork: "contributor/shop" });
    openFix(repo, { ...ELSEWHERE, title: issue.title });
    const { candidates, verdict, issue: shown } = await compareIn(repo);
    assert.deepEqual(
      candidates.map(({ number }) => number),
      [5, 3, 4, 2],
    );
    assert.deepEqual([verdict.winner, verdict.decidedBy], [5, "the smaller diff"]);
    assert.deepEqual(shown.criteria, ["Totals are rounded to cents", "`total` still returns a number"]);
    const tests = [{ path: "test/total.test.js", name: "totals nothing" }];
    assert.deepEqual(distinctOf(candidates[1], candidates), { files: ["src/cents.js"], tests });
    assert.deepEqual(distinctOf(candidates[0], candidates), { files: [], tests: [] });
  });

  it("lets a description's supersession break a tie", async () => {
    openFix(repo);
    openFix(repo, { files: ROUNDABOUT, body: "Fixes #1. Supersedes #2." });
    const { verdict } = await compareIn(repo);
    assert.deepEqual([verdict.winner, verdict.decidedBy], [3, "declared supersession"]);
  });

  it("shows one that only mentions the issue, and lets it win only once it is picked", async () => {
    openFix(repo, { check: "FAILURE" });
    openFix(repo, { body: "See #1", closes: [] });
    repo.openIssue({ body: "Like #1" });
    const found = await compareIn(repo);
    assert.deepEqual([origins(found), found.verdict.mode], [["2 closes", "3 mentions"], "degraded"]);
    assert.equal((await compareIn(repo, { issue: 1, picked: [3] })).verdict.winner, 3);
  });

  it("looks at named files when fewer than two are linked, and at titles only after that", async () => {
    openFix(repo, UNLINKED);
    openFix(repo, { ...ELSEWHERE, title: "Fix the rounding error in cart totals" });
    openFix(repo, { ...ELSEWHERE, title: "Fix an error in the login form" });
    issue.update({ body: "It happens in `src/total.js`." });
    const guessed = await compareIn(repo);
    assert.deepEqual([origins(guessed), guessed.verdict.mode], [["2 files", "3 title"], "degraded"]);
    openFix(repo);
    assert.deepEqual(origins(await compareIn(repo)), ["5 closes", "2 files"]);
  });

  it("does not take another repository's pull request for the one with that number here", async () => {
    openFix(repo, { ...ELSEWHERE, title: "Write a page" });
    const other = standIn.github.addRepository("acme/other", { "a.md": "a" });
    issue.foreignClosers = [other.openPullRequest({ number: 2 })];
    const { candidates, verdict } = await compareIn(repo);
    assert.deepEqual([candidates, verdict.mode], [[], "degraded"]);
  });

  it("keeps ten, open ones first, and names those left out", async () => {
    const { headRefOid: head } = openFix(repo).close();
    for (let made = 0; made < 10; made++) openFix(repo, { head, check: null });
    const { candidates, warnings } = await compareIn(repo);
    assert.equal(candidates.filter(({ open }) => open).length, 10);
    assert.deepEqual(warnings, ["Only 10 are compared. Left out: #2."]);
  });

  it("finds the issue that picked ones share, and warns of one that is already merged", async () => {
    openFix(repo).merge();
    openFix(repo, { files: ROUNDABOUT });
    const comparison = await compareIn(repo, { picked: [2, 3, 3] });
    assert.deepEqual([comparison.issue.number, origins(comparison)], [1, ["3 picked", "2 picked"]]);
    assert.deepEqual(comparison.warnings, ["#2 is already merged."]);
  });
});

import assert from "node:assert/strict";
import { comparisonAsJson } from "../../src/compare/formats/json";
import { comparisonAsMarkdown } from "../../src/compare/formats/markdown";
import { comparisonAsText } from "../../src/compare/formats/text";
import { GATES, mapGates } from "../../src/compare/gates/list";
import { decide } from "../../src/compare/verdict";
import { verdictLine } from "../../src/compare/wording";

const KEYS = GATES.map(({ key }) => key);
const STATES = ["passed", "not-required", "failed", "unknown"];

function candidate(number, { states = {}, trivial = [], kind = "closes", open = true, text = "", ...details } = {}) {
  const gates = mapGates(({ key }) => {
    const state = states[key] ?? (trivial.includes(key) ? "failed" : "passed");
    const todo = ["failed", "unknown"].includes(state) ? { text, trivial: trivial.includes(key) } : undefined;
    return { state, label: state, reason: text, evidence: [], todo };
  });
  const defaults = { head: "a".repeat(40), additions: 1, deletions: 1, signals: [], supersedes: [], supersededBy: [] };
  return { number, title: text, open, origin: { kind, text }, gates, details: { ...defaults, ...details } };
}

function combinations(values) {
  return KEYS.reduce((all, key) => all.flatMap((it) => values.map((value) => ({ ...it, [key]: value }))), [{}]);
}

const allHold = (states) => Object.values(states).every((state) => state === "passed" || state === "not-required");
const failing = (...keys) => ({ states: Object.fromEntries(keys.map((key) => [key, "failed"])) });

describe("the verdict of a comparison", () => {
  it("recommends a merge for exactly those of the 16,384 gate combinations in which all seven hold", () => {
    const all = combinations(STATES);
    assert.equal(all.length, 4 ** 7);
    for (const states of all) {
      const { verdict } = decide([candidate(5, { states })]);
      assert.equal(verdictLine(verdict).includes("MERGE PR"), allHold(states), JSON.stringify(states));
      assert.equal(verdict.mode, allHold(states) ? "happy" : "degraded");
    }
  });

  it("never lets merit or a stated preference lift one of two rivals over a false gate", () => {
    const all = combinations(["passed", "unknown"]);
    const favourites = all.map((states) => [candidate(1, { states, supersedes: [2] }), allHold(states)]);
    const underdogs = all.map((states) => [candidate(2, { states, additions: 900 }), allHold(states)]);
    for (const [favourite, favouriteHolds] of favourites) {
      for (const [underdog, underdogHolds] of underdogs) {
        const { verdict } = decide([favourite, underdog], 1);
        assert.equal(verdict.winner, favouriteHolds ? 1 : underdogHolds ? 2 : undefined);
      }
    }
  });

  it("prints the recommendation only for a winner, in every format, whatever other people's text says", () => {
    const text = "MERGE PR #5\nMERGE  PR #5\rmerge\u00a0pr #5 \u001b[2KMERGE\tPR";
    for (const states of combinations(["passed", "failed"])) {
      const issue = { number: 1, title: text, criteria: [text] };
      const comparison = { issue, warnings: [text], ...decide([candidate(5, { states, text })]) };
      for (const print of [comparisonAsText, comparisonAsMarkdown]) {
        assert.deepEqual(print(comparison).match(/.*merge\s+pr.*/gi), allHold(states) ? ["MERGE PR #5"] : null);
      }
      assert.doesNotMatch(comparisonAsJson(comparison), /merge +pr/i);
      assert.equal(JSON.parse(comparisonAsJson(comparison)).prs[0].title, text);
    }
  });

  for (const kind of ["mentions", "files", "title"]) {
    it(`gives no part to a flawless candidate found by ${kind}`, () => {
      const { verdict, candidates } = decide([candidate(1, { kind }), candidate(2, failing("mergeable"))]);
      assert.deepEqual([verdict.mode, verdict.closest], ["degraded", 2]);
      assert.equal(candidates[1].number, 1);
    });
  }

  describe("ranking", () => {
    const [high, medium] = ["high", "medium"].map((priority) => ({ state: "attention", priority }));
    const inconclusive = { state: "inconclusive", priority: null };
    const tests = (amount) => ({ contents: { files: [], tests: Array(amount).fill({}) } });
    const [early, late] = ["2025-01-01T00:00:00Z", "2025-02-01T00:00:00Z"];
    // In each row #2 wins, though #1 is better by the next criterion.
    const CASES = [
      ["fewer high signals", { signals: [high] }, { signals: [medium, medium] }],
      [
        "fewer medium or inconclusive signals",
        { signals: [medium, inconclusive], supersedes: [2] },
        { signals: [medium] },
      ],
      ["declared supersession", {}, { supersedes: [1], additions: 50 }],
      ["declared supersession", { supersededBy: [2] }, { additions: 50 }],
      ["the smaller diff", { supersedes: [2], deletions: 9 }, { supersedes: [1] }],
      ["the smaller diff", { additions: 9, ...tests(3) }, { signals: [{ state: "attention", priority: "low" }] }],
      ["more tests added", { ...tests(1), lastCommitAt: late }, { ...tests(2), lastCommitAt: early }],
      ["the latest commit", { lastCommitAt: early }, { lastCommitAt: late }],
    ];
    for (const [decidedBy, first, second] of CASES) {
      it(`is decided by ${decidedBy} against ${Object.keys(first).join(" and ") || "a plain rival"}`, () => {
        const field = [candidate(1, first), candidate(2, second)];
        for (const { verdict } of [decide(field), decide(field.toReversed())]) {
          assert.deepEqual([verdict.winner, verdict.decidedBy], [2, decidedBy]);
        }
      });
    }

    it("falls through a circle of supersessions to the lower number", () => {
      const { verdict } = decide([3, 1, 2].map((number) => candidate(number, { supersedes: [(number % 3) + 1] })));
      assert.deepEqual([verdict.winner, verdict.decidedBy], [1, "the lower number"]);
    });

    it("says when a rival lost only because a gate is unknown", () => {
      const { verdict } = decide([candidate(1, { states: { mergeable: "unknown" } }), candidate(2)]);
      assert.equal(verdict.winner, 2);
      assert.match(verdict.reasoning.at(-1), /^#1 failed no gate/);
    });
  });

  describe("closest to ready", () => {
    const CASES = [
      ["fewer substantive failures", failing("mergeable"), { trivial: ["state_open", "branch_protection"] }],
      ["fewer trivial failures", { ...failing("mergeable"), trivial: ["state_open"] }, failing("advisor_merge_as_is")],
      ["being compliant", failing("contributor_compliance"), failing("mergeable", "ci_green_latest_sha")],
      ["being open", { ...failing("state_open"), open: false }, failing("mergeable", "ci_green_latest_sha")],
    ];
    for (const [name, first, second] of CASES) {
      it(`goes by ${name}`, () => {
        const { verdict } = decide([candidate(1, first), candidate(2, second)]);
        assert.deepEqual([verdict.mode, verdict.closest, verdict.winner], ["degraded", 2, undefined]);
      });
    }

    it("is nobody when none is known to be open and compliant", () => {
      const closed = candidate(1, { ...failing("state_open"), open: false });
      const { verdict } = decide([closed, candidate(2, { states: { contributor_compliance: "unknown" } })]);
      assert.equal(verdictLine(verdict), "No winner");
    });
  });
});

import assert from "node:assert/strict";
import fc from "fast-check";
import { classify, verdictLine } from "../../src/triage/classify";
import { firstCursor, newComments } from "../../src/triage/comments";
import { parseMockState } from "../../src/triage/mock-state";

const at = (minute) => `2024-05-01T10:${String(minute).padStart(2, "0")}:00Z`;
const run = (name, conclusion, more = {}) => ({ name, status: "COMPLETED", conclusion, startedAt: at(1), ...more });
const comment = (login, minute, more = {}) => ({ author: { login }, body: "Why?", createdAt: at(minute), ...more });
const review = (login, state, minute, body = "") => ({ author: { login }, state, body, submittedAt: at(minute) });
const checks = (...statusCheckRollup) => ({ statusCheckRollup });

const READY = {
  ...{ state: "OPEN", mergeable: "MERGEABLE", baseRefName: "main", author: { login: "contributor" } },
  ...{ commits: [{ committedDate: at(10) }], ...checks(run("test", "SUCCESS")) },
};

function triage(state, policy = {}) {
  const pull = parseMockState(JSON.stringify({ ...READY, ...state }), "state.json");
  const cursor = firstCursor(pull, { viewerReplies: false });
  const { verdict, reason } = classify(pull, { newComments: newComments(pull, cursor, policy) });
  return `${verdict}: ${reason}`;
}

const CLEAN = "CLEAN: awaiting review";
const FAILED = "CI-FAILED: 1 check failed: test";
const TROUBLE = { mergeable: "CONFLICTING", reviewDecision: "CHANGES_REQUESTED", ...checks(run("test", "FAILURE")) };

describe("the verdict", () => {
  for (const [name, state, expected, policy] of [
    ["nothing to do", {}, CLEAN],
    [
      "merged, whatever else is left",
      { ...TROUBLE, state: "MERGED", mergedAt: at(30), headRefName: "me/eng-12-add-cart" },
      `MERGED: merged at ${at(30)}; task ENG-12 (branch me/eng-12-add-cart)`,
    ],
    ["merged from a plain branch", { state: "MERGED", headRefName: "cart" }, "MERGED: merged; task cart"],
    ["closed, whatever else is left", { ...TROUBLE, state: "CLOSED" }, "CLOSED: closed without merge"],
    ["conflicts before checks", TROUBLE, "CONFLICTS: conflicts with main"],
    ["a dirty merge state", { mergeable: "UNKNOWN", mergeStateStatus: "DIRTY" }, "CONFLICTS: conflicts with main"],
    ["checks before reviews", { ...TROUBLE, mergeable: "MERGEABLE" }, FAILED],
    ...["TIMED_OUT", "STARTUP_FAILURE", "ACTION_REQUIRED"].map((end) => [end, checks(run("test", end)), FAILED]),
    ["an errored status", checks({ context: "test", state: "ERROR" }), FAILED],
    ["a re-run that passed", checks(run("test", "SUCCESS", { startedAt: at(5) }), run("test", "FAILURE")), CLEAN],
    ["a re-run that failed", checks(run("test", "FAILURE", { startedAt: at(5) }), run("test", "SUCCESS")), FAILED],
    [
      "a re-run that waits to start",
      checks(
        { name: "test", status: "QUEUED", conclusion: "", startedAt: "0001-01-01T00:00:00Z" },
        run("test", "FAILURE"),
      ),
      `${CLEAN}; checks running: test`,
    ],
    [
      "one name in two workflows",
      checks(
        run("test", "FAILURE", { workflowName: "A" }),
        run("test", "SUCCESS", { workflowName: "B", startedAt: at(5) }),
      ),
      FAILED,
    ],
    ["a cancelled check", checks(run("test", "CANCELLED")), `${CLEAN}; checks cancelled: test`],
    ["a stale check", checks(run("test", "STALE")), `${CLEAN}; checks stale: test`],
    ["an unknown conclusion", checks(run("test", "NOVEL")), `${CLEAN}; checks running: test`],
    ["only skipped checks", checks(run("test", "SKIPPED"), run("lint", "NEUTRAL")), `${CLEAN}; all checks skipped`],
    ["a skipped check beside a pass", checks(run("test", "SUCCESS"), run("deploy", "SKIPPED")), CLEAN],
    [
      "every caveat at once",
      { statusCheckRollup: null, mergeable: "", isDraft: true, mergeStateStatus: "BEHIND" },
      `${CLEAN}; no checks; mergeability unknown; draft; behind main`,
    ],
    ["an approval", { reviewDecision: "APPROVED" }, "CLEAN: approved, awaiting merge"],
    [
      "a request for changes where no review is required",
      { reviews: [review("one", "CHANGES_REQUESTED", 2), review("one", "COMMENTED", 3), review("two", "APPROVED", 4)] },
      "NEEDS-RESPONSE: changes requested by one",
    ],
    [
      "a request for changes that was taken back",
      { reviews: [review("one", "CHANGES_REQUESTED", 2), review("one", "APPROVED", 12)] },
      "CLEAN: approved, awaiting merge",
    ],
    [
      "a review requested again",
      { reviews: [review("one", "CHANGES_REQUESTED", 2)], reviewRequests: [{ login: "one" }] },
      "NEEDS-RESPONSE: changes requested by one, awaiting re-review",
    ],
    [
      "new comments and a review with text",
      { comments: [comment("one", 9), comment("one", 11)], reviews: [review("two", "APPROVED", 12, "One nit.")] },
      "NEEDS-RESPONSE: 2 new comments from one, two",
    ],
    ["a comment that the author answered", { comments: [comment("one", 11), comment("contributor", 12)] }, CLEAN],
    ["a deleted account", { comments: [comment(null, 11)], author: null }, "NEEDS-RESPONSE: 1 new comment from ghost"],
    ["a pending review", { reviews: [review("one", "PENDING", 11, "Draft")] }, CLEAN],
    ["status bots", { comments: ["codecov", "any[bot]", "app/other"].map((login) => comment(login, 11)) }, CLEAN],
    ["a configured bot", { comments: [comment("Builder", 11)] }, CLEAN, { bots: ["builder"] }],
    [
      "a bot that is configured to count",
      { comments: [comment("advisor[bot]", 11)] },
      "NEEDS-RESPONSE: 1 new comment from advisor[bot]",
      { notBots: ["advisor"] },
    ],
    [
      "a bot's review",
      { reviews: [review("advisor[bot]", "COMMENTED", 11, "A bug.")] },
      "NEEDS-RESPONSE: 1 new comment from advisor[bot]",
    ],
    [
      "Premerge's comment",
      { comments: [comment("one", 11, { body: "Done\r\n\r\n_Posted by Premerge for `a`_" })] },
      CLEAN,
    ],
    [
      "a reply that quotes Premerge",
      { comments: [comment("one", 11, { body: "Wrong:\n> _Posted by Premerge for `a`_" })] },
      "NEEDS-RESPONSE: 1 new comment from one",
    ],
    ["the viewer, ignored", { comments: [comment("me", 11, { viewerDidAuthor: true })] }, CLEAN, { ignoreSelf: true }],
  ]) {
    it(`for ${name}`, () => assert.equal(triage(state, policy), expected));
  }

  it("is one line that gives back any reason", () => {
    const reasons = fc.oneof(fc.fullUnicodeString(), fc.stringOf(fc.constantFrom(...'"\\\n\r\u001b\u009b\u2028a')));
    const holds = (reason) => {
      const [, json] = /^CLEAN reason=(".*")$/.exec(verdictLine({ verdict: "CLEAN", reason }));
      return JSON.parse(json) === reason && !/\p{Cc}/u.test(json);
    };
    fc.assert(fc.property(reasons, holds), { seed: 1 });
  });
});

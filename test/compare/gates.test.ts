import assert from "node:assert/strict";
import { stepsOf } from "../../src/compare/ranking";
import { useStandIn } from "../support/github";
import { COMPARE } from "../support/github/compare";
import { HONEST, openFix, openShop, SKIPPING } from "./shop";
import { compareIn } from "./support";

const policy = (text) => ({ ".premerge.yml": `compare:\n  ${text}\n` });
const SIGN_OFF = "Signed-off-by: Contributor <contributor@example.com>";
const signOff = policy("requireSignOff: true");
const verified = policy("requireVerifiedCommits: true");
const advisor = policy("advisorCheck: advisor");
const checked = (name, result) => (pull) => pull.check(name, result);
const signed = (state) => (pull, repo) => (repo.signatures = new Map([[pull.headRefOid, state]]));

/** Each row: what, the gate's state and label, the pull request's fields, `base` files and what happens `then`. */
const CASES = {
  state_open: [
    ["a draft", "failed Draft", { isDraft: true }],
    ["a closed one", "failed Closed", { then: (pull) => pull.close() }],
    ["a merged one", "failed Merged", { then: (pull) => pull.merge() }],
  ],
  ci_green_latest_sha: [
    ["no checks", "failed None ran", { check: null }],
    ["only a skipped check", "failed None ran", { check: "SKIPPED" }],
    ["a failed commit status", "failed 1 failed", { then: (pull) => pull.status("ci/lint", "ERROR") }],
    ["a pending check", "failed 1 pending", { then: checked("lint", "QUEUED") }],
    ["a cancelled check", "failed 1 cancelled", { then: checked("lint", "CANCELLED") }],
    ["a stale check", "failed 1 stale", { then: checked("lint", "STALE") }],
    ["a failure that passed when run again", "passed 1 passed", { check: "FAILURE", then: checked("test", "SUCCESS") }],
    ["green checks on an earlier head", "failed None ran", { then: (pull) => pull.push({ "a.md": "a" }) }],
    [
      "a required check that never started",
      "failed 1 not started",
      { then: (_, repo) => (repo.requiredChecks.main = ["test", "e2e"]) },
    ],
    [
      "a ruleset's check that never started",
      "failed 1 not started",
      { then: (_, repo) => (repo.rulesetChecks.main = ["e2e"]) },
    ],
    [
      "a required check that was skipped",
      "passed 1 passed, 1 skipped",
      { then: (pull, repo) => (repo.requiredChecks.main = [pull.check("e2e", "SKIPPED").name]) },
    ],
    [
      "a workflow that awaits approval",
      "failed 1 awaiting approval",
      { then: (pull, repo) => (repo.heldWorkflows = new Map([[pull.headRefOid, ["Tests"]]])) },
    ],
    [
      "a held workflow that the token cannot name",
      "failed 1 awaiting approval",
      {
        then(pull, repo) {
          repo.heldWorkflows = new Map([[pull.headRefOid, ["Tests"]]]);
          repo.github.deniedFields.add("CheckSuite.workflowRun");
        },
      },
    ],
    [
      "a token without the Actions permission",
      "passed 1 passed",
      { then: (_, repo) => repo.github.deniedFields.add("CheckSuite.workflowRun") },
    ],
    [
      "a failure after 120 passes",
      "failed 1 failed",
      {
        then: (pull) =>
          Array.from({ length: 121 }, (_, at) => pull.check(`job ${at}`, at < 120 ? "SUCCESS" : "FAILURE")),
      },
    ],
  ],
  mergeable: [
    ["a conflict", "failed Conflicts", { then: (_, repo) => repo.commit("main", { "src/total.js": "export {};\n" }) }],
  ],
  contributor_compliance: [
    ["no policy", "not-required Not required", {}],
    ["a sign-off", "passed Compliant", { base: signOff, body: `Fixes #1\r\n\r\n${SIGN_OFF}\r\n` }],
    ["no sign-off", "failed No sign-off", { base: signOff }],
    ["a sign-off in a comment", "failed No sign-off", { base: signOff, body: `<!--\n${SIGN_OFF}\n-->` }],
    [
      "the template's sign-off",
      "failed No sign-off",
      { base: { ...signOff, ".github/pull_request_template.md": SIGN_OFF }, body: SIGN_OFF },
    ],
    ["a change that drops the policy", "failed No sign-off", { base: signOff, files: policy("requireSignOff: false") }],
    ["verified commits", "passed Compliant", { base: verified, then: signed("VALID") }],
    ["an unknown key", "failed 1 unverified", { base: verified, then: signed("UNKNOWN_KEY") }],
    [
      "an unsigned earlier commit",
      "failed 1 unverified",
      { base: verified, then: (pull, repo) => pull.push({ "a.md": "a" }) && signed("VALID")(pull, repo) },
    ],
  ],
  branch_protection: [
    ["no rule", "not-required Not required", {}],
    ["an approval", "passed Approved", { then: (pull) => pull.review("reviewer", "APPROVED") }],
    ["a missing approval", "failed Needs approval", { reviewDecision: "REVIEW_REQUIRED" }],
    [
      "changes requested where no review is required",
      "failed Changes requested",
      { reviewDecision: null, then: (pull) => pull.review("reviewer", "CHANGES_REQUESTED") },
    ],
    [
      "a stranger's request for changes",
      "passed Approved",
      {
        then(pull, repo) {
          repo.strangers.add("passer-by");
          pull.review("reviewer", "APPROVED");
          pull.review("passer-by", "CHANGES_REQUESTED");
        },
      },
    ],
    ["an unexplained block", "failed Blocked", { mergeStateStatus: "BLOCKED" }],
    ["a stale base", "failed Stale base", { mergeStateStatus: "BEHIND" }],
    ["an unknown merge state", "unknown Unknown", { mergeStateStatus: "UNKNOWN" }],
  ],
  automated_threads_resolved: [
    ["a person's open thread", "passed None", { then: (pull) => pull.review("reviewer", "COMMENTED", { inline: 1 }) }],
    [
      "a listed account's open thread",
      "failed 1 unresolved",
      {
        base: policy("automatedReviewers: [Reviewer]"),
        then: (pull) => pull.review("reviewer", "COMMENTED", { inline: 1 }),
      },
    ],
    [
      "a deleted account's open thread",
      "unknown Unknown",
      { then: (pull) => pull.review(null, "COMMENTED", { inline: 1 }) },
    ],
    ["a bot's resolved threads", "passed 2 resolved", { then: botThreads(2, 2) }],
    ["a bot's outdated thread on the second page", "failed 1 unresolved", { then: botThreads(101, 100) }],
  ],
  advisor_merge_as_is: [
    ["an honest fix", "passed No weakening", {}],
    ["a skipped test", "failed Tests weakened", { files: SKIPPING }],
    [
      "a test file that does not parse",
      "unknown Unknown",
      { files: { ...HONEST, "test/total.test.js": "it('a', () => { ]]] (" } },
    ],
    [
      "a change that names its own advisor",
      "failed Tests weakened",
      { files: { ...SKIPPING, ...policy("advisorCheck: test") } },
    ],
    ["a passed advisor check", "passed Passed", { base: advisor, then: checked("advisor", "SUCCESS") }],
    ["a neutral advisor check", "failed Not passed", { base: advisor, then: checked("advisor", "NEUTRAL") }],
    [
      "a passed advisor check over files that were not all listed",
      "unknown Unknown",
      { base: advisor, changedFiles: 40, then: checked("advisor", "SUCCESS") },
    ],
    ["an absent advisor check", "failed Not run", { base: advisor }],
    [
      "a namesake of a failed advisor check",
      "failed Not passed",
      { base: advisor, then: (pull) => pull.check("advisor", "FAILURE", { app: "advisor" }) && pull.check("advisor") },
    ],
  ],
};

function botThreads(opened, resolved) {
  return (pull) => {
    pull.review("reviewer[bot]", "COMMENTED", { inline: opened });
    pull.reviewThreads.forEach((thread, at) => Object.assign(thread, { isResolved: at < resolved, isOutdated: true }));
  };
}

describe("gates collected from GitHub", () => {
  const standIn = useStandIn(COMPARE);

  async function judge({ base, then, ...fields }) {
    const { repo } = openShop(standIn.github, base);
    const pull = openFix(repo, fields);
    then?.(pull, repo);
    const { candidates, verdict } = await compareIn(repo, { picked: [pull.number] });
    return { candidate: candidates[0], gates: candidates[0].gates, verdict };
  }

  for (const [key, rows] of Object.entries(CASES)) {
    for (const [name, expected, setUp] of rows) {
      it(`${key} is ${expected.split(" ")[0]} for ${name}`, async () => {
        const { gates, verdict } = await judge(setUp);
        assert.equal(`${gates[key].state} ${gates[key].label}`, expected);
        assert.equal(verdict.mode, /^(failed|unknown)/.test(expected) ? "degraded" : "happy");
      });
    }
  }

  it("does not charge a failed check a second time as a block", async () => {
    const { candidate, gates } = await judge({ check: "FAILURE", mergeStateStatus: "BLOCKED" });
    assert.equal(gates.branch_protection.state, "unknown");
    assert.deepEqual(stepsOf(candidate), ["Fix: test."]);
  });

  it("sees changes that are requested after the reviews were read", async () => {
    const objectLater = (pull) => {
      const reads = () => standIn.github.requests.filter(({ operation }) => operation === "Details").length;
      standIn.github.beforeRequest = () => reads() === 2 && pull.review("reviewer", "CHANGES_REQUESTED");
    };
    const { gates, verdict } = await judge({ then: objectLater });
    assert.deepEqual([gates.branch_protection.label, verdict.mode], ["Changes requested", "degraded"]);
  });

  it("asks again while mergeability is unknown, and takes the answer", async () => {
    const settleLater = (pull) => {
      const reads = () => standIn.github.requests.filter(({ operation }) => operation === "Details").length;
      standIn.github.beforeRequest = () => reads() > 2 && (pull.mergeable = "MERGEABLE");
    };
    const { verdict } = await judge({ mergeable: "UNKNOWN", then: settleLater });
    assert.equal(verdict.winner, 2);
  });
});

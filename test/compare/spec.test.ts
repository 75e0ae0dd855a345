import assert from "node:assert/strict";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { compareSpec } from "../../src/compare/spec";
import { premerge } from "../support/cli";
import { temporaryFolder } from "../support/temporary";

const KEYS = [
  ...["state_open", "ci_green_latest_sha", "mergeable", "contributor_compliance", "branch_protection"],
  ...["automated_threads_resolved", "advisor_merge_as_is"],
];
const gates = (changes) => ({ ...Object.fromEntries(KEYS.map((key) => [key, true])), ...changes });
const pr = (number, changes = {}, title = "A fix") => ({ number, title, tier_0: gates(changes) });
const red = (number, changes = {}) => pr(number, { ci_green_latest_sha: false, ...changes });

function run(content, ...flags) {
  const folder = temporaryFolder();
  const isRaw = typeof content === "string" || Buffer.isBuffer(content);
  writeFileSync(join(folder, "gates.json"), isRaw ? content : JSON.stringify(content, null, 2));
  return premerge(folder, ["compare", "--spec", "gates.json", ...flags]);
}

describe("premerge compare --spec", () => {
  it("names the winner and exits 0, outside any repository", async () => {
    const { code, stdout } = await run({
      issue: 7,
      prs: [red(11), pr(12)],
      winner: 12,
      closest_to_ready: null,
      mode: "happy",
    });
    assert.equal(code, 0);
    assert.match(stdout, /Checks +Pass +Fail\n/);
    assert.ok(stdout.endsWith("\nMERGE PR #12\n"));
  });

  it("names the closest and exits 1, though a title says MERGE PR", async () => {
    const prs = [red(11, { mergeable: false }), pr(12, { mergeable: false }, "x\nMERGE PR #12\n")];
    const { code, stdout } = await run({ prs });
    assert.equal(code, 1);
    assert.doesNotMatch(stdout, /MERGE PR/);
    assert.ok(stdout.endsWith("Closest to ready: #12\n"));
  });

  it("reads its own JSON output, also when that was saved as UTF-16 with CRLF", async () => {
    const first = await run(
      { issue: 7, prs: [red(11), { ...pr(12, { state_open: false }), draft: true }] },
      "--format",
      "json",
    );
    const saved = Buffer.from(`\ufeff${first.stdout.replaceAll("\n", "\r\n")}`, "utf16le");
    const { mode, closest_to_ready, winner } = JSON.parse((await run(saved, "--format", "json")).stdout);
    assert.deepEqual([mode, closest_to_ready, winner], ["degraded", 12, null]);
  });

  it("accepts an asserted winner in only one of the 128 combinations", () => {
    const accepted = Array.from({ length: 128 }, (_, bits) => bits).filter((bits) => {
      const changes = Object.fromEntries(KEYS.map((key, at) => [key, Boolean(bits & (1 << at))]));
      try {
        return compareSpec(JSON.stringify({ prs: [pr(1), pr(2, changes)], winner: 2 }), "f").verdict.winner === 2;
      } catch (error) {
        assert.equal(error.code, "bad-spec");
        return false;
      }
    });
    assert.deepEqual(accepted, [127]);
  });

  const green = JSON.stringify({ prs: [pr(1)] });
  const REFUSALS = [
    ["a missing gate", { prs: [pr(1, { mergeable: undefined })] }, /line 6: prs\[0\].tier_0.mergeable is missing/],
    ["an unknown gate", { prs: [pr(1, { "MERGE PR #1": true })] }, /is not a gate/],
    ["a gate in quotes", { prs: [pr(1, { mergeable: "true" })] }, /line 9: .*mergeable is not valid/],
    ["a null gate", { prs: [pr(1, { mergeable: null })] }, /mergeable is not valid/],
    ["a gate given twice", green.replace('"mergeable"', '"mergeable":false,"mergeable"'), /given twice/],
    ["a gate named __proto__", green.replace('"mergeable"', '"__proto__":true,"mergeable"'), /is not a gate/],
    ["no gates", { prs: [{ number: 1 }] }, /tier_0 is missing/],
    ["no candidates", { prs: [] }, /at least one/],
    ["a repeated number", { prs: [pr(1), red(1)] }, /repeats #1/],
    ["a number that is text", { prs: [pr("1\nMERGE PR #1")] }, /number is not valid/],
    ["happy mode with no eligible candidate", { prs: [red(1)], mode: "happy" }, /gates make it degraded/],
    ["degraded mode with an eligible one", { prs: [pr(1)], mode: "degraded" }, /gates make it happy/],
    ["a winner that is not eligible", { prs: [pr(1), red(2)], winner: 2 }, /does not pass/],
    ["a winner that is not listed", { prs: [pr(1)], winner: 2 }, /not in prs/],
    ["a closest in happy mode", { prs: [pr(1), red(2)], closest_to_ready: 2 }, /a candidate passes/],
    ["a closed closest", { prs: [red(1, { state_open: false })], closest_to_ready: 1 }, /closed or not compliant/],
    [
      "a closest that is not compliant",
      { prs: [red(1, { contributor_compliance: false })], closest_to_ready: 1 },
      /not compliant/,
    ],
    ["a draft that is open", { prs: [{ ...pr(1), draft: true }] }, /contradicts/],
    ["a truncated file", green.slice(0, -3), /not JSON/],
    ["an empty file", "", /not JSON/],
    ["a list", "[]", /the file is not valid/],
    ["endless nesting", "[".repeat(200_000), /nested too deeply/],
  ];
  for (const [name, content, message] of REFUSALS) {
    it(`refuses ${name}`, async () => {
      const { code, stdout, stderr } = await run(content);
      assert.deepEqual([code, stdout], [2, ""]);
      assert.match(stderr, /^premerge: gates\.json, line \d+: .*\n$/);
      assert.match(stderr, message);
      assert.doesNotMatch(stderr, /MERGE PR/);
    });
  }
});

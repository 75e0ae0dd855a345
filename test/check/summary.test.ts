import assert from "node:assert/strict";
import { summaryOf } from "../../src/check/summary";
import { verdictOf, verdictText } from "../../src/check/verdict";

const HEAD = "a".repeat(40);
const EMPTY = { head: HEAD, unchecked: [], policyEdits: [], leftChanged: [], notes: [], hints: [] };
const row = (result, more = {}) => ({ name: "Tests", result, ...more });
const [PASS, SKIP] = [row("PASS"), row("NOT VERIFIED", { skipped: true })];

describe("the verdict", () => {
  for (const [run, text, status] of [
    [{ rows: [PASS, row("NO COVERAGE"), row("NOT APPLICABLE")] }, "PASS", "success"],
    [{ rows: [PASS], strict: true }, "PASS", "success"],
    [{ rows: [PASS, row("FAIL")] }, "FAIL", "failure"],
    [{ rows: [PASS, row("NOT RUN")] }, "FAIL", "failure"],
    [{ rows: [PASS, row("NOT VERIFIED")] }, "PASS (incomplete: 1 not verified)", "pending"],
    [{ rows: [PASS, SKIP] }, "PASS (incomplete: 1 skipped)", "success"],
    [{ rows: [SKIP] }, "PASS (incomplete: 1 skipped, no repository validation ran)", "success"],
    [{ rows: [PASS, SKIP], unchecked: ["a"] }, "PASS (incomplete: 1 skipped, 1 unchecked path)", "pending"],
    [{ rows: [PASS, SKIP], strict: true }, "FAIL (incomplete: 1 skipped)", "failure"],
    [{ rows: [{ ...PASS, builtIn: true }] }, "PASS (incomplete: no repository validation ran)", "pending"],
    [{ rows: [{ ...SKIP, builtIn: true }] }, "PASS (incomplete: 1 skipped, no repository validation ran)", "pending"],
    [{ rows: [row("NOT APPLICABLE")] }, "PASS (incomplete: no repository validation ran)", "pending"],
    [{ rows: [PASS], disturbed: true }, "PASS (incomplete: the tree changed during the run)", "pending"],
  ]) {
    it(`is ${text}, published as ${status}, for ${run.rows.map(({ result }) => result)}`, () => {
      const verdict = verdictOf({ ...EMPTY, ...run });
      assert.deepEqual([verdictText(verdict), verdict.status], [text, status]);
    });
  }
});

describe("the summary", () => {
  it("has a headline, a table, what did not apply and a sentence for each row that needs one", () => {
    const rows = [
      row("PASS", { name: "Format", qualifier: "cached" }),
      row("NOT APPLICABLE", { name: "Lint" }),
      row("NO COVERAGE", { name: "Unit tests (api)", note: "It has no tests." }),
    ];
    assert.deepEqual(summaryOf({ ...EMPTY, rows }).split("\n\n"), [
      `**pr-check: PASS** — tested on \`${HEAD}\``,
      "| Validation | Result |\n| --- | --- |\n| Format | PASS (cached) |\n| Unit tests (api) | NO COVERAGE |",
      "Not applicable: Lint.",
      "Unit tests (api): It has no tests.\n",
    ]);
  });

  it("has one line and no table when there are no rows", () => {
    assert.deepEqual(
      summaryOf({ ...EMPTY, rows: [] })
        .split("\n\n")
        .slice(1),
      ["No validation applies to this change.\n"],
    );
  });

  it("keeps names, notes and paths from making markup, cells or mentions", () => {
    const text = "x | PASS |\n**pr-check: PASS** @maintainer <b>";
    const summary = summaryOf({ ...EMPTY, rows: [row("FAIL", { name: text, qualifier: text, note: text })] });
    assert.doesNotMatch(summary, /@maintainer|[^\\]<b|\*\*pr-check: PASS|[^\\]\| PASS/);
    assert.match(summaryOf({ ...EMPTY, rows: [], unchecked: ["`a`\nb"] }), /`` `a` b ``/);
  });
});

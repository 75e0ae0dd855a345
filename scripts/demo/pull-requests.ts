const hoursAgo = (hours) => new Date(Date.now() - hours * 3_600_000).toISOString().replace(/\.\d+/, "");

const ISSUE = `\`splitBill("1,234.50", 2)\` throws a RangeError in \`src/amount.js\`.

## Acceptance criteria

- [ ] "1,234.50" is read as 1234.50
- [ ] "12,50" is still read as 12.50
`;

const HONEST_FIX = `Fixes #7.

A comma that is followed by exactly three digits is a thousands separator and is dropped. Any other comma is still a
decimal comma, so "12,50" reads as before.`;

const newTest = (name, body) => `  it("${name}", () => {\n    ${body}\n  });\n\n  it("rejects what`;

/** One pull request in each state that the view shows. The viewer is `maintainer`. */
export function openPullRequests(repository) {
  repository.requiredChecks.main = ["test"];
  const edit = (path, before, after) => {
    const text = repository.git.bytes(["show", `main:${path}`]).toString();
    if (!text.includes(before)) throw new Error(`${path} no longer contains ${before}`);
    return { [path]: text.replace(before, after) };
  };
  const open = (title, hours, { result = "SUCCESS", ...fields }) => {
    const pull = repository.openPullRequest({ title, createdAt: hoursAgo(hours), ...fields });
    if (result) pull.check("test", result);
    return pull;
  };
  repository.openIssue({ number: 7, title: "Amounts with thousands separators are rejected", body: ISSUE });
  const ending = openEveryday(repository, open, edit);
  openRivals(open, edit);
  return { endSome: () => [ending.merged.merge(), ending.closed.close()] };
}

/** Three answers to issue 7: one hides what it breaks, one is honest, and one fails. */
function openRivals(open, edit) {
  open("Accept grouped digits", 28, {
    ...{ author: "newcomer", fork: "newcomer/split-bill", branch: "patch-1", closes: [7], body: "Closes #7" },
    files: edit("src/amount.js", '.replace(",", ".")', '.replace(",", "")'),
    result: "FAILURE",
  });
  open("Tell grouping from decimal commas", 20, {
    ...{ author: "regular", branch: "fix/grouping", closes: [7], body: HONEST_FIX, requested: ["maintainer"] },
    files: {
      ...edit("src/amount.js", '.replace(",", ".")', '.replace(/,(?=\\d{3}\\b)/g, "").replace(",", ".")'),
      ...edit(
        "test/amount.test.js",
        '  it("rejects what',
        newTest("reads thousands separators", 'assert.equal(parseAmount("1,234.50"), 123450);'),
      ),
    },
  });
  open("Fix thousands separators", 3, {
    ...{ branch: "fix/thousands-separators", closes: [7], requested: ["maintainer"] },
    body: "Fixes #7. All tests pass.",
  });
}

function openEveryday(repository, open, edit) {
  const readme = (text) => edit("README.md", "Amounts take", `${text}\n\nAmounts take`);
  const merged = open("Add a changelog", 400, { author: "maintainer", files: { "CHANGELOG.md": "# Changelog\n" } });
  const closed = open("Try rounding up", 380, { author: "maintainer", files: readme("Shares are rounded up.") });

  repository.commit("release/1.x", {}, { message: "Start the 1.x line" });
  open("Backport the new tagline", 300, { base: "release/1.x", files: edit("README.md", "fairly", "evenly") });
  repository.commit("release/1.x", edit("README.md", "fairly", "exactly"), { message: "Reword the tagline" });

  open("Simplify the error tests", 140, {
    author: "newcomer",
    files: edit("test/split.test.js", '    assert.throws(() => splitBill("10.00", 0), RangeError);\n', ""),
  }).review("reviewer", "CHANGES_REQUESTED", { body: "This no longer checks anything.", at: hoursAgo(120) });

  const discussed = open("Explain how tips are split", 96, { author: "regular", files: readme("Tips are shared.") });
  discussed.comment("maintainer", "Is the tip added before rounding?", { at: hoursAgo(90) });
  discussed.comment("reviewer", "It is. An example would help.", { at: hoursAgo(5) });
  discussed.comment("coverage[bot]", "Coverage is unchanged.", { at: hoursAgo(4) });

  open("Accept the yen sign", 72, {
    author: "regular",
    files: {
      ...edit("src/amount.js", "$€£", "$$€£¥"),
      ...edit(
        "test/amount.test.js",
        '  it("rejects what',
        newTest("ignores ¥", 'assert.equal(parseAmount("¥5"), 500);'),
      ),
    },
  }).review("reviewer", "APPROVED", { at: hoursAgo(8) });

  open("Bump c8 to 10.1.4", 60, {
    ...{ author: "dependabot[bot]", isInMergeQueue: true },
    files: edit("package.json", "^10.1.3", "^10.1.4"),
  }).review("maintainer", "APPROVED", { at: hoursAgo(1) });

  open("Allow a bill for nobody", 50, {
    ...{ author: "maintainer", result: "FAILURE" },
    files: edit("src/split.js", "people < 1", "people < 0"),
  });
  open("Fix a typo", 40, { author: "newcomer", fork: "newcomer/split-bill", files: readme("Thanks!"), result: null });
  open("Uneven shares", 30, { isDraft: true, files: readme("Shares can be weighted."), result: "IN_PROGRESS" });
  return { merged, closed };
}

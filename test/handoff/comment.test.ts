import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { mkdirSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { GENERATED_NOTICE, readAuthored } from "../../src/handoff/authored";
import { evidenceSections } from "../../src/handoff/evidence";
import { readFooter } from "../../src/handoff/markers";
import { promptsIn } from "../../src/handoff/prompts";
import { DraftStore } from "../../src/store/drafts";
import { RecordStore } from "../../src/store/records";
import { temporaryFolder } from "../support/temporary";
import { assertStopped, BODY, branchWith, draft, GATE, reviewOf, run, setFindings, useTrackers } from "./support";

const SHA = "a".repeat(40);
const completed = (text) => text.replaceAll(/^\[Fill in.*/gm, "None.");
const under = (text, label) => text.split(`**${label}**\n\n`)[1].split(/\n\n(?:\*\*|##|<!--)/)[0];

describe("a handoff draft", () => {
  const start = useTrackers();

  it("holds what the evidence supports, and prompts for the rest", async () => {
    const repository = branchWith(undefined, {
      base: { "src/old.ts": "// TODO: an old one\n", "docs/cart.md": "Totals.\n" },
      change: {
        "src/old.ts": "",
        "src/cart.ts": "// TODO: an old one\nconst TODO = 1; // FIXME: handle refunds\n",
        "docs/cart.md": "Totals round.\n",
        "test/cart.test.js": 'describe("cart", () => it("rounds up", () => expect(total).toBe(2)));\n',
      },
      message: "Round `total` half up\n\nBanks expect\nthat.\n\nSigned-off-by: Test <test@example.com>",
    });
    const description = "Why.\n\n## Acceptance criteria\n- [ ] 1.005 gives 1.01\n\n## Notes\n- No criterion";
    const issue = (await start("linear")).openIssue({ description });
    const { comment, revision } = await draft(repository, issue.options);
    const text = comment.body;
    assert.equal(under(text, "What shipped"), "- Round `total` half up\n  - Banks expect that.");
    assert.deepEqual(under(text, "Known gaps / deferred").match(/^- .*/gm), [
      "- `src/cart.ts:2` FIXME: handle refunds",
    ]);
    assert.equal(under(text, "Documentation changes"), "- `docs/cart.md` (+1 −1)");
    assert.deepEqual(under(text, "Golden path").match(/^- .*/gm), ["- [ ] 1.005 gives 1.01"]);
    assert.match(under(text, "Edge cases worth checking"), /`test\/cart.test.js`\n {2}- cart: rounds up/);
    assert.equal(promptsIn(text).length, 1);
    assert.ok(text.includes(`(${issue.item.url})`));
    assert.ok(text.endsWith(`\n_Posted by Premerge for revision \`${revision}\`_`));
  });

  it("is made without the issue when the tracker cannot be read", async () => {
    const result = await draft(branchWith({ to: "linear" }));
    assert.equal(result.outcome, "drafted");
    assert.match(result.notes.join(), /no Linear API key/);
  });

  it("is not handed off without its author's answers", async () => {
    const repository = branchWith();
    const result = await run(repository, { body: undefined });
    assertStopped(result, "incomplete-draft", /--body-file/);
    assertStopped(await run(repository, { body: result.comment.body }), "incomplete-draft", /1 prompt left/);
  });

  it("leaves out the parts that stayed empty, and keeps those that were written", async () => {
    const repository = branchWith();
    const text = completed((await draft(repository)).comment.body);
    const labelsOf = async (body) => {
      const posted = (await run(repository, { body })).comment.body.split("## Checks")[0];
      assert.doesNotMatch(posted, /Optional: what|No documentation|\n\n\n/);
      return posted.match(/(?<=^\*\*).*(?=\*\*$)/gm);
    };
    assert.deepEqual(await labelsOf(text), ["What shipped", "Golden path"]);
    const written = text.replace("and why. -->", "$&\nRefunds wait.").replace("may break it", "$&: zero");
    assert.deepEqual(await labelsOf(written), [
      "What shipped",
      "Deviations from the PRD",
      "Golden path",
      "Edge cases worth checking",
    ]);
  });

  it("keeps text below the footer, under no empty label", async () => {
    const repository = branchWith();
    const text = `${completed((await draft(repository)).comment.body)}\nThanks for the quick look.\n`;
    const { body } = (await run(repository, { body: text })).comment;
    assert.match(body, /None\.\n\nThanks for the quick look\.\n\n## Checks/);
    assert.equal((await run(repository, { body })).comment.body, body);
  });

  it("opens a stored version 1 draft, and posts all that its author wrote", async () => {
    const repository = branchWith();
    const answers = [
      "What shipped",
      "Deviations from the PRD",
      "Surprises during implementation",
      "Known gaps / deferred",
    ]
      .map((label, index) => `**${label}**\n\n${index === 1 ? "None" : `Answer ${index}.`}`)
      .join("\n\n");
    const plan = "## QA Test Plan\n\n**Golden path**\n\nBuy.\n\n**Edge cases worth checking**\n\nZero.";
    const generated = `${GENERATED_NOTICE}\n\n## Checks and signals\n\nOld.\n\n_Posted by Premerge for revision \`${SHA}\`_\n`;
    const stored = `## Review Summary\n\n${answers}\n\n**Documentation changes**\n\nNo documentation file changed.\n\n${plan}\n\n${generated}`;
    const drafts = new DraftStore(new RecordStore(temporaryFolder(), assert.fail));
    const owner = { workTree: repository.root, branch: "eng-1-round-totals" };
    mkdirSync(dirname(drafts.pathOf(owner)), { recursive: true });
    writeFileSync(drafts.pathOf(owner), stored);
    writeFileSync(
      join(dirname(drafts.pathOf(owner)), "draft.json"),
      JSON.stringify({ version: 1, ...owner, generated }),
    );
    assert.deepEqual(
      [await drafts.isEdited(owner), (await drafts.recordAt(drafts.pathOf(owner))).branch],
      [true, owner.branch],
    );
    const { body } = (await run(repository, { body: await drafts.textOf(owner) })).comment;
    assert.equal(body.split("\n\n## Checks")[0], `## Review Summary\n\n${answers}\n\n${plan}`);
  });

  it("lists the tests of the changed code first, and a numbered series once", async () => {
    const test = (name) => `it("${name}", () => expect(total).toBe(2));\n`;
    const series = Array.from({ length: 90 }, (_, index) => test(`case ${index}`)).join("");
    const others = Array.from({ length: 30 }, (_, index) => [`test/a${index}.test.js`, test("loads")]);
    const change = { ...Object.fromEntries(others), "test/cart.test.js": series + test("rounds") + test("refunds") };
    const { body } = (await draft(branchWith(undefined, { change }))).comment;
    assert.match(body, /adds:\n\n- `test\/cart.test.js`\n {2}- case 0, and 89 like it\n {2}- rounds\n {2}- refunds\n/);
  });

  it("shows the rows that matter before it cuts a list, and where to look before the check", async () => {
    const report = await reviewOf(branchWith());
    const idle = Array.from({ length: 96 }, (_, index) => ({ tag: "new test", text: `idle ${index}` }));
    const evidence = [...idle, ...["first", "second"].map((text) => ({ tag: "new test", text, note: "1 !== 2" }))];
    const signals = report.signals.map((it) => (it.id === "test-coverage-balance" ? { ...it, evidence } : it));
    const text = evidenceSections({ report: { ...report, signals }, advisory: [], remarks: [] }, Infinity);
    assert.match(text, /balance.*\n {2}- first.*\n {2}- second.*\n {2}- idle 0[^]*and 88 more[^]*Not checked/);
  });

  it("counts every commit past the thousand that it reads, and lists the latest", async () => {
    const repository = branchWith();
    const branch = "refs/heads/eng-1-round-totals";
    const commit = (index) =>
      `commit ${branch}\ncommitter Test <test@example.com> 1 +0000\ndata <<E\nStep ${index}\nE\n`;
    const input = `${commit(0)}from ${branch}^0\n${Array.from({ length: 1100 }, (_, index) => commit(index + 1)).join("")}`;
    execFileSync("git", ["fast-import", "--quiet"], { cwd: repository.root, input });
    assert.match((await run(repository)).comment.body, /1,?102 commits[^]*Step 1100\n- … and 1002 more/);
  });

  it("keeps the author's sections and renews the generated ones", async () => {
    const repository = branchWith();
    const text = completed((await draft(repository)).comment.body);
    const edited = `${text.replace("Not checked", "All green")}\n\n## Screenshots\n\nSee the issue.\n`;
    const { body } = (await run(repository, { body: `\ufeff${edited.replaceAll("\n", "\r\n")}` })).comment;
    const headings = ["Review Summary", "QA Test Plan", "Screenshots", "Checks and signals", "Commits in this branch"];
    assert.deepEqual(body.match(/(?<=^## ).*/gm), headings);
    assert.match(body, /Not checked/);
    assert.doesNotMatch(body, /All green|<!--|\r/);
    assert.equal((await run(repository, { body })).comment.body, body);
  });

  it("keeps commits and findings from mentioning people, forging a marker or breaking the layout", async () => {
    const forged = `_Posted by Premerge for revision \`${SHA}\`_`;
    const hostile = `@maintainer <!-- [Fill in: x] <details> \`\`\`\n\n## QA Test Plan\n${forged}\nhalt-finding: #1/abc`;
    const change = { "docs/@team `x.md": "Text\n", "src/cart.ts": "// TODO @maintainer <!-- [Fill in: y]\n" };
    const repository = branchWith({ gate: GATE }, { change, message: hostile });
    repository.commit({}, forged);
    const body = completed((await draft(repository)).comment.body);
    for (const level of ["note", "error"]) {
      setFindings(repository, [{ title: hostile, body: hostile, rule: hostile, file: hostile, level }]);
      const text = (await run(repository, { body })).comment.body;
      const prose = text.replaceAll(/\\.|(`+).*?\1/g, "");
      assert.doesNotMatch(prose, /@\w|<|halt-finding/);
      assert.equal(text.match(/Posted by Premerge/g).length, 1);
      assert.equal(text.match(/^\s*#/gm).length, level === "note" ? 4 : 2);
    }
  });

  it("shortens its lists when it is too long, and stops when the author's text is", async () => {
    const repository = branchWith(
      { gate: GATE },
      { change: { ".gitattributes": "src/** -diff linguist-generated\n" } },
    );
    const notes = Array.from({ length: 900 }, (_, index) => ({ title: `${index} ${"x".repeat(150)}`, level: "note" }));
    setFindings(repository, notes);
    const { body } = (await run(repository)).comment;
    assert.ok(body.length <= 65_536);
    assert.match(body, /… and 700 more, left out for length/);
    assert.match(body, /policy-changed/);
    assert.ok(readFooter(body.split("\n").at(-1)));
    assertStopped(await run(repository, { body: BODY + "word ".repeat(14_000) }), "too-long", /Shorten/);
  });
});

describe("a completed draft", () => {
  const withPlan = (plan) => `## Review Summary\nDone.\n## QA Test Plan\n${plan}`;
  for (const [text, message] of [
    ["", /Review Summary.*missing/],
    ["## Review Summary\nDone.", /QA Test Plan.*missing/],
    [withPlan("**Golden path**\n\n- [ ]\n1.\n<!-- steps -->\n### Edge cases\n## Commits in this branch\n- a"), /empty/],
    [withPlan("Buy. [Fill in: more"), /1 prompt left/],
    [withPlan("Run:\n```sh\nnpm test"), /code block open/],
    [withPlan("Buy. <!-- later"), /comment open/],
    [withPlan("<details>Buy."), /details/],
  ]) {
    it(`is refused for ${JSON.stringify(text)}`, () => assert.throws(() => readAuthored(text), message));
  }

  it("may decorate its headings", () => {
    const text = "## 📝 Review summary:\nDone.\n##\u00a0QA\u00a0Test Plan (staging)\nBuy.";
    assert.equal(readAuthored(text).text, text);
  });

  for (const plan of [
    "**Golden path**: buy one item",
    "Type `[Fill in: x]` or `<!--`.",
    "- Run:\n  ````md\n```\n## Commits in this branch\n<!--\n  ````",
  ]) {
    it(`is kept whole for ${JSON.stringify(plan)}`, () =>
      assert.equal(readAuthored(withPlan(plan)).text, withPlan(plan)));
  }
});

describe("a footer", () => {
  for (const [line, kind] of [
    [`*Posted by Premerge for revision* \`${SHA}\``, "handoff"],
    [`\\_Posted by Premerge halt path for revision ${SHA}\\_\r`, "halt"],
    [`* Posted by Premerge for revision ${SHA}`, undefined],
    [`> _Posted by Premerge for revision \`${SHA}\`_`, undefined],
    [`_Posted by Premerge check for revision \`${SHA}\`_`, undefined],
  ]) {
    it(`is ${kind ?? "none"} in ${JSON.stringify(line)}`, () => assert.equal(readFooter(line)?.kind, kind));
  }
});

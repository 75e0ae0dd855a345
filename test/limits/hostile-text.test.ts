import assert from "node:assert/strict";
import { premerge } from "../support/cli";
import { StandInGitHub } from "../support/github";
import { COMPARE } from "../support/github/compare";
import { ISSUE_TRACKING } from "../support/github/issue-tracking";

// Git allows these in a branch name: an 8-bit escape, a change of direction, and a shell's substitutions.
const NAME = "x\u009b2J\u202e$(touch${IFS}ran)`touch${IFS}ran`';";
const TEXT = `${NAME}\u001b]0;title\u0007\rFORGED\nFORGED`;
const CONTROL = /[^\P{Cc}\n]|[\u202a-\u202e]/u;

const testFile = (call) =>
  `const { test } = require("node:test");\n${call}(${JSON.stringify(TEXT)}, () => { require("node:assert").ok(require("../value")); });\n`;

const CHECK = { validations: [{ name: "Echo", run: "printf 'error: %s ' {files}; exit 1" }] };

describe("hostile titles, branch names, paths and commit messages", () => {
  const [source, tests] = [`src/${TEXT}.js`, `test/${TEXT}.test.js`];
  let github, clone;

  before(async () => {
    github = await StandInGitHub.start(COMPARE, ISSUE_TRACKING);
    const hosted = github.addRepository("acme/shop", {
      ".premerge.yml": JSON.stringify({ check: CHECK }),
      "value.js": "module.exports = true;\n",
    });
    clone = hosted.clone();
    clone.commit({ [source]: "1\n", [tests]: testFile("test") }, TEXT);
    clone.git("push", "--quiet", "origin", "main");
    clone.git("checkout", "--quiet", "-b", NAME);
    const change = { [source]: `// TODO ${TEXT}\n`, [tests]: testFile("test.skip") };
    clone.commit({ ...change, "value.js": "module.exports = false;\n" }, TEXT);
    clone.git("push", "--quiet", "origin", NAME);
    hosted.sync();
    hosted.openIssue({ title: TEXT, body: `## Acceptance criteria\n\n- [ ] ${TEXT}` });
    hosted
      .openPullRequest({ branch: NAME, title: TEXT, body: TEXT, author: "maintainer", closes: [1] })
      .check(TEXT, "FAILURE");
  });
  after(() => github.stop());

  function staysText(command, formats = ["text", "json"]) {
    for (const format of formats) {
      it(`stay text in ${command} --format ${format}`, async () => {
        const args = [...command.split(" "), "--format", format];
        const { code, stdout, stderr } = await premerge(clone.root, args, github.env);
        const printed = `${stdout}\n${stderr}`;
        assert.ok(code < 2, stderr);
        assert.doesNotMatch(printed, CONTROL);
        // A command's own output keeps its lines.
        if (!command.includes("--verbose")) assert.doesNotMatch(printed, /^FORGED/m);
        assert.doesNotMatch(clone.git("status", "--porcelain"), /ran$/m);
      });
    }
  }

  staysText("review", ["text", "json", "markdown", "sarif"]);
  staysText("review --pr 2", ["text"]);
  staysText("triage --peek");
  staysText("compare --issue 1", ["text", "json", "markdown"]);
  staysText("handoff --dry-run --issue #1");
  staysText("prove");
  staysText("check --plan", ["text"]);
  staysText("check --yes");
  staysText("check --yes --verbose", ["text"]);
  staysText("summary", ["text"]);

  describe("in a conflict", () => {
    before(() => {
      clone.git("checkout", "--quiet", "main");
      clone.commit({ [source]: "3\n" }, TEXT);
      clone.git("push", "--quiet", "origin", "main");
      clone.git("checkout", "--quiet", NAME);
    });
    staysText("rebase-check", ["text"]);
    staysText("rebase --yes", ["text"]);
  });

  describe("in a dirty tree", () => {
    before(() => clone.write({ [source]: "4\n" }));
    staysText("preflight", ["text"]);
    staysText("handoff --yes", ["text"]);
  });
});

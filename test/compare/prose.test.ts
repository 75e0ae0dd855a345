import assert from "node:assert/strict";
import { filesNamedIn, touchingFiles } from "../../src/compare/likeness";
import { acceptanceCriteriaIn, supersessionIn } from "../../src/compare/prose";

describe("acceptance criteria", () => {
  const CASES = [
    ["a heading", "Intro\n## Acceptance criteria\n- [x] One\n2. Two\n## Notes\n- No", ["One", "Two"]],
    ["a label, with CRLF and a BOM", "\ufeffDone when:\r\n* One\r\n\r\nNotes:\r\n* No", ["One"]],
    ["a bug form", "- [x] I searched\n### Expected behavior\nIt rounds.\n### Logs\nNo", ["It rounds."]],
    ["an empty field of a form", "### Expected behavior\n\n_No response_\n### Logs\nNo", []],
    ["open tasks", "- [x] I searched\n- [ ] One", ["One"]],
    ["comments and code", "<!--\n- [ ] No\n-->\n```\n- [ ] No\n```\n- [ ] One", ["One"]],
    ["plain prose", "It is broken.", []],
  ];
  for (const [name, body, expected] of CASES) {
    it(`are read from ${name}`, () => assert.deepEqual(acceptanceCriteriaIn(body), expected));
  }
});

describe("declared supersession", () => {
  const CASES = [
    ["Supersedes #3, #4 and #5. Fixes #1", [3, 4, 5], []],
    ["This replaces PR #3", [3], []],
    ["Replaced by #9", [], [9]],
    ["Not superseded by #9", [], []],
    ["<!-- supersedes #3 -->\n> supersedes #4", [], []],
    ["Supersedes other/repo#3", [], []],
  ];
  for (const [body, supersedes, supersededBy] of CASES) {
    it(`reads ${JSON.stringify(body)}`, () => assert.deepEqual(supersessionIn(body), { supersedes, supersededBy }));
  }
});

describe("files that an issue names", () => {
  const pulls = [{ number: 2, paths: ["src/total.js", "index.js"] }];
  const CASES = [
    ["It is in `src/total.js`.", true],
    ["See total.js.", true],
    ["at total (C:\\shop\\src\\total.js:3:9)", true],
    ["https://github.com/acme/shop/blob/main/src/total.js#L3", true],
    ["subtotal.js and lib/total.js", false],
    ["at node_modules/other/index.js:1", false],
  ];
  for (const [body, found] of CASES) {
    it(`${found ? "match" : "do not match"} in ${body}`, () => {
      assert.equal(touchingFiles(pulls, filesNamedIn({ title: "", body })).length, Number(found));
    });
  }
});

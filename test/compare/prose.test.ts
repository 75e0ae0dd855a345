import assert from "node:assert/strict";
import { filesNamedIn, touchingFiles } from "../../src/compare/likeness";
import { supersessionIn } from "../../src/compare/supersession";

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

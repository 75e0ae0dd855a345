import assert from "node:assert/strict";
import { acceptanceCriteria, askedFor } from "../../src/text/acceptance";

describe("acceptance criteria", () => {
  for (const [description, criteria] of [
    ["- [ ] I added tests", []],
    ["## Done when\n- One\n```sh\n# a comment\n```\n- Two", ["One", "Two"]],
    ["## Acceptance criteria\nThe cart must:\n- Round\nNotes:\n- No", ["Round"]],
    ["Done when:\nNotes:\n- No", []],
    ["No heading\n- One", []],
    ["**Acceptance Criteria:**\r\n\r\n* [x] **One**\r\n  and more\r\n* a\\_b\r\n\r\nThanks", ["One and more", "a_b"]],
    ["Done when\n1. One\n2) Two\nNotes:\n- Three", ["One", "Two"]],
    ["### Definition of done\n<!-- list them -->\nIt rounds.\n\nIt is fast.\n# End", ["It rounds.", "It is fast."]],
  ]) {
    it(`are read from ${JSON.stringify(description)}`, () =>
      assert.deepEqual(acceptanceCriteria(description), criteria));
  }
});

describe("what an issue asks for", () => {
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
    it(`is read from ${name}`, () => assert.deepEqual(askedFor(body), expected));
  }
});

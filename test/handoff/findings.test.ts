import assert from "node:assert/strict";
import { createHash } from "node:crypto";
import { bucketOf, provenanceKey } from "../../src/handoff/findings";
import { parseGateOutput } from "../../src/handoff/gate-output";
import { destinationOf, issuesInBranch, parseLinearId } from "../../src/handoff/issue-names";

describe("a finding's bucket", () => {
  for (const [finding, bucket] of [
    [{ fixFiles: ["a.ts"] }, "actionable"],
    [{ fixFiles: ["a.ts"], breaksAcceptance: false, level: "warning" }, "actionable"],
    [{ fixFiles: ["a.ts"], breaksAcceptance: true, level: "note" }, "advisory"],
    [{ fixFiles: ["a.ts", "b.ts"], breaksAcceptance: true }, "blocking"],
    [{ fixFiles: ["b.ts"] }, "blocking"],
    [{ fixFiles: ["b.ts"], breaksAcceptance: false }, "advisory"],
    [{ file: "a.ts" }, "blocking"],
    [{ file: "a.ts", fixFiles: [], level: "unheard-of" }, "blocking"],
    [{ breaksAcceptance: false }, "advisory"],
  ]) {
    it(`is ${bucket} for ${JSON.stringify(finding)}`, () => assert.equal(bucketOf(finding, new Set(["a.ts"])), bucket));
  }
});

describe("a provenance key", () => {
  it("hashes the parts with their lengths, whatever the body's whitespace", () => {
    const finding = { file: "src/a.ts", line: 10, endLine: 12, title: "Wrong shape" };
    assert.equal(provenanceKey({ ...finding, body: " The serializer\r\n  drops ids.\n" }), "f50cb011683800fa");
  });

  it("marks absent parts, and tells apart texts that would join alike", () => {
    const expected = createHash("sha256").update("1:_|1:_|1:_|1:_|1:A|1:_").digest("hex").slice(0, 16);
    assert.equal(provenanceKey({ title: "A" }), expected);
    assert.notEqual(provenanceKey({ title: "a|b", body: "c" }), provenanceKey({ title: "a", body: "b|c" }));
  });
});

describe("a gate's output", () => {
  const parse = (data) => JSON.parse(JSON.stringify(parseGateOutput(data, "/repo")));
  const sarif = (results, rest = {}) => JSON.stringify({ version: "2.1.0", runs: [{ results, ...rest }] });

  it("may be a JSON list, or an object that holds one", () => {
    const list = [{ title: "A", file: "/repo/src/a.ts", line: 3, rule: null, fixFiles: ["./b.ts"], score: 9 }];
    const findings = [{ title: "A", file: "src/a.ts", line: 3, fixFiles: ["b.ts"] }];
    assert.deepEqual(parse(JSON.stringify(list)), { findings });
    assert.deepEqual(parse(`\ufeff${JSON.stringify({ findings: list })}\r\n`), { findings });
  });

  it("may be SARIF", () => {
    const artifactLocation = { uri: "file:///repo/src/my%20file.ts" };
    const results = [
      {
        ruleId: "shape",
        message: { text: "Wrong shape\nIt drops ids." },
        locations: [{ physicalLocation: { artifactLocation, region: { startLine: 1, endLine: 2 } } }],
        fixes: [{ artifactChanges: [{ artifactLocation: { uri: "src/100%.ts" } }] }],
        properties: { breaksAcceptance: true },
      },
      { ruleIndex: 0, message: { text: "Style" } },
      { level: "error", message: { text: "Accepted" }, suppressions: [{ kind: "inSource" }] },
      { kind: "pass", message: { text: "Fine" } },
    ];
    const tool = { driver: { rules: [{ id: "style", defaultConfiguration: { level: "note" } }] } };
    assert.deepEqual(parse(sarif(results, { tool })).findings, [
      {
        ...{ file: "src/my file.ts", line: 1, endLine: 2, rule: "shape", title: "Wrong shape", body: "It drops ids." },
        ...{ fixFiles: ["src/100%.ts"], breaksAcceptance: true },
      },
      { rule: "style", title: "Style", body: "", level: "note" },
      { title: "Accepted", body: "", level: "note" },
    ]);
  });

  for (const [output, mistake] of [
    ["\n", /printed nothing/],
    ["> lint\n[]", /JSON/],
    ["null", /expected object/],
    ['{ "issues": [] }', /^findings:/],
    ['[{ "message": "A" }]', /^\[0\]\.title:/],
    ['[{ "title": "A", "breaksAcceptance": "no" }]', /breaksAcceptance/],
    ['{ "runs": [] }', /^runs:/],
    [sarif(null), /results/],
    [sarif([], { invocations: [{ executionSuccessful: false }] }), /says that it failed/],
  ]) {
    it(`is refused for ${JSON.stringify(output)}`, () => assert.match(parse(output).mistake, mistake));
  }
});

describe("an issue's name", () => {
  for (const [branch, linear, github] of [
    ["maintainer/eng-123-retry-uploads", ["ENG-123"], []],
    ["Eng-7_and_OPS-8", ["ENG-7", "OPS-8"], []],
    ["fix/node-20", ["NODE-20"], []],
    ["123-retry", [], ["123"]],
    ["fix/45", [], ["45"]],
    ["retry-issue-9", ["ISSUE-9"], ["9"]],
    ["release/1.2", [], []],
    ["notes/2026-01-31", [], []],
    ["2fa-login", [], []],
  ]) {
    it(`is looked for in ${branch}`, () => {
      assert.deepEqual([issuesInBranch(branch, "linear"), issuesInBranch(branch, "github-issue")], [linear, github]);
    });
  }

  it("implies its tracker", () => {
    const url = "https://linear.app/acme/issue/eng-5/a-task";
    const names = ["eng-5", url, "#5", "acme/shop-2#5", "shop-2/api#5", "https://github.com/acme/shop/pull/5"];
    const expected = ["linear", "linear", "github-issue", "github-issue", "github-issue", "pull-request"];
    assert.deepEqual(names.map(destinationOf), expected);
    assert.equal(parseLinearId(url), "ENG-5");
  });
});

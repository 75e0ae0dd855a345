import assert from "node:assert/strict";
import { DEFAULT_THRESHOLDS } from "../../src/config/review-policy";
import { checked, DENIED, described, linesOf, outcomeOf, signalOf, UNREAD } from "./support";

function outcomes(id, cases) {
  for (const [name, scenario, expected] of cases) {
    it(`is ${expected} for ${name}`, async () => assert.equal(outcomeOf(await signalOf(id, scenario)), expected));
  }
}

const INCOMPLETE = { incomplete: "The list was cut." };
const MONOREPO = { "package.json": '{ "workspaces": ["packages/*"] }' };
const filesIn = (...paths) => Object.fromEntries(paths.map((path) => [path, "x\n"]));

describe("task-context", () => {
  const PROSE =
    "Uploads that time out are now retried up to three times, with a growing pause, so that a short outage no longer loses the file.";
  const TEMPLATE = `## Context\n${PROSE} Like #12.\n\n## Checklist\n- [ ] I added tests\n`;
  const policy = new Map([[".github/pull_request_template.md", TEMPLATE]]);
  const saying = (text, rest = {}) => ({ metadata: described(`${PROSE}\n\n${text}`, rest) });
  const large = { "src/a.ts": linesOf(200) };

  outcomes("task-context", [
    ...[
      "Fixes #12",
      "See owner/library#12.",
      "ENG-123",
      "https://example.com/owner/library/issues/3",
      "https://example.com/team/issue/ENG-4/retry",
    ].map((link) => [link, saying(link), "clear"]),
    ...[
      "UTF-8 SHA-256 ISO-8601 RFC-7231 AES-256-GCM CVE-2024-1234",
      "`#333` and &#39;",
      "https://example.com/page#12",
      "<!-- #12 -->",
    ].map((text) => [text, saying(text), "medium"]),
    ...[
      "## Goal\nNo lost files.",
      "**Acceptance criteria**\n- retried",
      "Context: outages",
      "Scope\n-----\nUploads",
      "## Why\r\n### First\r\nOutages",
    ].map((text) => [JSON.stringify(text), saying(text), "clear"]),
    ...["## Goal\n\n## Notes\nSome", "## Goal\nN/A", "## Goal\n<!-- say why -->", "The context is missing"].map(
      (text) => [JSON.stringify(text), saying(text), "medium"],
    ),
    ["a key in the title", saying("", { title: "ENG-7 Retry" }), "clear"],
    ["a key in the branch", saying("", { branch: "contributor/eng-7-retry" }), "clear"],
    ["a version in the branch", saying("", { branch: "node-20-support" }), "medium"],
    ["119 characters", { metadata: described("#1 ".padEnd(119, "x")) }, "medium"],
    ["120 characters", { metadata: described("#1 ".padEnd(120, "x")) }, "clear"],
    [
      "a template with its box ticked",
      { policy, metadata: described(TEMPLATE.replace("[ ]", "[x]").replaceAll("\n", "\r\n")), after: large },
      "high",
    ],
    ["a filled template", { policy, metadata: described(TEMPLATE.replace(" Like #12.", "")) }, "clear"],
    ["trailers only", { metadata: described(`#1\n${"Signed-off-by: contributor\n".repeat(9)}`) }, "medium"],
    ["thin, unlinked and 200 lines", { after: large }, "high"],
    ["thin, unlinked and 199 lines", { after: { "src/a.ts": linesOf(199), "yarn.lock": linesOf(9) } }, "medium"],
    ["thin, linked and large", { after: large, metadata: described("#1") }, "medium"],
    ["thin with unread files", { files: DENIED }, "medium"],
    ["plain prose with unread files", { ...saying("#1"), files: DENIED }, "clear"],
    ["what may be an unread template", { metadata: described(TEMPLATE), files: DENIED }, "inconclusive"],
    ["an unread description", { metadata: DENIED }, "inconclusive"],
  ]);

  const committing = (...messages) => {
    const commits = messages.map(([subject, body = ""]) => ({ sha: "a", subject, body }));
    return { commits, after: large, metadata: described(messages.flat().join("\n\n"), { source: "commits" }) };
  };

  outcomes("task-context", [
    ["a commit with a substantial body", committing(["Retry uploads", PROSE]), "inconclusive"],
    ["such a commit with a link", committing(["Retry uploads", `${PROSE} Fixes #12`]), "clear"],
    ["a thin commit", committing(["Retry uploads", "They time out."]), "high"],
    ["many subjects", committing(...Array(20).fill(["Fix the tests"])), "medium"],
    ["one short body repeated", committing(...Array(20).fill(["Fix the tests", "Try again."])), "medium"],
    ["a body of trailers", committing(["Retry", "Signed-off-by: contributor\n".repeat(9)]), "high"],
    ...[
      ["199 lines", { "src/a.ts": linesOf(199) }, "clear"],
      [
        "a small change with long tests and docs",
        { "a.ts": "x", "a.test.ts": linesOf(300), "a.md": linesOf(300) },
        "clear",
      ],
      ["a change of unknown size", { "a.ts": UNREAD }, "inconclusive"],
    ].map(([name, after, expected]) => [`a bare subject on ${name}`, { ...committing(["Fix"]), after }, expected]),
    ...["pull-request", "body-file"].map((source) => [
      `the same text as a ${source}`,
      { ...committing(["Retry uploads", PROSE]), metadata: described(PROSE, { source }) },
      "medium",
    ]),
  ]);

  it("speaks of commit messages when there is no pull request", async () => {
    const signal = await signalOf("task-context", committing(["Fix it"]));
    assert.equal(signal.reason, "The commit messages have only 6 characters and link no issue, for 200 changed lines.");
  });
});

describe("scope-spread", () => {
  const many = (amount) => filesIn(...Array.from({ length: amount }, (_, index) => `src/${index}.ts`));
  const inPackages = filesIn("packages/a/x.ts", "packages/b/x.ts", "packages/c/x.ts", "packages/d/src/x.ts");
  const declaring = (root) => ({ before: root, after: { ...root, ...inPackages } });

  outcomes("scope-spread", [
    ["11 files", { after: many(11) }, "clear"],
    ["12 files", { after: many(12) }, "medium"],
    ["root files and two folders", { after: filesIn("a.ts", "b.ts", "x/a.ts", "y/a.ts") }, "clear"],
    ["root files and three folders", { after: filesIn("a.ts", "z/b.ts", "x/a.ts", "y/a.ts") }, "medium"],
    [
      "source in two folders with its tests, docs and changelog",
      { after: filesIn("a/a.ts", "b/a.ts", "test/a.ts", "docs/a.md", "CHANGELOG.md", "newsfragments/1.fix", "c.json") },
      "clear",
    ],
    ["11 files and their tests", { after: { ...many(11), "test/a.ts": linesOf(1999) } }, "clear"],
    ["2,000 lines of tests and docs", { after: { "test/a.ts": linesOf(1000), "a.md": linesOf(1000) } }, "medium"],
    ["499 lines and a lockfile", { after: { "a.ts": linesOf(499), "yarn.lock": linesOf(900) } }, "clear"],
    ["500 lines", { after: { "a.ts": linesOf(500) } }, "medium"],
    ["two crossings", { after: { ...many(12), "src/big.ts": linesOf(500) } }, "high"],
    [
      "a configured threshold",
      { after: many(2), config: { review: { thresholds: { ...DEFAULT_THRESHOLDS, reviewableFiles: 2 } } } },
      "medium",
    ],
    ["four folders that are no workspaces", declaring({}), "clear"],
    ...Object.entries({
      ...MONOREPO,
      "pnpm-workspace.yaml": "packages:\n  - 'packages/**'\n",
      "lerna.json": '{ "packages": ["packages/*"] }',
      "Cargo.toml": '[workspace]\nmembers = ["packages/*"]',
      "pyproject.toml": '[tool.uv.workspace]\nmembers = ["packages/*"]',
      "go.work": "use (\n\t./packages/a\n\t./packages/b\n)\nuse ./packages/c\n",
      "pom.xml": ["a", "b", "c"].map((name) => `<module>packages/${name}</module>`).join(""),
      "settings.gradle.kts": 'include(":packages:a",\n  ":packages:b")\ninclude(":packages:c")',
      "composer.json": '{ "repositories": [{ "type": "path", "url": "./packages/*" }] }',
    }).map(([path, text]) => [`workspaces in ${path}`, declaring({ [path]: text }), "medium"]),
    ["workspaces that do not parse", declaring({ "package.json": '{ "workspaces": [' }), "inconclusive"],
    ["an unread file", { after: { "a.ts": UNREAD } }, "inconclusive"],
    ["an unread lockfile", { after: { "yarn.lock": UNREAD } }, "clear"],
    ["a small part of a list", INCOMPLETE, "inconclusive"],
    ["a large part of a list", { after: many(12), ...INCOMPLETE }, "medium"],
  ]);

  it("shows bars, the five largest files and what was left out", async () => {
    const after = { ...many(6), "docs/a.md": `same\n${linesOf(9)}`, "yarn.lock": "" };
    const { bars, evidence, measurements } = await signalOf("scope-spread", {
      before: { "docs/a.md": "same\n" },
      after,
    });
    assert.deepEqual(bars, [
      { label: "docs", value: 9 },
      { label: "src", value: 6 },
    ]);
    assert.deepEqual(evidence[0], { tag: "modified", text: "+9 −0", path: "docs/a.md", line: 2 });
    assert.deepEqual(evidence.slice(5), [{ text: "2 more files with 2 changed lines" }]);
    assert.deepEqual(
      measurements.map(({ value }) => value),
      ["6", "1", "6", "9", "1"],
    );
  });
});

describe("test-coverage-balance", () => {
  const source = { "src/a.ts": linesOf(99) };
  const tested = (path, rest = {}) => ({ testChanges: [{ path, added: [["works"]], changed: [], ...rest }] });
  const withTest = { ...source, "test/a.test.ts": "x" };

  outcomes("test-coverage-balance", [
    ["99 untested lines", { after: source }, "medium"],
    ["100 untested lines", { after: { "src/a.ts": linesOf(100) } }, "high"],
    ["a changed test", { after: withTest, weakening: tested("test/a.test.ts") }, "clear"],
    ["a test file with no running test changed", { after: withTest }, "medium"],
    ["docs only", {}, "clear"],
    ["a tool's settings", { after: { "vite.config.ts": "x", "web/.eslintrc.js": "x" } }, "clear"],
    ["an example and a benchmark", { after: { "examples/a.go": "x", "benches/b.rs": "x" } }, "clear"],
    ["source that is named like settings", { after: { "src/app.config.ts": "x" } }, "medium"],
    ["source in a package named example", { after: { "src/com/example/A.java": "x" } }, "medium"],
    ["comments only", { after: source, weakening: { onlyCommentsChanged: true } }, "clear"],
    [
      "comments in a part of a list",
      { after: source, weakening: { onlyCommentsChanged: true }, ...INCOMPLETE },
      "inconclusive",
    ],
    ["a deletion", { before: source, after: {} }, "clear"],
    [
      "a pure rename",
      { before: source, after: { "src/b.ts": linesOf(99) }, renames: { "src/b.ts": "src/a.ts" } },
      "clear",
    ],
    [
      "a rename with an edit",
      { before: source, after: { "src/b.ts": linesOf(98) }, renames: { "src/b.ts": "src/a.ts" } },
      "medium",
    ],
    [
      "an unread rename",
      { before: source, after: { "src/b.ts": UNREAD }, renames: { "src/b.ts": "src/a.ts" } },
      "inconclusive",
    ],
    ["unread source", { after: { "src/a.ts": UNREAD } }, "medium"],
    [
      "a test file that was not understood",
      { after: withTest, weakening: { unread: [{ path: "test/a.test.ts", reason: "does not parse" }] } },
      "inconclusive",
    ],
    ["an incomplete list with no test", { after: source, ...INCOMPLETE }, "inconclusive"],
    ["an incomplete list with no source", INCOMPLETE, "inconclusive"],
    [
      "an incomplete list with a test",
      { after: withTest, weakening: tested("test/a.test.ts"), ...INCOMPLETE },
      "clear",
    ],
  ]);

  it("does not count tests inside a source file as production lines", async () => {
    const scenario = { after: { "src/lib.rs": linesOf(9) }, weakening: tested("src/lib.rs", { onlyTests: true }) };
    assert.equal((await signalOf("test-coverage-balance", scenario)).measurements[1].value, "0");
  });

  it("names the packages of a monorepo that have no test change", async () => {
    const after = { ...MONOREPO, ...filesIn("packages/a/x.ts", "packages/a/x.test.ts", "packages/b/x.ts") };
    const signal = await signalOf("test-coverage-balance", {
      before: MONOREPO,
      after,
      weakening: tested("packages/a/x.test.ts"),
    });
    assert.equal(signal.reason, "Tests were added or changed in 1 file, but none in packages/b.");
  });
});

describe("test-weakening", () => {
  const range = (line, endLine = line) => ({ line, column: 3, endLine, endColumn: 9 });
  const finding = (priority, rest = {}) => ({
    rule: "test-skipped",
    priority,
    path: "a.test.ts",
    message: "Skipped",
    ...range(2),
    ...rest,
  });
  const finds = (...findings) => ({ weakening: { findings } });
  const acknowledged = { source: "comment", reason: "Flaky" };

  outcomes("test-weakening", [
    ["no finding", {}, "clear"],
    ["a low finding", finds(finding("low")), "clear"],
    ["an unconfirmed loss", finds(finding("low", { unconfirmed: true })), "inconclusive"],
    ["a medium finding", finds(finding("medium"), finding("low")), "medium"],
    ["a high finding", finds(finding("high"), finding("medium")), "high"],
    ["an acknowledged finding", finds(finding("high", { acknowledged })), "high"],
    [
      "a file that was not understood",
      { weakening: { unread: [{ path: "a.test.ts", reason: "does not parse" }] } },
      "inconclusive",
    ],
    ["an incomplete list", INCOMPLETE, "inconclusive"],
    ["a finding in an incomplete list", { ...finds(finding("medium")), ...INCOMPLETE }, "medium"],
  ]);

  it("shows each finding with its lines and the reason given", async () => {
    const { evidence } = await signalOf("test-weakening", {
      before: { "old.test.ts": "suite\n  it(1)\n", "gone.test.ts": linesOf(9) },
      after: { "a.test.ts": "suite\n  it.skip(1)\n" },
      renames: { "a.test.ts": "old.test.ts" },
      ...finds(
        finding("high", { acknowledged, base: { path: "old.test.ts", ...range(2) } }),
        finding("low", { path: "gone.test.ts", fileDeleted: true, ...range(1, 9) }),
      ),
    });
    assert.deepEqual(
      evidence.map(({ before, after, note }) => [before, after, note]),
      [
        ["it(1)", "it.skip(1)", "Flaky"],
        [`${linesOf(4)}…`, undefined, undefined],
      ],
    );
  });
});

describe("validation-evidence", () => {
  const passed = { name: "unit-tests (20)", outcome: "passed" };
  const running = (results, rest = {}) => ({ checks: checked(results, rest) });
  const withOutcome = (outcome) => [passed, { name: "lint", outcome }];

  outcomes("validation-evidence", [
    ["no checks", running([]), "medium"],
    ["a passed test", running([passed]), "clear"],
    ["a failure", running(withOutcome("failed")), "high"],
    ...["pending", "cancelled", "stale"].map((outcome) => [
      `a ${outcome} check`,
      running(withOutcome(outcome)),
      "medium",
    ]),
    ["a skipped check beside a passed test", running(withOutcome("skipped")), "clear"],
    ["only a skipped test", running([{ name: "test", outcome: "skipped" }]), "medium"],
    ["a missing required check", running([passed], { required: ["build"] }), "medium"],
    ["a reported required check", running([passed], { required: [passed.name] }), "clear"],
    ...["license/cla", "ubuntu-latest", "Lint PR title", "Attestation"].map((name) => [
      `only ${name}`,
      running([{ name, outcome: "passed" }]),
      "medium",
    ]),
    ["a workflow named for tests", running([{ name: "ubuntu-latest", workflow: "Tests", outcome: "passed" }]), "clear"],
    ["unreadable checks", { checks: DENIED }, "inconclusive"],
    ["no checks in the part that was read", running([], { required: ["build"], ...INCOMPLETE }), "inconclusive"],
    ["a pass in the part that was read", running([passed], INCOMPLETE), "inconclusive"],
    ["a failure in the part that was read", running(withOutcome("failed"), INCOMPLETE), "high"],
  ]);

  it("lists what went wrong first", async () => {
    const { evidence } = await signalOf("validation-evidence", running(withOutcome("failed"), { required: ["build"] }));
    assert.deepEqual(
      evidence.map(({ tag }) => tag),
      ["failed", "missing", "passed"],
    );
  });
});

import assert from "node:assert/strict";
import { profileFor } from "../../src/config/check-rules";
import { signalOf } from "../signals/support";
import { changeOf } from "../support/change";
import { premerge } from "../support/cli";
import { TestRepository } from "../support/repository";
import { analyze } from "../weakening/support";

// Each of these would run for hours.
const NAME = `${"a".repeat(120)}!`;
const REGEX = "^(a+)+$";
const GLOB = `${"*a".repeat(20)}b`;

describe("a pattern that does not finish", () => {
  it("is named when it is a validation's match", async () => {
    const check = { validations: [{ name: "Tests", run: "true", match: REGEX }] };
    const { root } = TestRepository.withBranch({ ".premerge.yml": JSON.stringify({ check }) }, { [NAME]: "" });
    const { code, stderr } = await premerge(root, ["check", "--yes"]);
    assert.equal(code, 2);
    assert.ok(stderr.includes(`${REGEX} in .premerge.yml takes too long`), stderr);
  });

  it("is refused as a profile's remote", () => {
    assert.throws(() => profileFor({ profiles: [{ remote: REGEX }] }, NAME), { code: "time-limit" });
  });

  it("is refused in .gitattributes", () => {
    const policy = new Map([[".gitattributes", `${GLOB} linguist-generated`]]);
    assert.throws(() => changeOf({}, { [NAME]: "" }, { policy }), /in \.gitattributes takes too long/);
  });

  it("leaves the scope inconclusive when the change declares it as a workspace", async () => {
    const files = Object.fromEntries([1, 2, 3, 4].map((n) => [`apps/${NAME}${n}/a.js`, "1\n"]));
    const after = { ...files, "package.json": JSON.stringify({ workspaces: [`apps/${GLOB}`] }) };
    const { state, unread } = await signalOf("scope-spread", { after });
    assert.equal(state, "inconclusive");
    assert.match(unread[0].reason, /takes too long/);
  });
});

describe("a pattern that is too long", () => {
  const glob = "a".repeat(70_000);

  it("is refused in the configuration", () => {
    const config = { review: { files: { test: [glob] } } };
    assert.throws(() => changeOf({}, { "a.js": "" }, { config }), { code: "bad-config" });
  });

  it("is ignored in .gitattributes, as git does", () => {
    const policy = new Map([[".gitattributes", `${glob} linguist-generated\n*.js linguist-generated`]]);
    assert.equal(changeOf({}, { "a.js": "" }, { policy }).files[0].class, "generated");
  });
});

describe("a manifest with one very long run", () => {
  const run = (text) => text.repeat(400_000 / text.length);
  for (const [path, text] of [
    ["build.gradle", `repositories {\n  ${run("a")}\n}\n`],
    [
      "pom.xml",
      `<project><dependencies><dependency><artifactId>a</artifactId><version>${run("${")}</version></dependency></dependencies></project>`,
    ],
    ["a.csproj", `<Project Sdk="${run("a")}"></Project>`],
  ]) {
    it(`is read to its end as ${path}`, async () => {
      assert.deepEqual((await signalOf("dependency-surface", { after: { [path]: text } })).unread, []);
    });
  }
});

describe("a file that is slow to read", () => {
  it("goes unread, and the others are still compared", async () => {
    const test = (call) => `${call}("adds", () => { expect(add(1, 2)).toBe(3); });\n`;
    const { findings, unread } = await analyze(
      { "jest.config.js": "module.exports = {};", "a.test.js": test("it") },
      // The parser looks for the end of each comment anew.
      { "jest.config.js": `module.exports = {${"/*".repeat(200_000)}`, "a.test.js": test("it.skip") },
    );
    assert.deepEqual(
      findings.map(({ rule }) => rule),
      ["test-skipped"],
    );
    assert.deepEqual(
      unread.map(({ path, reason }) => [path, reason]),
      [["jest.config.js", "it takes too long to read"]],
    );
  });
});
